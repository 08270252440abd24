"""CSV and TSV, with whichever separator the file uses."""

import csv
import io
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from feedveil_server.files.formats.table import SAMPLE_ROWS, Row, named_header, not_blank
from feedveil_server.files.records import DamagedFileError

_DELIMITERS = ",\t;|"
_MAX_ROW_LENGTH = 4 << 20
_MAX_REREADS = 20

csv.field_size_limit(max(csv.field_size_limit(), _MAX_ROW_LENGTH))


class Layout(NamedTuple):
    delimiter: str
    # Empty when no row names a text column.
    header: Sequence[str] = ()
    padded: bool = False


def find_layout(head: str, text_column: str | None) -> Layout:
    """The separator that gives a header, and then rows of the header's width.

    `csv.Sniffer` goes by the characters' frequencies, and posts are full of commas, quotes and line breaks.
    """

    def fit(delimiter: str) -> tuple[tuple[bool, bool, float], Layout]:
        sample = list(islice(not_blank(rows(io.StringIO(head, newline=""), Layout(delimiter))), SAMPLE_ROWS))
        if not sample:
            return (False, False, 0), Layout(delimiter)
        header = named_header(sample, text_column)
        cells = (header or max(sample[:3], key=lambda row: row.filled)).cells
        even = sum(len(row.cells) == len(cells) for row in sample) / len(sample)
        padded = len(cells) > 1 and all(cell.startswith(" ") for cell in cells[1:])
        several = header.filled > 1 if header else len(cells) > 1
        return (header is not None, several, even), Layout(delimiter, cells if header else (), padded)

    return max(map(fit, _DELIMITERS), key=lambda candidate: candidate[0])[1]


def rows(lines: Iterable[str], layout: Layout) -> Iterator[Row]:
    """A stray quote costs its own line, and never swallows the rows below it."""
    feed = _Feed(lines)
    reader = csv.reader(feed, delimiter=layout.delimiter, skipinitialspace=layout.padded, strict=True)
    line = 1
    while True:
        try:
            row = Row(line, next(reader))
        except StopIteration:
            return
        except csv.Error:
            row = _unquoted(line, feed.keep_first(), layout)
        else:
            if len(feed.taken) > 1 and all(_is_bare_tsv_row(text, layout) for text in feed.taken):
                row = _unquoted(line, feed.keep_first(), layout)
        line += feed.finish_row()
        yield row


def _is_bare_tsv_row(text: str, layout: Layout) -> bool:
    """Many TSV files have no quoting, so that a quote in them is part of the post."""
    return layout.delimiter == "\t" and 0 < text.count("\t") == len(layout.header) - 1


def _unquoted(line: int, text: str, layout: Layout) -> Row:
    if len(text) > _MAX_ROW_LENGTH:
        return Row(line, [], f"it has over {_MAX_ROW_LENGTH:,} characters, the limit for a row")
    problem = "a quote is not closed, or a quote inside the text is not doubled"
    return Row(line, text.rstrip("\r\n").split(layout.delimiter), None if _is_bare_tsv_row(text, layout) else problem)


class _Feed:
    """Lines for the CSV parser, which can take back those that a bad row ran on into."""

    def __init__(self, lines: Iterable[str]) -> None:
        self.taken: list[str] = []
        self._lines = iter(lines)
        self._returned: deque[str] = deque()
        self._row_length = 0
        self._reread_allowance = _MAX_REREADS * _MAX_ROW_LENGTH

    def __iter__(self) -> Iterator[str]:
        return self

    def __next__(self) -> str:
        line = self._returned.popleft() if self._returned else next(self._lines)
        self.taken.append(line)
        self._row_length += len(line)
        if self._row_length > _MAX_ROW_LENGTH:
            raise csv.Error
        return line

    def keep_first(self) -> str:
        self._reread_allowance -= self._row_length
        if self._reread_allowance < 0:
            raise DamagedFileError("Too many quotes in this file are never closed. Save it as CSV again.")
        self._returned.extendleft(reversed(self.taken[1:]))
        del self.taken[1:]
        return self.taken[0]

    def finish_row(self) -> int:
        """How many lines the row took."""
        self._reread_allowance += _MAX_REREADS * sum(map(len, self.taken))
        count = len(self.taken)
        self.taken.clear()
        self._row_length = 0
        return count
