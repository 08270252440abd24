"""Measures `feedveil scan`: its throughput against the library's, and its peak memory as the file grows. Unix only."""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import click

from feedveil import Classifier
from feedveil_server.files.safe_csv import write_csv
from feedveil_server.scan.pipeline import BATCH_POSTS

SENTENCE = (
    "the train was late again this morning and nobody at the station could tell us why so we walked through the park "
    "past a market where people were selling bread flowers old records and honestly it turned out to be a lovely day"
)


def texts(count: int) -> Iterator[str]:
    """Posts of 5 to 40 words. No two are alike, so that no cache helps or hides a leak."""
    choose, words = random.Random(0), SENTENCE.split()
    return (" ".join([*choose.choices(words, k=choose.randint(4, 39)), f"#tag{n}"]) for n in range(count))


def run_scan(folder: Path, count: int, engine: str, suffix: str) -> tuple[float, float]:
    """The whole command's seconds, and its largest process's peak megabytes, on a CSV of `count` posts."""
    source = folder / f"{count}.csv"
    if not source.exists():
        write_csv(
            source, ["id", "text"], ({"id": str(10**18 + n), "text": text} for n, text in enumerate(texts(count)))
        )
    options = ["--output", str(folder / f"out.{suffix}"), "--engine", engine, "--overwrite", "--quiet"]
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-m", "feedveil_server", "scan", str(source), *options])
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise click.ClickException("The scan failed.")
    return time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


@click.group(help=__doc__)
def main() -> None:
    pass


output_option = click.option("--output", "suffix", type=click.Choice(["jsonl", "csv", "parquet"]), default="jsonl")


@main.command()
@click.option("--engine", default="default", show_default=True)
@click.option("--rows", default=50_000, show_default=True)
@click.option("--repeats", default=3, show_default=True)
@output_option
def throughput(engine: str, rows: int, repeats: int, suffix: str) -> None:
    """Posts a second: the library on texts in memory, and the command from file to file."""
    posts = list(texts(rows))
    classifier = Classifier.load(engine)
    classifier.classify(posts[:BATCH_POSTS])
    library, whole, start_up = [], [], []
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(repeats):
            start = time.perf_counter()
            for at in range(0, rows, BATCH_POSTS):
                classifier.classify(posts[at : at + BATCH_POSTS])
            library.append(time.perf_counter() - start)
            whole.append(run_scan(Path(folder), rows, engine, suffix)[0])
            start_up.append(run_scan(Path(folder), 1, engine, suffix)[0])
    base, total, fixed = map(statistics.median, (library, whole, start_up))
    click.echo(f"{engine}, {rows:,} rows to {suffix}, {os.cpu_count()} cores, median of {repeats}")
    for name, seconds in (("library", base), ("scan", total), (f"scan, less {fixed:.1f} s of start-up", total - fixed)):
        click.echo(f"{name:32}{rows / seconds:10,.0f} posts/s{base / seconds:7.0%}")


@main.command()
@click.option("--engine", default="default", show_default=True)
@click.option("--rows", "sizes", multiple=True, default=(100_000, 1_000_000), show_default=True)
@output_option
def memory(engine: str, sizes: tuple[int, ...], suffix: str) -> None:
    """Peak resident memory at each size."""
    with tempfile.TemporaryDirectory() as folder:
        for rows in sizes:
            seconds, megabytes = run_scan(Path(folder), rows, engine, suffix)
            click.echo(f"{engine}, {rows:>9,} rows to {suffix}: {megabytes:,.0f} MB in {seconds:,.0f} s")


if __name__ == "__main__":
    main()
