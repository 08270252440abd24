"""Shares one classifier between clients, so that a bulk job never keeps a browser waiting."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait

from more_itertools import constrained_batches

from feedveil import Classifier, FeedveilError, Result
from feedveil.classifier import MAX_TEXT_LENGTH
from feedveil.results import DEFAULT_PRESET

# Work is counted in characters. A slice is about fifty ordinary posts, and a small request a screenful.
SLICE_COST = 8_000
_SMALL_COST = 4_000
_COST_PER_TEXT = 40
_EXPLAIN_FACTOR = 8

_Slice = Future[dict[int, Result]]


class Turns:
    """Three first-come, first-served lanes: for browsers, for small requests and for the rest.

    Before each slice, a lane lets the lanes ahead of it finish what they hold. They run side by side, so a browser does
    not wait even for one very long text.
    """

    def __init__(self, classifier: Classifier) -> None:
        self.info = classifier.info
        self._classifier = classifier
        self._lanes = [ThreadPoolExecutor(1, name) for name in ("browser", "small", "bulk")]
        self._last_in_lane: list[_Slice | None] = [None] * len(self._lanes)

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

        def run(indexes: Sequence[int]) -> dict[int, Result]:
            wait([last for last in self._last_in_lane[:lane] if last])
            if abandoned():
                raise FeedveilError("The client went away.")
            scored = self._classifier.classify([texts[index] for index in indexes], explain=explain, preset=preset)
            return dict(zip(indexes, scored, strict=True))

        results: dict[int, Result] = {}
        for indexes in _slices(costs):
            self._last_in_lane[lane] = pending = self._lanes[lane].submit(run, indexes)
            results |= pending.result()
        return [results[index] for index in range(len(texts))]


def _check_lengths(texts: Sequence[str]) -> None:
    """Before any work is done, and with the text's place in the request rather than in its slice."""
    for index, text in enumerate(texts):
        if len(text) > MAX_TEXT_LENGTH:
            raise FeedveilError(f"texts[{index}] has {len(text):,} characters; the limit is {MAX_TEXT_LENGTH:,}.")


def _slices(costs: list[int]) -> Iterable[Sequence[int]]:
    """Short texts first, so that a very long one is alone in its slice. With no texts, the preset is still checked."""
    in_order = sorted(range(len(costs)), key=costs.__getitem__)
    return constrained_batches(in_order, SLICE_COST, get_len=costs.__getitem__, strict=False) if costs else [()]
