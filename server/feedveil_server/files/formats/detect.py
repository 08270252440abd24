"""Chooses the reader for a source."""

from collections.abc import Iterator

from feedveil import FeedveilError
from feedveil_server.files.columns import text_rank
from feedveil_server.files.formats import delimited, json_entries, parquet
from feedveil_server.files.formats.table import table_entries
from feedveil_server.files.records import Entry, Reading
from feedveil_server.files.sources import Source
from feedveil_server.files.values import decoding_problem

SUFFIXES = {
    **dict.fromkeys((".csv", ".tsv", ".tab"), "csv"),
    **dict.fromkeys((".json", ".jsonl", ".ndjson", ".js"), "json"),
    **dict.fromkeys((".xlsx", ".xlsm"), "excel"),
    **dict.fromkeys((".parquet", ".pq"), "parquet"),
    **dict.fromkeys((".txt", ".text"), "text"),
}
_SIGNATURES = {b"PAR1": "parquet", b"PK\x03\x04": "excel"}
_OTHER_SPREADSHEETS = (".xls", ".xlsb", ".ods", ".numbers")


def entries(source: Source, reading: Reading) -> Iterator[Entry]:
    if not source.head.strip():
        raise FeedveilError(f"{source.name} is empty.")
    kind = reading.options.format or _kind(source, reading)
    if kind == "excel":
        from feedveil_server.files.formats import excel

        return excel.entries(source, reading)
    if kind == "parquet":
        return parquet.entries(source, reading)
    if kind == "json":
        return json_entries.entries(source, reading)
    return _text_entries(source, kind, reading)


def _kind(source: Source, reading: Reading) -> str | None:
    if source.suffix in _OTHER_SPREADSHEETS:
        raise FeedveilError(f"Feedveil does not read {source.suffix} files. Save {source.name} as .xlsx or CSV.")
    kind = _SIGNATURES.get(source.head[:4]) or SUFFIXES.get(source.suffix)
    return "json" if kind in (None, "text") and json_entries.looks_like_json(source.head_text(reading)) else kind


def _text_entries(source: Source, kind: str | None, reading: Reading) -> Iterator[Entry]:
    options = reading.options
    head = source.head_text(reading)
    if {"\0", "\ufffd"} <= set(head[:1000]):
        raise FeedveilError(f"{source.name} does not look like text.")
    lines = source.whole_lines(reading)

    if options.format != "text":
        layout = delimited.find_layout(head, options.text_column)
        if kind == "csv" or _is_table(layout, options.text_column):
            rows = delimited.rows(lines, layout)
            checked = (
                row._replace(problem=bad) if (bad := decoding_problem("".join(row.cells))) else row for row in rows
            )
            return table_entries(checked, reading)
        if kind is None:
            raise FeedveilError(f"Cannot tell what kind of file {source.name} is. Name it with --format.")
    return (
        Entry(number, {"text": text}, decoding_problem(text))
        for number, line in enumerate(lines, 1)
        if (text := line.strip())
    )


def _is_table(layout: delimited.Layout, text_column: str | None) -> bool:
    """Excel saves tables as .txt too. Commas alone prove nothing: a first post may be "Nice, comment below"."""
    if text_column is not None:
        return bool(layout.header)
    names = [name for name in layout.header if layout.delimiter == "\t" or name == name.strip()]
    return len(names) > 1 and any(text_rank(name) is not None for name in names)
