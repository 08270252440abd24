"""Scores in a process a core, since most posts need only the model's Python half, which holds the GIL."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import dataclass

from feedveil import FeedveilError
from feedveil_server.scan.scorer import Batch, Pending, Scorer
from feedveil_server.scoring import Settings

# Each holds a copy of the model. Further cores become threads within them.
_MAX_PROCESSES = 8


@dataclass
class _ProcessScorer:
    settings: Settings
    model_hash: str
    executor: ProcessPoolExecutor
    processes: int
    threads: int

    def submit(self, texts: list[str]) -> Pending:
        return self.executor.submit(Batch(self.settings, self.model_hash, self.threads, texts)).result

    def capacity(self) -> int:
        return 2 * self.processes


@contextmanager
def process_scorer(settings: Settings, model_hash: str) -> Iterator[Scorer]:
    cores = os.cpu_count() or 1
    processes = min(cores, _MAX_PROCESSES)
    executor = ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), _follow_parent)
    try:
        yield _ProcessScorer(settings, model_hash, executor, processes, -(-cores // processes))
    except BrokenProcessPool as error:
        raise FeedveilError(
            "A scoring process was stopped, perhaps for lack of memory. The same command goes on from there."
        ) from error
    finally:
        executor.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Leaves Ctrl+C to the scan, and ends if the scan is killed."""

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
