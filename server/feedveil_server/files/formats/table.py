"""What CSV and Excel share: rows of cells under a header, which may have a title above it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from statistics import median_low
from typing import NamedTuple

from feedveil_server.files.columns import is_number, names_text, unique
from feedveil_server.files.records import Entry, Fields, Reading
from feedveil_server.files.safe_csv import unguard

SAMPLE_ROWS = 50


class Row(NamedTuple):
    line: int
    cells: list[str]
    problem: str | None = None

    @property
    def filled(self) -> int:
        return sum(1 for cell in self.cells if cell.strip())


def not_blank(rows: Iterable[Row]) -> Iterator[Row]:
    return (row for row in rows if row.problem or any(map(str.strip, row.cells)))


def named_header(sample: Sequence[Row], text_column: str | None) -> Row | None:
    """The fullest row that names a text column, provided that what stands above it can only be a title."""
    header = None
    fullest_above = 0
    for index, row in enumerate(sample):
        set_apart = index > 0 and row.line > sample[index - 1].line + 1 + _breaks(sample[index - 1])
        if (
            (row.filled > fullest_above or (set_apart and header is None and row.filled == fullest_above))
            and any(names_text(cell, text_column) for cell in row.cells)
            and (index == 0 or not any(map(is_number, row.cells)))
            and (header is None or set_apart or row.filled > header.filled + 1 or header.filled == 1)
        ):
            header = row
        fullest_above = max(fullest_above, row.filled)
    return header


def table_entries(rows: Iterable[Row], reading: Reading, *, ragged: bool = False) -> Iterator[Entry]:
    """In a `ragged` table, a row may be longer or shorter than the header with nothing wrong."""
    reading.is_table = True
    rows = not_blank(rows)
    sample = list(islice(rows, SAMPLE_ROWS))
    if not sample:
        return
    header = named_header(sample, reading.options.text_column) or _first_full_row(sample)
    above = sample.index(header)
    if above:
        reading.passed_over["rows above the header"] += above
    titles = [cell.strip() for cell in header.cells]
    # Feedveil's own files have a guard against formulas in their cells.
    guarded = "score_hate" in titles
    names = unique((unguard(title) if guarded else title) or f"column_{n}" for n, title in enumerate(titles, 1))
    needed = max((n for n, title in enumerate(titles, 1) if title), default=0)
    unnamed = [name for name, title in zip(names, titles, strict=True) if not title]

    for line, cells, problem in chain(sample[above + 1 :], rows):
        if len(cells) > 1 and cells[1:] == header.cells[1:] and cells[0].lstrip("\ufeff") == header.cells[0]:
            reading.passed_over["repeats of the header"] += 1
            continue
        values = list(map(unguard, cells)) if guarded else cells
        fields: Fields = dict.fromkeys(names, "") | dict(zip(names, values, strict=False))
        for name in unnamed:
            if not fields[name].strip():
                del fields[name]
        if extra := [cell for cell in values[len(names) :] if cell.strip()]:
            fields["extra_cells"] = extra
        if not ragged and not problem and (extra or len(cells) < needed):
            advice = "; a text that holds the separator needs quotes" if extra else ""
            problem = f"the header has {needed} columns and this row has {len(cells)}{advice}"
        yield Entry(line, fields, problem)


def _first_full_row(sample: Sequence[Row]) -> Row:
    """One cell may be empty: pandas leaves its index unnamed."""
    usual = median_low(row.filled for row in sample)
    return next(row for row in sample if row.filled >= max(usual - 1, min(usual, 2)))


def _breaks(row: Row) -> int:
    return sum(cell.count("\n") for cell in row.cells)
