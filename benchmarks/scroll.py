"""What a reader would feel in Chromium, with the real extension and server, scrolling a feed and loading a thread.

Run it from the repository root: python -m benchmarks.scroll
"""

import argparse
import random
import statistics
import tempfile
from contextlib import closing
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.page_load import report_loads
from tests.browser.harness import Browser
from tests.browser.pages import X_HOME, open_checking_frames, timeline
from tests.support.posts import HARMLESS, HATE, OFFENSIVE
from tests.support.server import ServerProcess

CHECKPOINTS = 5
THREAD_COMMENTS = 565

# A row is timed from the moment it takes a new post. One that is reused before its verdict counts as missed.
WATCH = """() => {
    const since = new Map();
    window.measured = {waits: [], missed: 0, longTasks: []};
    new PerformanceObserver(list => measured.longTasks.push(...list.getEntries().map(task => task.duration)))
        .observe({type: "longtask"});
    const fillRow = fill;
    fill = (cell, index) => {
        measured.missed += since.has(index % ROWS);
        since.set(index % ROWS, performance.now());
        fillRow(cell, index);
    };
    new MutationObserver(records => {
        for (const {target} of records) {
            const slot = target.closest("[data-index]").dataset.index % ROWS;
            if (!["hate", "offensive", "neither"].includes(target.dataset.feedveil) || !since.has(slot)) continue;
            measured.waits.push(performance.now() - since.get(slot));
            since.delete(slot);
        }
    }).observe(document, {subtree: true, attributeFilter: ["data-feedveil"]});
}"""
SCROLL = """async ([toPost, postsPerSecond]) => {
    const from = scrollY, start = performance.now();
    for (let top = from; top < toPost * ROW_HEIGHT; ) {
        await new Promise(requestAnimationFrame);
        top = from + ((performance.now() - start) / 1000) * postsPerSecond * ROW_HEIGHT;
        scrollTo(0, top);
    }
}"""


def invented_posts(count: int) -> list[str]:
    """One in ten is hateful and one in ten swears. All differ, so that no verdict comes from a cache."""
    chooser = random.Random(0)
    kinds = chooser.choices((HATE, OFFENSIVE, HARMLESS), (1, 1, 8), k=count)
    return [
        f"{chooser.choice(kind)}. " + (f"{chooser.choice(HARMLESS)}. " if kind is HARMLESS else "") + f"Post {number}."
        for number, kind in enumerate(kinds)
    ]


def memory(page: Page) -> str:
    """The page and the content script share one heap."""
    session = page.context.new_cdp_session(page)
    session.send("HeapProfiler.collectGarbage")
    heap = session.send("Runtime.getHeapUsage")["usedSize"]
    nodes = session.send("Memory.getDOMCounters")["nodes"]
    session.detach()
    return f"{heap / 2**20:.2f} MiB of heap, {nodes} nodes"


def run(browser: Browser, posts: int, speed: float) -> None:
    page = open_checking_frames(browser, X_HOME, timeline(invented_posts(posts)))
    page.bring_to_front()
    page.locator('[data-feedveil="neither"]').first.wait_for()
    page.evaluate(WATCH)
    meter = page.context.new_cdp_session(page)
    meter.send("Performance.enable", {"timeDomain": "threadTicks"})
    for checkpoint in range(1, CHECKPOINTS + 1):
        reached = posts * checkpoint // CHECKPOINTS
        page.evaluate(SCROLL, [reached, speed])
        print(f"After {reached} posts: {memory(page)}")
    measured, frames = page.evaluate("[measured, frameCounts]")
    waits, long_tasks = measured["waits"], measured["longTasks"]
    print(
        f"Insertion to verdict, {len(waits)} posts: median {statistics.median(waits):.0f} ms, "
        f"95th percentile {statistics.quantiles(waits, n=20)[-1]:.0f} ms, worst {max(waits):.0f} ms"
    )
    print(f"Posts scrolled past before their verdict: {measured['missed']}")
    print(f"Tasks over 50 ms, the page's own included: {len(long_tasks)} (longest {max(long_tasks, default=0):.0f} ms)")
    metrics = {metric["name"]: metric["value"] for metric in meter.send("Performance.getMetrics")["metrics"]}
    print(f"Main-thread CPU a post, with the page and its checks: {metrics['TaskDuration'] / posts * 1000:.1f} ms")
    print(f"Frames with a hateful post uncovered: {frames['uncovered']} of the {frames['withHate']} that held one")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--posts", type=int, default=5000, help="to scroll past; 0 skips scrolling")
    parser.add_argument("--loads", type=int, default=5, help="of the long thread; 0 skips it")
    parser.add_argument("--speed", type=float, default=25, help="posts a second (default: 25, over four screens)")
    parser.add_argument("--engine", default="default")
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        ServerProcess(Path(folder, "home"), engine=options.engine) as server,
        sync_playwright() as playwright,
        closing(Browser(playwright, Path(folder, "profile"), server.port)) as browser,
    ):
        if options.loads:
            report_loads(browser, invented_posts(THREAD_COMMENTS), options.loads)
        if options.posts:
            run(browser, options.posts, options.speed)


if __name__ == "__main__":
    main()
