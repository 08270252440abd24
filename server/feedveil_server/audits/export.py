"""An audit as CSV or JSON Lines, with a scan's column names, so that the same tools read both."""

import json
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Literal

from feedveil.results import CLASSES
from feedveil_server.audits import review
from feedveil_server.audits.faults import explained
from feedveil_server.audits.recording import GAP_MEANINGS
from feedveil_server.audits.rows import Row
from feedveil_server.audits.store import Audit
from feedveil_server.files.results import RESULT_COLUMNS, flatten
from feedveil_server.files.safe_csv import csv_lines

Part = Literal["posts.csv", "posts.jsonl", "gaps.csv"]

_PAGE = 1000
_EPOCH = datetime.fromtimestamp(0, UTC)


def lines(audit: Audit, part: Part) -> Iterator[str]:
    with explained(audit.path):
        yield from _lines(audit, part)


def _lines(audit: Audit, part: Part) -> Iterator[str]:
    if part == "gaps.csv":
        return csv_lines(
            ["start", "end", "reason", "site", "meaning"],
            ({**gap, "start": _iso(gap["start"]), "end": _iso(gap["end"])} for gap in gaps(audit)),
        )
    if part == "posts.jsonl":
        return (json.dumps(record) + "\n" for record in _records(audit))
    columns = ["site", "id", "url", "author", "position", "quote", _time_column(audit), "text", "status"]
    return csv_lines([*columns, *RESULT_COLUMNS, "review", "in_sample"], map(flatten, _records(audit)))


def gaps(audit: Audit) -> list[Row]:
    found = audit.db.execute("SELECT * FROM gaps ORDER BY start")
    return [{**gap, "meaning": GAP_MEANINGS[gap["reason"]]} for gap in found]


def pages(audit: Audit) -> Iterator[list[Row]]:
    """A page at a time, so that a slow reader never locks out the recording."""
    last = 0
    query = "SELECT * FROM posts WHERE number > ? ORDER BY number LIMIT ?"
    with explained(audit.path):
        while page := [dict(row) for row in audit.db.execute(query, [last, _PAGE])]:
            yield page
            last = page[-1]["number"]


def moment(milliseconds: int) -> datetime:
    return _EPOCH + timedelta(milliseconds=milliseconds)


def _records(audit: Audit) -> Iterator[Row]:
    sampled = {row["number"] for label in CLASSES for row in review.sample(audit, label)}
    for page in pages(audit):
        for row in page:
            judged = row["label"] in CLASSES
            yield {
                **{name: row[name] for name in ("site", "id", "url", "author", "position")},
                "quote": bool(row["quote"]),
                _time_column(audit): None if row["time"] is None else _iso(row["time"]),
                "text": row["text"],
                "status": "scored" if judged else row["label"],
                "label": row["label"],
                "scores": {name: row[name] for name in CLASSES} if judged else None,
                **json.loads(row["details"]),
                "thresholds": {"hate": row["hate_threshold"], "offensive": row["offensive_threshold"]},
                "engine": row["engine"],
                "model": row["model"],
                "review": row["review"],
                "in_sample": row["number"] in sampled,
            }


def _time_column(audit: Audit) -> str:
    return "seen_at" if audit.source == "live" else "created_at"


def _iso(milliseconds: int) -> str:
    return moment(milliseconds).isoformat(timespec="milliseconds").replace("+00:00", "Z")
