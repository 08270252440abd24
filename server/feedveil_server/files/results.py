"""A scan's rows: nested in JSON Lines as the HTTP API nests them, and flat in CSV and Parquet."""

import json
from collections.abc import Iterator
from pathlib import Path

from feedveil import FeedveilError
from feedveil.results import BULLYING, CLASSES, TARGETS, TOXICITY
from feedveil_server.files import sources
from feedveil_server.files.formats import detect
from feedveil_server.files.records import Fields, Reading, ReadOptions

FAILED = "failed"

_GROUPS = {
    "scores": {name: f"score_{name}" for name in CLASSES},
    "toxicity": {name: f"toxicity_{name}" for name in TOXICITY},
    "targets": {name: f"target_{name}" for name in TARGETS},
    "cyberbullying": {name: f"cyberbullying_{name}" for name in BULLYING},
    "thresholds": {name: f"threshold_{name}" for name in ("hate", "offensive")},
}
RESULT_KEYS = (
    "label",
    "scores",
    "reason",
    "language",
    "toxicity",
    "targets",
    "cyberbullying",
    "spans",
    "thresholds",
    "engine",
    "model",
)
RESULT_COLUMNS = tuple(column for key in RESULT_KEYS for column in (_GROUPS[key].values() if key in _GROUPS else [key]))


def flatten(row: Fields) -> Fields:
    flat = {}
    for key, value in row.items():
        if key not in _GROUPS:
            flat[key] = value
        else:
            flat.update((column, (value or {}).get(name)) for name, column in _GROUPS[key].items())
    return flat


def read_results(path: Path) -> Iterator[Fields]:
    """The rows of a scan's output in any of its formats, each in the shape that JSON Lines has."""
    if not path.is_file():
        raise FeedveilError(f"{path} is not a file.")
    for entry in detect.entries(sources.file_source(path), Reading(ReadOptions())):
        row = entry.fields
        if entry.problem:
            raise FeedveilError(f"Line {entry.line:,} of {path.name} cannot be read: {entry.problem}.")
        if "label" not in row or ("scores" not in row and "score_hate" not in row):
            raise FeedveilError(f"{path.name} has no scores. Score it first: feedveil scan {path.name} --output FILE")
        try:
            yield row if "scores" in row else _nested(row)
        except (TypeError, ValueError) as error:
            raise FeedveilError(f"Line {entry.line:,} of {path.name} has a damaged score, span or line.") from error


def _nested(flat: Fields) -> Fields:
    row = {key: value for key, value in flat.items() if key not in RESULT_COLUMNS or value not in (None, "")}
    for key, columns in _GROUPS.items():
        # A spreadsheet may have saved the file again, with decimal commas.
        group = {
            name: float(str(row.pop(column)).replace(",", ".")) for name, column in columns.items() if column in row
        }
        if group or key == "scores":
            row[key] = group or None
    if row.get("line"):
        row["line"] = int(row["line"])
    if isinstance(row.get("spans"), str):
        row["spans"] = json.loads(row["spans"])
    return row
