"""Everything that the dashboard's template needs for one audit, or for two side by side."""

from collections.abc import Sequence

from feedveil_server.audits.rows import STEPS
from feedveil_server.audits.store import Audit
from feedveil_server.dashboard import charts, comparison, table
from feedveil_server.dashboard.summary import summarise


def context(audits: Sequence[Audit]) -> dict[str, object]:
    summaries = [summarise(audit) for audit in audits]
    model = next((model for summary in summaries for model in summary.models), {})
    return {
        "summaries": summaries,
        "comparison": comparison.compare(audits[0], *summaries) if len(audits) == 2 else None,
        "sliders": {name: round((model.get(f"{name}_threshold") or 0.5) * STEPS) for name in ("hate", "offensive")},
        # Two audits share their axes.
        "tops": {
            part: charts.axis_top(tally for summary in summaries for tally in getattr(summary, part).values())
            for part in ("sites", "targets", "periods")
        },
        "page_rows": table.PAGE_ROWS,
        "histogram": charts.histogram,
    }
