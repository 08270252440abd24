"""Reads a scan's output back, though a spreadsheet may have saved it again."""

import json
from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path

from feedveil import FeedveilError
from feedveil_server.files import sources
from feedveil_server.files.columns import key_of
from feedveil_server.files.formats import detect
from feedveil_server.files.records import Fields, Reading, ReadOptions
from feedveil_server.files.results import GROUPS, RESULT_COLUMNS

_OWN_COLUMNS = {key_of(name): name for name in ("line", "text", *RESULT_COLUMNS)}


def read_results(path: Path) -> Iterator[Fields]:
    """The rows of a scan's output in any of its formats, each in the shape that JSON Lines has."""
    if not path.is_file():
        raise FeedveilError(f"{path} is not a file.")
    for entry in detect.entries(sources.file_source(path), Reading(ReadOptions())):
        where = f"Line {entry.line:,} of {path.name}"
        if entry.problem:
            raise FeedveilError(f"{where} cannot be read: {entry.problem}.")
        row = dict(zip(_respelled(tuple(entry.fields)), entry.fields.values(), strict=True))
        if "label" not in row or ("scores" not in row and "score_hate" not in row):
            raise FeedveilError(f"{path.name} has no scores. Score it first: feedveil scan {path.name} --output FILE")
        yield row if "scores" in row else _nested(row, where)


@lru_cache(maxsize=64)
def _respelled(names: tuple[str, ...]) -> list[str]:
    """`Score Hate` is `score_hate`. A header as Feedveil wrote it is left alone, since the input's may look alike."""
    if "score_hate" in names or "scores" in names:
        return list(names)
    return [_OWN_COLUMNS.get(key_of(name), name) for name in names]


def _nested(flat: Fields, where: str) -> Fields:
    row = {key: value for key, value in flat.items() if key not in RESULT_COLUMNS or value not in (None, "")}

    def take(column: str, parse: Callable[[str], object]) -> object:
        cell = str(row.pop(column))
        try:
            return parse(cell)
        except (ValueError, OverflowError, RecursionError) as error:
            raise FeedveilError(f"{where} has {cell[:40]!r} for {column}. Correct it, or scan again.") from error

    for key, columns in GROUPS.items():
        group = {name: take(column, _number) for name, column in columns.items() if column in row}
        if group or key == "scores":
            row[key] = group or None
    if row.get("line"):
        row["line"] = take("line", lambda cell: int(_number(cell)))
    if isinstance(row.get("spans"), str):
        row["spans"] = take("spans", json.loads)
    return row


def _number(cell: str) -> float:
    return float(cell.replace(",", "."))
