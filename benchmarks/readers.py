"""Reads a large file in each format under a memory cap, without scoring: `python -m benchmarks.readers`. Linux only."""

import gzip
import json
import resource
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import click

from feedveil_server.files.posts import read_posts
from feedveil_server.files.records import Reading, ReadOptions

_WORDS = "the train was late again this morning, so we walked through the park past a market with bread and flowers ☕"
_SHEET_XML = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
_STRINGS_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"


def _texts(count: int) -> Iterator[str]:
    return (f"{_WORDS} {number}" for number in range(count))


def _write_text(row: Callable[[str], object], path: Path, count: int, *, start: str = "", end: str = "") -> None:
    separator = ",\n" if end else "\n"
    opener = partial(gzip.open, compresslevel=1) if path.suffix == ".gz" else open
    with opener(path, "wt", encoding="utf-8") as file:
        file.write(start)
        for number, value in enumerate(map(row, _texts(count))):
            file.write(separator * bool(number) + (value if isinstance(value, str) else json.dumps(value)))
        file.write(end)


def _write_parquet(path: Path, count: int) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    pq.write_table(pa.table({"text": list(_texts(count))}), path)


def _write_excel(path: Path, count: int) -> None:
    """With a table of strings, as Excel saves it, and each row's height, as LibreOffice does."""
    import openpyxl

    def write(name: str, start: str, items: Iterable[str], end: str) -> None:
        with book.open(name, "w") as part:
            part.writelines(piece.encode() for pieces in ([start], items, [end]) for piece in pieces)

    openpyxl.Workbook().save(path.with_suffix(".empty"))
    with zipfile.ZipFile(path.with_suffix(".empty")) as empty, zipfile.ZipFile(path, "w") as book:
        sheet = "xl/worksheets/sheet1.xml"
        strings = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{_STRINGS_TYPE}"/></Types>'
        for name in set(empty.namelist()) - {sheet}:
            book.writestr(name, empty.read(name).decode().replace("</Types>", strings))
        cells = (f"<si><t>{text}</t></si>" for text in _texts(count))
        write("xl/sharedStrings.xml", f"<sst {_SHEET_XML}><si><t>text</t></si>", cells, "</sst>")
        rows = (f'<row ht="12.8" customHeight="false"><c t="s"><v>{n}</v></c></row>' for n in range(count + 1))
        start = f'<worksheet {_SHEET_XML}><dimension ref="A1:A{count + 1}"/><sheetData>'
        write(sheet, start, rows, "</sheetData></worksheet>")


_WRITERS: dict[str, Callable[[Path, int], None]] = {
    "posts.csv": partial(_write_text, lambda text: f'1,"{text}"', start="id,text\n"),
    "posts.txt.gz": partial(_write_text, str),
    "posts.jsonl": partial(_write_text, lambda text: {"text": text}),
    "posts.json": partial(_write_text, lambda text: {"text": text}, start='{"posts": [', end="]}"),
    "posts.parquet": _write_parquet,
    "posts.xlsx": _write_excel,
    "tweets.js": partial(
        _write_text, lambda text: {"tweet": {"full_text": text}}, start="window.YTD.tweets.part0 = [", end="]"
    ),
    "twarc.jsonl": partial(_write_text, lambda text: {"data": [{"id": "1", "text": text}]}),
    "zeeschuimer.ndjson": partial(_write_text, lambda text: {"source_platform": "tiktok.com", "data": {"desc": text}}),
    "jetstream.jsonl": partial(
        _write_text, lambda text: {"did": "a", "commit": {"collection": "app.bsky.feed.post", "record": {"text": text}}}
    ),
    "outbox.json": partial(
        _write_text,
        lambda text: {"type": "Create", "object": {"content": f"<p>{text}</p>"}},
        start='{"orderedItems": [',
        end="]}",
    ),
    "reddit.jsonl": partial(_write_text, lambda text: {"subreddit": "a", "body": text}),
}


def _write(path: Path, count: int) -> None:
    _WRITERS[path.name](path, count)


def _read(path: Path, cap: int) -> str:
    resource.setrlimit(resource.RLIMIT_DATA, (cap << 20, cap << 20))
    start = time.process_time()
    good = sum(not post.problem for post in read_posts(path, Reading(ReadOptions())))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return f"{good:,} posts, {time.process_time() - start:.0f} s of CPU, {peak:,.0f} MiB"


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(_WRITERS)))
@click.option("--rows", default=1_000_000, show_default=True)
@click.option("--cap", default=1536, show_default=True, help="In MiB.")
def main(names: tuple[str, ...], rows: int, cap: int) -> None:
    # A process a step, so that each peak is its own.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for name in names or _WRITERS:
            with tempfile.TemporaryDirectory() as folder:
                pool.submit(_write, Path(folder, name), rows).result()
                click.echo(f"{name:20}{pool.submit(_read, Path(folder, name), cap).result()}")


if __name__ == "__main__":
    main()
