"""An engine is a model that scores posts. Each kind is a module here with a `load(folder, threads)` function."""

from collections.abc import Sequence
from typing import Protocol

from feedveil.results import Result, Thresholds


class Engine(Protocol):
    def classify(self, texts: Sequence[str], thresholds: Thresholds, *, explain: bool) -> list[Result]:
        """One result a text, in order. Safe to call from several threads."""
