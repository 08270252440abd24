"""An audit's counts. Each comes from one pass over an index, so half a million posts take a fraction of a second."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import islice, pairwise

from dateutil.relativedelta import relativedelta

from feedveil.results import CLASSES, TARGETS
from feedveil_server.audits import export, review
from feedveil_server.audits.intervals import Estimate, wilson
from feedveil_server.audits.rows import Row
from feedveil_server.audits.store import Audit
from feedveil_server.scoring import FLAGGED

_MAX_SITES = 12
_MAX_PERIODS = 48
# Each period's name and length, and how much of a date (year, month, day, hour, minute) its start keeps.
_PERIODS = (
    ("one minute", relativedelta(minutes=1), 5),
    ("10 minutes", relativedelta(minutes=10), 4),
    ("one hour", relativedelta(hours=1), 4),
    ("6 hours", relativedelta(hours=6), 3),
    ("one day", relativedelta(days=1), 3),
    ("one week", relativedelta(weeks=1), 3),
    ("one month", relativedelta(months=1), 2),
    ("one quarter", relativedelta(months=3), 1),
    ("one year", relativedelta(years=1), 1),
    ("25 years", relativedelta(years=25), 1),
)


class Tally(Counter[str]):
    """Posts by label. Rates are shares of the posts that the model could judge."""

    @property
    def scored(self) -> int:
        return sum(self[label] for label in CLASSES)

    def count(self, name: str) -> int:
        return sum(self[label] for label in FLAGGED) if name == "flagged" else self[name]

    def rate(self, name: str) -> Estimate | None:
        return wilson(self.count(name), self.scored) if self.scored else None


@dataclass
class Summary:
    audit: dict[str, object]
    total: Tally
    sites: dict[str, Tally]
    targets: dict[str, Tally]
    period: str
    periods: dict[datetime, Tally]
    undated: int
    # The number of posts at each hate step and offensive step.
    grid: list[tuple[int, int, int]]
    models: list[Row]
    gaps: list[Row]
    findings: review.Findings


def summarise(audit: Audit) -> Summary:
    with audit.transaction("DEFERRED"):
        groups = audit.db.execute("SELECT site, label, targets, count(*) AS n FROM posts GROUP BY 1, 2, 3").fetchall()
        total = Tally()
        for group in groups:
            total[group["label"]] += group["n"]
        period, periods = _by_time(audit)
        grid = "SELECT hate_step, offensive_step, count(*) FROM posts WHERE hate_step >= 0 GROUP BY 1, 2"
        models = """
            SELECT model, hate_threshold, offensive_threshold, engine, count(*) AS n FROM posts
            WHERE model NOT NULL GROUP BY 1, 2, 3, 4 ORDER BY n DESC
        """
        return Summary(
            audit=audit.describe(),
            total=total,
            sites=_by_site(groups),
            targets=_by_target(groups, total),
            period=period,
            periods=periods,
            undated=total.scored - sum(tally.scored for tally in periods.values()),
            grid=[tuple(cell) for cell in audit.db.execute(grid)],
            models=[dict(model) for model in audit.db.execute(models)],
            gaps=export.gaps(audit),
            findings=review.findings(audit, total),
        )


def label_counts(audit: Audit) -> Tally:
    return Tally(dict(audit.db.execute("SELECT label, count(*) FROM posts GROUP BY 1").fetchall()))


def _by_site(groups: Sequence[Row]) -> dict[str, Tally]:
    sites: defaultdict[str, Tally] = defaultdict(Tally)
    for group in groups:
        sites[group["site"] or "Not given"][group["label"]] += group["n"]
    ranked = sorted(sites, key=lambda site: -sites[site].total())
    shown = {site: sites[site] for site in ranked[:_MAX_SITES]}
    for site in ranked[_MAX_SITES:]:
        shown.setdefault("All other sites", Tally()).update(sites[site])
    return shown


def _by_target(groups: Sequence[Row], total: Tally) -> dict[str, Tally]:
    """Flagged posts aimed at each group, out of every scored post. Empty if the engine names no targets."""
    if all(group["targets"] is None for group in groups):
        return {}
    targets = {name: Tally(neither=total.scored) for name in TARGETS}
    for group in groups:
        if group["label"] in FLAGGED:
            for name in targets.keys() & (group["targets"] or "").split(","):
                targets[name][group["label"]] += group["n"]
                targets[name]["neither"] -= group["n"]
    return targets


def _by_time(audit: Audit) -> tuple[str, dict[datetime, Tally]]:
    ends = [
        audit.db.execute(f"SELECT {end}(time) FROM posts WHERE label = ?", [label]).fetchone()[0]
        for label in CLASSES
        for end in ("min", "max")
    ]
    times = [export.moment(time) for time in ends if time is not None]
    if not times:
        return "", {}
    for name, length, parts in _PERIODS:  # noqa: B007
        edges = list(islice(_edges(min(times), max(times), length, parts), _MAX_PERIODS + 2))
        if len(edges) <= _MAX_PERIODS + 1:
            break

    def count(label: str, *span: datetime) -> int:
        query = "SELECT count(*) FROM posts WHERE label = ? AND time >= ? AND time < ?"
        return int(audit.db.execute(query, [label, *(edge.timestamp() * 1000 for edge in span)]).fetchone()[0])

    return name, {
        start: Tally({label: count(label, start, end) for label in CLASSES}) for start, end in pairwise(edges)
    }


def _edges(first: datetime, last: datetime, length: relativedelta, parts: int) -> Iterator[datetime]:
    """Round times, from the one at or before `first` to the one after `last`."""
    year, month, day, hour, minute = (*first.timetuple()[:parts], *(1, 1, 1, 0, 0)[parts:])
    edge = datetime(year, month, day, hour, minute, tzinfo=first.tzinfo)
    while edge + length <= first:
        edge += length
    yield edge
    while edge <= last:
        edge += length
        yield edge
