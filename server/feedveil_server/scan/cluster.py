"""Scores on Dask workers. Only texts travel: the file is read and written here, so the output is the same."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any
from uuid import uuid4

from feedveil import FeedveilError, Result, model_folder
from feedveil_server.scan.scorer import Batch, Pending, Scorer
from feedveil_server.scoring import Settings

_CONNECT_SECONDS = 10
_PATIENCE_SECONDS = 10


@contextmanager
def cluster_scorer(address: str, settings: Settings, model_hash: str, say: Callable[[str], None]) -> Iterator[Scorer]:
    try:
        import distributed
    except ImportError as error:
        raise FeedveilError("--scheduler needs an extra: pip install 'feedveil[dask]'") from error

    # It logs a traceback for each failure that it also raises.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    connect: Callable[..., Any] = distributed.Client
    try:
        client = connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise FeedveilError(f"Cannot reach a Dask scheduler at {address}: {error}") from error
    if Path(settings.engine) == model_folder.find(settings.engine):
        # Workers have working folders of their own.
        settings = replace(settings, engine=str(Path(settings.engine).resolve()))
    with client:
        yield _ClusterScorer(client, settings, model_hash, say)


@dataclass
class _ClusterScorer:
    client: Any
    settings: Settings
    model_hash: str
    say: Callable[[str], None]

    def submit(self, texts: list[str]) -> Pending:
        # Inside a callable, the texts stay out of Dask's logs, and none can be taken for the name of a task.
        task = Batch(self.settings, self.model_hash, threads=1, texts=texts)
        with self._failures_reported():
            return partial(self._wait, self.client.submit(task, key=f"feedveil-{uuid4().hex}"))

    def capacity(self) -> int:
        return 2 * max(1, self._threads())

    def _threads(self) -> int:
        with self._failures_reported():
            return sum(self.client.nthreads().values())

    def _wait(self, future: Any) -> list[Result]:
        """When a worker dies, the scheduler gives its batches to another."""
        warned = False
        while True:
            with self._failures_reported():
                try:
                    results: list[Result] = future.result(timeout=_PATIENCE_SECONDS)
                except TimeoutError:
                    if not warned and (warned := not self._threads()):
                        self.say("The scheduler has no workers. Waiting for one.")
                else:
                    return results

    @contextmanager
    def _failures_reported(self) -> Iterator[None]:
        try:
            yield
        except FeedveilError:
            raise
        except Exception as error:  # Dask has many errors, and passes on those of its workers.
            raise FeedveilError(
                f"The cluster failed ({type(error).__name__}: {error}). Check that the scheduler is up and that it and "
                "every worker have this version of Feedveil, then run the same command to go on."
            ) from error
