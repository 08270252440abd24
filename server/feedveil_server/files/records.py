"""What the readers pass along: a format gives entries, and each entry gives any number of posts."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from feedveil import FeedveilError

Fields = dict[str, Any]


@dataclass(slots=True)
class Entry:
    """A table's row or a JSON object. `line` is where it starts, or its row number in Excel and Parquet."""

    line: int
    fields: Fields
    problem: str | None = None


@dataclass(slots=True)
class Post:
    """`text` is what gets scored. A bad row is a post too, with a `problem`, so that nothing goes missing."""

    line: int
    text: str | None
    fields: Fields
    problem: str | None = None


@dataclass(frozen=True)
class ReadOptions:
    """Each is found from the file when it is None."""

    text_column: str | None = None
    format: str | None = None
    encoding: str | None = None
    sheet: str | None = None


@dataclass
class Reading:
    """What a reader has found out so far, for the progress bar and the summary."""

    options: ReadOptions
    notes: list[str] = field(default_factory=list)
    passed_over: Counter[str] = field(default_factory=Counter)
    is_table: bool = False
    fraction: float = 0.0
    damage: str | None = None


class DamagedFileError(FeedveilError):
    """The file cannot be read past some point. What came before is good."""


def dig(value: object, path: str) -> Any:
    """The value at a dotted path such as `edges.0.node.text`, or None."""
    for key in path.split("."):
        if isinstance(value, dict):
            value = value.get(key)
        elif isinstance(value, list) and key.isdecimal() and int(key) < len(value):
            value = value[int(key)]
        else:
            return None
    return value


def first(value: object, *paths: str) -> Any:
    """The first value that is there and not empty, or None."""
    return next((found for path in paths if (found := dig(value, path)) not in (None, "")), None)


def beside(fields: Fields, reserved: frozenset[str]) -> Fields:
    """The fields, with `input_` before each name that is reserved. Case is ignored, as Excel and SQL ignore it."""
    kept = {}
    for name, value in fields.items():
        if name.lower() in reserved:
            while (name := f"input_{name}") in fields:
                pass
        kept[name] = value
    return kept
