"""The arithmetic behind the charts, which the templates draw as SVG."""

from collections.abc import Iterable
from math import log1p
from typing import NamedTuple

from feedveil_server.audits.rows import STEPS
from feedveil_server.dashboard.summary import Summary, Tally
from feedveil_server.scoring import FLAGGED

_ROUND_SHARES = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1)
_BARS = 50


class Bar(NamedTuple):
    start: float
    end: float
    posts: int
    height: float


def axis_top(tallies: Iterable[Tally]) -> float:
    """A round share that holds every rate and its interval."""
    highest = max((rate.high for tally in tallies for label in FLAGGED if (rate := tally.rate(label))), default=0)
    return next((share for share in _ROUND_SHARES if share >= highest), 1)


def histogram(summary: Summary, threshold: str) -> list[Bar]:
    """The scores that a threshold applies to. Heights are logarithmic, since most posts score near zero."""
    counts = [0] * _BARS
    for hate_step, offensive_step, posts in summary.grid:
        step = hate_step if threshold == "hate" else offensive_step
        counts[min(step * _BARS // STEPS, _BARS - 1)] += posts
    tallest = log1p(max(counts)) or 1
    return [Bar(bar / _BARS, (bar + 1) / _BARS, posts, log1p(posts) / tallest) for bar, posts in enumerate(counts)]
