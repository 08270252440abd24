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


def wilson(hits: int, total: int) -> Estimate:
    share = hits / total
    spread = _Z**2 / total
    centre = (share + spread / 2) / (1 + spread)
    half = sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    return Estimate(share, centre - half if hits else 0, centre + half if hits < total else 1)


def difference(first: Estimate, second: Estimate) -> Estimate:
    """The second less the first, for independent samples (Newcombe's interval)."""
    return _weighted_sum([(-1, first), (1, second)])


def stratified(strata: Sequence[Stratum]) -> Estimate | None:
    """The share over all strata, or None until each has a sample.

    The audit is itself a sample of a feed, so the interval also allows for chance in the sizes of the strata.
    """
    strata = [stratum for stratum in strata if stratum.size]
    if not strata or not all(stratum.sampled for stratum in strata):
        return None
    total = sum(stratum.size for stratum in strata)
    terms = [(size / total, wilson(hits, sampled)) for hits, sampled, size in strata]
    value, low, high = _weighted_sum(terms)
    between = _Z * sqrt(sum(weight * (share.value - value) ** 2 for weight, share in terms) / total)
    return Estimate(value, max(value - hypot(value - low, between), 0), min(value + hypot(high - value, between), 1))


def _weighted_sum(terms: Sequence[tuple[float, Estimate]]) -> Estimate:
    """Adds each side's distances in quadrature (the MOVER method), so the interval stays lopsided near 0 and 1."""
    value = sum(weight * term.value for weight, term in terms)
    reaches = [sorted((weight * (term.low - term.value), weight * (term.high - term.value))) for weight, term in terms]
    below, above = zip(*reaches, strict=True)
    return Estimate(value, value - hypot(*below), value + hypot(*above))
