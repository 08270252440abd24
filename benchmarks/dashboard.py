"""How long the dashboard takes on a large audit: `python -m benchmarks.dashboard [--rows 500000]`.

The posts and scores are random, since only their number and size matter. Opening is timed in Chromium, from
navigation until the charts and the table's first rows are drawn.
"""

import os
import random
import shutil
import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial

import click
from playwright.sync_api import Page, sync_playwright

from benchmarks.systems import running_server
from feedveil.results import BULLYING, TARGETS, TOXICITY, Scores, Thresholds, label_for
from feedveil_server.audits import access, rows
from feedveil_server.audits.store import Audit, Store
from feedveil_server.cli._options import engine_option

_WORDS = ("the", "a", "garden", "train", "weather", "late", "lovely", "book", "city", "again", "today", "people")
_SITES = ("x.com", "bsky.app", "reddit.com", "youtube.com")
_THRESHOLDS: Thresholds = {"hate": 0.5, "offensive": 0.5}
_START = 1_790_000_000_000
_MONTH = 30 * 24 * 3600 * 1000
_REPEATS = 5


def make_audit(store: Store, name: str, count: int) -> str:
    with store.create(name, source="live", keep_text=True, keep_authors=False) as audit:
        rows.insert(audit, _rows(audit, count))
        audit.stop(audit.started_at)
    return audit.id


def _rows(audit: Audit, count: int) -> Iterator[rows.Row]:
    chance = random.Random(audit.name)
    groups = {"toxicity": TOXICITY, "targets": TARGETS, "cyberbullying": BULLYING}
    for number in range(count):
        abuse = chance.random() ** 8
        hate = abuse * chance.random() ** 3
        scores: Scores = {"hate": hate, "offensive": abuse - hate, "neither": 1 - abuse}
        post = rows.Post(
            key=rows.key_of(str(number)),
            site=chance.choice(_SITES),
            id=str(10**18 + number),
            url=f"https://x.com/someone/status/{10**18 + number}",
            author=f"someone{number % 9973}",
            position=number % 400 + 1,
            time=_START + _MONTH * number // count,
            text=" ".join(chance.choices(_WORDS, k=25)),
        )
        result = {group: {name: round(chance.random() ** 6, 4) for name in names} for group, names in groups.items()}
        model = {"engine": "random", "model": "0" * 16, "thresholds": _THRESHOLDS}
        yield rows.row_of(audit, post, {"label": label_for(scores, _THRESHOLDS), "scores": scores, **result, **model})


def _report(name: str, action: Callable[[], object]) -> None:
    seconds = []
    for _ in range(_REPEATS):
        start = time.perf_counter()
        action()
        seconds.append(time.perf_counter() - start)
    click.echo(f"| {name} | {seconds[0]:.2f} s | {statistics.median(seconds):.2f} s |")


def _measure(page: Page, first: str, second_id: str) -> None:
    def open_dashboard(address: str) -> None:
        page.goto(address)
        page.locator("#rows tr").first.wait_for()

    click.echo(f"| Action | First time | Median of {_REPEATS} |\n|---|---|---|")
    _report("Open the dashboard", lambda: open_dashboard(first))
    _report("Open two side by side", lambda: open_dashboard(f"{first}?with={second_id}"))
    for name, path in {
        "List posts at new thresholds": "rows?hate=20&offensive=30&show=offensive",
        "Search every post": "rows?show=all&search=lovely+absent",
        "Next post of the random sample": "review",
        "Next borderline post": "review?queue=borderline",
    }.items():
        _report(name, partial(page.goto, f"{first}/{path}"))


@click.command(help=__doc__)
@click.option("--rows", "count", default=500_000, show_default=True)
@engine_option
def main(count: int, engine: str) -> None:
    with running_server(engine) as server, sync_playwright() as playwright:
        os.environ["FEEDVEIL_HOME"] = str(server.home)
        first, second = (make_audit(Store.of_user(), name, count) for name in ("First", "Second"))
        click.echo(f"Two audits of {count:,} posts each\n")
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(f"{server.url}/dashboard/sign-in?code={access.new_code()}")
        _measure(page, f"{server.url}/dashboard/audits/{first}", second)


if __name__ == "__main__":
    main()
