"""Shares one classifier between clients, so that a bulk job never keeps a browser waiting."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

from feedveil import Classifier, FeedveilError, Result
from feedveil.classifier import MAX_TEXT_LENGTH
from feedveil.results import DEFAULT_PRESET

# Work is counted in characters. A slice is about fifty ordinary posts.
SLICE_COST = 8_000
_COST_PER_TEXT = 40
_EXPLAIN_FACTOR = 8


class Turns:
    """Two first-come, first-served lanes. The bulk lane gives way to the quick one between slices.

    The lanes run side by side, so a quick request does not wait even for one very long text.
    """

    def __init__(self, classifier: Classifier) -> None:
        self.info = classifier.info
        self._classifier = classifier
        self._quick = ThreadPoolExecutor(1, "quick")
        self._bulk = ThreadPoolExecutor(1, "bulk")

    def classify(
        self,
        texts: Sequence[str],
        *,
        explain: bool = False,
        preset: str = DEFAULT_PRESET,
        urgent: bool = False,
        abandoned: Callable[[], bool] = lambda: False,
    ) -> list[Result]:
        costs = [(len(text) + _COST_PER_TEXT) * (_EXPLAIN_FACTOR if explain else 1) for text in texts]
        quick = urgent or sum(costs) <= SLICE_COST
        _check_lengths(texts)

        def run(indexes: list[int]) -> list[Result]:
            if not quick:
                self._quick.submit(lambda: None).result()
            if abandoned():
                raise FeedveilError("The client went away.")
            return self._classifier.classify([texts[index] for index in indexes], explain=explain, preset=preset)

        results: dict[int, Result] = {}
        for indexes in _slices(costs):
            results.update(
                zip(indexes, (self._quick if quick else self._bulk).submit(run, indexes).result(), strict=True)
            )
        return [results[index] for index in range(len(texts))]


def _check_lengths(texts: Sequence[str]) -> None:
    """Before any work is done, and with the text's place in the request rather than in its slice."""
    for index, text in enumerate(texts):
        if len(text) > MAX_TEXT_LENGTH:
            raise FeedveilError(f"texts[{index}] has {len(text):,} characters; the limit is {MAX_TEXT_LENGTH:,}.")


def _slices(costs: list[int]) -> Iterator[list[int]]:
    """Texts of like length go together, which wastes the least padding."""
    indexes: list[int] = []
    total = 0
    for index in sorted(range(len(costs)), key=costs.__getitem__):
        if indexes and total + costs[index] > SLICE_COST:
            yield indexes
            indexes, total = [], 0
        indexes.append(index)
        total += costs[index]
    yield indexes
