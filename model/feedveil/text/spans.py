"""Reports stretches of a text in the units of both Python and JavaScript."""

from collections.abc import Mapping
from itertools import accumulate

from feedveil.results import Span


def to_spans(text: str, weights: Mapping[tuple[int, int], float]) -> list[Span]:
    """`weights` is keyed by start and end, in code points."""
    utf16 = [0, *accumulate(1 + (character > "\uffff") for character in text)]
    return [
        {"start": start, "end": end, "start_utf16": utf16[start], "end_utf16": utf16[end], "weight": round(weight, 3)}
        for (start, end), weight in sorted(weights.items())
    ]
