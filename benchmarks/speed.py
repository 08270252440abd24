"""Times Feedveil beside unitary/toxic-bert and alt-profanity-check, and prints Markdown tables.

Run it with `make bench`, on a computer that is doing nothing else. Options go in ARGS: make bench ARGS="http --quick"
"""

import multiprocessing
import platform
import subprocess
import sys
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import click

from benchmarks import systems, workloads
from benchmarks.workloads import Timings, Workloads, median_and_tail
from feedveil import FeedveilError
from feedveil_server.cli._options import engine_option
from feedveil_server.cli._training import data_option

SYSTEMS = {
    "library": systems.library,
    "cli": systems.command_line,
    "http": systems.http,
    "toxic-bert": systems.toxic_bert,
    "alt-profanity-check": systems.alt_profanity_check,
}
PARTS = (*SYSTEMS, "server", "browser")
FULL_SIZES = {"posts": 100_000, "repeats": 200, "rival_posts": 512, "scroll_posts": 5000, "idle_seconds": 10}
QUICK_SIZES = {"posts": 2000, "repeats": 25, "rival_posts": 64, "scroll_posts": 100, "idle_seconds": 2}


@click.command(help=f"Times each of PARTS, or all of them: {', '.join(PARTS)}.")
@click.argument("parts", nargs=-1, type=click.Choice(PARTS), metavar="[PARTS]...")
@data_option
@engine_option
@click.option("--quick", is_flag=True, help="Small sizes, to check that it runs.")
@click.option("--posts", type=click.IntRange(21), help="Tweets in the bulk run.  [default: 100000]")
@click.option("--repeats", type=click.IntRange(2), help="Single posts, screenfuls and long posts.  [default: 200]")
@click.option("--rival-posts", type=click.IntRange(1), help="The sample that toxic-bert scores.  [default: 512]")
@click.option("--scroll-posts", type=click.IntRange(50), help="Posts that the browser scrolls past.  [default: 5000]")
def main(parts: Sequence[str], data: Path, engine: str, quick: bool, **given: int | None) -> None:
    parts = parts or PARTS
    sizes = (QUICK_SIZES if quick else FULL_SIZES) | {name: size for name, size in given.items() if size}
    print(f"{engine} engine, {systems.cores()} cores, {platform.machine()}, Python {platform.python_version()}")
    if set(parts) != {"browser"}:
        try:
            work = workloads.draw(data, sizes["posts"], sizes["repeats"])
        except FeedveilError as error:
            raise click.ClickException(str(error)) from error
    if timed := [name for name in SYSTEMS if name in parts]:
        _compare(timed, engine, work, sizes["rival_posts"])
    if "server" in parts:
        from benchmarks import server_load

        _print_table(["Server", "Measured"], server_load.measure(engine, work, sizes["idle_seconds"]).items())
    if "browser" in parts:
        print("\nBrowser", flush=True)
        options = ["--engine", engine, "--posts", str(sizes["scroll_posts"])]
        subprocess.run([sys.executable, "-m", "benchmarks.scroll", *options], check=True)


def _compare(names: list[str], engine: str, work: Workloads, rival_posts: int) -> None:
    samples = {
        "cli": work.first(repeats=3, posts=len(work.bulk), long=len(work.long)),
        "toxic-bert": work.first(repeats=max(2, rival_posts // 32), posts=rival_posts, long=max(1, rival_posts // 64)),
    }
    timings = {name: _time_apart(name, engine, samples.get(name, work)) for name in names}
    header = [
        "System",
        "One post, ms (median / 95%)",
        f"{workloads.SCREENFUL} posts, ms (median / 95%)",
        f"{len(work.bulk):,} tweets, a second",
        f"{len(work.held_out):,} held-out tweets, a second",
        f"Posts of {sum(map(len, work.long)) // len(work.long):,} characters, a second",
    ]
    _print_table(header, ([name, *_cells(timing, timings.get("toxic-bert"))] for name, timing in timings.items()))
    if "toxic-bert" in timings:
        print(
            f"\nIn brackets: times toxic-bert's rate. It scored the first {rival_posts} tweets of each set, "
            "and it reads only a long post's first 512 tokens."
        )


def _time_apart(name: str, engine: str, work: Workloads) -> Timings:
    """In a process of its own, so that no system inherits another's threads, caches or libraries."""
    click.echo(f"Timing {name}...", err=True)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_time, name, engine, work).result()


def _time(name: str, engine: str, work: Workloads) -> Timings:
    with SYSTEMS[name](engine) as score:
        return workloads.measure(score, work)


def _cells(timing: Timings, baseline: Timings | None) -> list[str]:
    cells = [median_and_tail(timing.single), median_and_tail(timing.screenful)]
    for field in ("bulk_rate", "held_out_rate", "long_rate"):
        rate = getattr(timing, field)
        ratio = f" ({rate / getattr(baseline, field):,.1f}×)" if baseline and timing is not baseline else ""
        cells.append(f"{rate:,.{0 if rate >= 100 else 1}f}{ratio}")
    return cells


def _print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print()
    for row in [header, ["---"] * len(header), *rows]:
        print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
