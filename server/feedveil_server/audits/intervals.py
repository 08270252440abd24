"""Shares with 95% confidence intervals."""

from collections.abc import Sequence
from math import hypot, sqrt
from statistics import NormalDist
from typing import NamedTuple

_Z = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


class Stratum(NamedTuple):
    """`hits` of `sampled` posts, drawn at random from `size`."""

    hits: int
    sampled: int
    size: int


def wilson(hits: int, total: int) -> Estimate | None:
    return _wilson(hits / total, total) if total else None


def difference(first: Estimate, second: Estimate) -> Estimate:
    """The second less the first, for independent samples (Newcombe's interval)."""
    return _weighted_sum([(-1, first), (1, second)])


def stratified(strata: Sequence[Stratum]) -> Estimate | None:
    """The share over all the strata's posts, or None until each has a sample."""
    strata = [stratum for stratum in strata if stratum.size]
    if not strata or not all(stratum.sampled for stratum in strata):
        return None
    total = sum(stratum.size for stratum in strata)
    value, low, high = _weighted_sum([(stratum.size / total, _within(stratum)) for stratum in strata])
    return Estimate(value, max(low, 0), min(high, 1))


def _within(stratum: Stratum) -> Estimate:
    hits, sampled, size = stratum
    share = hits / sampled
    if sampled >= size:
        return Estimate(share, share, share)
    # The finite population correction: a sample that is most of its stratum leaves little unknown.
    return _wilson(share, sampled * (size - 1) / (size - sampled))


def _wilson(share: float, total: float) -> Estimate:
    spread = _Z**2 / total
    centre = (share + spread / 2) / (1 + spread)
    half = sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    return Estimate(share, 0 if share == 0 else centre - half, 1 if share == 1 else centre + half)


def _weighted_sum(terms: Sequence[tuple[float, Estimate]]) -> Estimate:
    """Adds each side's distances in quadrature (the MOVER method), so the interval stays lopsided near 0 and 1."""
    value = sum(weight * term.value for weight, term in terms)
    reaches = [sorted((weight * (term.low - term.value), weight * (term.high - term.value))) for weight, term in terms]
    below, above = zip(*reaches, strict=True)
    return Estimate(value, value - hypot(*below), value + hypot(*above))
