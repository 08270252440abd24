"""A batch of texts to score, and what a scan asks of wherever it is scored."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol

from feedveil import Classifier, FeedveilError, Result
from feedveil_server.scoring import Settings, score

# Waits for a batch's results.
Pending = Callable[[], list[Result]]

_loading = threading.Lock()


class Scorer(Protocol):
    def submit(self, texts: list[str]) -> Pending: ...

    def capacity(self) -> int:
        """How many batches should be under way to keep it busy."""


@dataclass(repr=False)
class Batch:
    """Can be sent to another process, which loads the model once. It has no repr, to keep texts out of logs."""

    settings: Settings
    model_hash: str
    threads: int | None
    texts: list[str]

    def __call__(self) -> list[Result]:
        with _loading:
            classifier = _classifier(self.settings.engine, self.model_hash, self.threads)
        return score(classifier, self.settings, self.texts)


@lru_cache(maxsize=1)
def _classifier(engine: str, model_hash: str, threads: int | None) -> Classifier:
    classifier = Classifier.load(engine, threads=threads)
    if classifier.info["hash"] != model_hash:
        raise FeedveilError(f"A worker has another version of the '{engine}' model. Install the same one everywhere.")
    return classifier


@dataclass
class InlineScorer:
    """Scores in the scan's own process."""

    settings: Settings
    model_hash: str

    def submit(self, texts: list[str]) -> Pending:
        return Batch(self.settings, self.model_hash, None, texts)

    def capacity(self) -> int:
        return 0
