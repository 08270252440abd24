"""Excel workbooks. Cells are read as text, so that a sheet gives what its CSV export gives."""

import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime, time
from itertools import islice
from typing import IO, Any

import openpyxl
from openpyxl.utils.escape import unescape

from feedveil import FeedveilError
from feedveil_server.files.columns import listed, text_rank
from feedveil_server.files.formats.table import SAMPLE_ROWS, Row, named_header, not_blank, table_entries
from feedveil_server.files.records import DamagedFileError, Entry, Reading
from feedveil_server.files.sources import Source

# In MiB, unpacked, by how the names of a workbook's parts end. openpyxl holds the strings and the styles in memory.
_SIZE_LIMITS = {"contents": ("", 4096), "text": ("sharedstrings.xml", 512), "styles": ("styles.xml", 32)}
# Excel's own limit. openpyxl keeps a little of every row that it has read.
_MAX_ROWS = 1 << 20


def entries(source: Source, reading: Reading) -> Iterator[Entry]:
    with source.open_raw() as file, _damage_reported(source), closing(_open(file, source)) as workbook:
        sheets = {sheet.title: sheet for sheet in workbook.worksheets}
        lengths = {title: sheet.max_row or 0 for title, sheet in sheets.items()}
        title = _choose_sheet(sheets, source, reading)
        if len(sheets) > 1:
            reading.notes.append(f"sheet {title!r}")
        for entry in table_entries(_rows(sheets[title]), reading, ragged=True):
            if entry.line <= lengths[title]:
                reading.fraction = entry.line / lengths[title]
            yield entry


@contextmanager
def _damage_reported(source: Source) -> Iterator[None]:
    try:
        yield
    except (FeedveilError, MemoryError):
        raise
    except Exception as error:  # openpyxl has no error of its own: damage comes out as anything from KeyError up.
        raise DamagedFileError(
            f"{source.name} is damaged, has a password, or is not an .xlsx workbook. Save it from Excel again."
        ) from error


def _open(file: IO[bytes], source: Source) -> openpyxl.Workbook:
    with zipfile.ZipFile(file) as parts:
        for what, (ending, limit) in _SIZE_LIMITS.items():
            if sum(part.file_size for part in parts.infolist() if part.filename.lower().endswith(ending)) > limit << 20:
                raise FeedveilError(f"{source.name} has over {limit:,} MiB of {what}, the limit. Save it as CSV.")
    # Its warnings are about styles and other features that have no bearing on the cells' values.
    warnings.filterwarnings("ignore", module="openpyxl")
    return openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)


def _choose_sheet(sheets: dict[str, Any], source: Source, reading: Reading) -> str:
    if (wanted := reading.options.sheet) is not None:
        for title in sheets:
            if title.casefold() == wanted.casefold():
                return title
        raise FeedveilError(f"{source.name} has no sheet called {wanted!r}. It has {listed(list(sheets))}.")

    samples = {
        title: sample
        for title, sheet in sheets.items()
        if sheet.sheet_state == "visible" and (sample := list(islice(not_blank(_rows(sheet)), SAMPLE_ROWS)))
    }
    headers = {title: named_header(sample, reading.options.text_column) for title, sample in samples.items()}
    named = [title for title, header in headers.items() if header]
    # A sheet of notes may well be headed "About this post".
    tables = [title for title, header in headers.items() if header and _is_plain_header(header)]
    choices = tables or named or list(samples) or list(sheets)[:1]
    if len(choices) != 1:
        raise FeedveilError(f"{source.name} has several sheets: {listed(choices)}. Choose one with --sheet NAME.")
    return choices[0]


def _is_plain_header(header: Row) -> bool:
    return header.filled > 1 or any(text_rank(cell) in (0, 1, 2) for cell in header.cells)


def _rows(sheet: Any) -> Iterator[Row]:
    # Some programs record a wrong size, and openpyxl would stop there without a word.
    sheet.reset_dimensions()
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        if number > _MAX_ROWS:
            raise DamagedFileError(f"The sheet {sheet.title!r} goes past row {_MAX_ROWS:,}, the limit. Save it as CSV.")
        yield Row(number, [_text(value) for value in values])


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case str():
            return unescape(value)
        case bool():
            return str(value).upper()
        case float() if value.is_integer():
            return str(int(value))
        case datetime():
            return value.date().isoformat() if value.time() == time() else value.isoformat()
    return str(value)
