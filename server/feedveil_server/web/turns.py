"""Shares one classifier between clients, so that a bulk job never keeps a browser waiting."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

from feedveil import Classifier, FeedveilError, Result
from feedveil.classifier import MAX_TEXT_LENGTH
from feedveil.results import DEFAULT_PRESET

# Work is counted in characters. A slice is about a hundred ordinary posts, and a small request a screenful.
SLICE_COST = 16_000
_SMALL_COST = 4_000
_COST_PER_TEXT = 40
_EXPLAIN_FACTOR = 8


class Turns:
    """Three first-come, first-served lanes: for browsers, for small requests and for the rest.

    Before each slice, a lane lets the lanes ahead of it finish what they hold. They run side by side, so a browser does
    not wait even for one very long text.
    """

    def __init__(self, classifier: Classifier) -> None:
        self.info = classifier.info
        self._classifier = classifier
        self._lanes = [ThreadPoolExecutor(1, name) for name in ("browser", "small", "bulk")]

    def classify(
        self,
        texts: Sequence[str],
        *,
        explain: bool = False,
        preset: str = DEFAULT_PRESET,
        urgent: bool = False,
        abandoned: Callable[[], bool] = lambda: False,
    ) -> list[Result]:
        _check_lengths(texts)
        costs = [(len(text) + _COST_PER_TEXT) * (_EXPLAIN_FACTOR if explain else 1) for text in texts]
        lane = 0 if urgent else 1 if sum(costs) <= _SMALL_COST else 2

        def run(indexes: list[int]) -> list[Result]:
            for ahead in self._lanes[:lane]:
                ahead.submit(lambda: None).result()
            if abandoned():
                raise FeedveilError("The client went away.")
            return self._classifier.classify([texts[index] for index in indexes], explain=explain, preset=preset)

        results: dict[int, Result] = {}
        for indexes in _slices(costs):
            results.update(zip(indexes, self._lanes[lane].submit(run, indexes).result(), strict=True))
        return [results[index] for index in range(len(texts))]


def _check_lengths(texts: Sequence[str]) -> None:
    """Before any work is done, and with the text's place in the request rather than in its slice."""
    for index, text in enumerate(texts):
        if len(text) > MAX_TEXT_LENGTH:
            raise FeedveilError(f"texts[{index}] has {len(text):,} characters; the limit is {MAX_TEXT_LENGTH:,}.")


def _slices(costs: list[int]) -> Iterator[list[int]]:
    """Short texts first, so that a very long one is alone in its slice."""
    indexes: list[int] = []
    total = 0
    for index in sorted(range(len(costs)), key=costs.__getitem__):
        if indexes and total + costs[index] > SLICE_COST:
            yield indexes
            indexes, total = [], 0
        indexes.append(index)
        total += costs[index]
    yield indexes
