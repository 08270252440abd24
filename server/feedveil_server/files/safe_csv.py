"""CSV that a spreadsheet opens with every post as text, never as a formula."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path

# Apostrophes before a formula are guarded too, so that `unguard` can always take off exactly one.
_FORMULA = re.compile(r"['\s]*[=+\-@＝＋－＠]|'*[\t\r\n]")
_NEGATIVE_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?([eE][+-]?[0-9]+)?")


def guard(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) and not _NEGATIVE_NUMBER.fullmatch(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text, 1) else text


def as_text(value: object) -> str:
    """A value as one cell: text as it is, nothing for None, and anything else as JSON."""
    if isinstance(value, str):
        return value
    return "" if value is None else json.dumps(value, ensure_ascii=False)


def csv_lines(columns: Sequence[str], rows: Iterable[Mapping[str, object]], delimiter: str = ",") -> Iterator[str]:
    """The header and each row. Without the byte-order mark in front, Excel would not read the file as UTF-8."""
    buffer = io.StringIO()
    buffer.write("\ufeff")
    writer = csv.writer(buffer, delimiter=delimiter)
    for values in chain([columns], ([row.get(column) for column in columns] for row in rows)):
        writer.writerow([value if type(value) is float else guard(as_text(value)) for value in values])
        yield buffer.getvalue()
        buffer.seek(0)
        buffer.truncate()


def write_csv(path: Path, columns: Sequence[str], rows: Iterable[Mapping[str, object]], delimiter: str = ",") -> None:
    with path.open("w", encoding="utf-8", errors="replace", newline="") as file:
        file.writelines(csv_lines(columns, rows, delimiter))
