"""Times the main thread's tasks while a long comment thread loads, with Feedveil off and on."""

import statistics
from typing import Any

from tests.browser.harness import Browser
from tests.browser.pages import FORUM

HACKER_NEWS = "news.ycombinator.com"
LONG_TASK_MS = 50

# Hacker News's markup. The indent is a table of its own, and a comment's first paragraph has no tag.
COMMENT = """<tr class="athing comtr" id="{id}"><td><table><tr><td class="ind"><img width="40" height="1"></td>
<td class="votelinks"><center><a href="vote?id={id}"><div class="votearrow"></div></a></center></td><td class="default">
<div><span class="comhead"><a class="hnuser" href="user?id=u{id}">u{id}</a>
<span class="age"><a href="item?id={id}">2 hours ago</a></span> <span class="navs"> | <a href="#1">parent</a> |
<a href="#1">next</a> <a class="togg" href="#1">[-]</a></span></span></div><br>
<div class="comment"><div class="commtext">{text}<p>{text}</p></div>
<div class="reply"><p><font size="1"><u><a href="reply?id={id}">reply</a></u></font></p></div></div>
</td></tr></table></td></tr>"""
ALL_JUDGED = """() => document.querySelector("[data-feedveil]") && !document.querySelector("[data-feedveil=pending]")"""
TWO_FRAMES = "() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


def thread(texts: list[str]) -> str:
    rows = "".join(COMMENT.format(id=number, text=text) for number, text in enumerate(texts, 1))
    return f"<!doctype html><title>A thread</title><table>{rows}</table>"


def trace_load(browser: Browser, url: str, html: str, *, filtered: bool) -> list[dict[str, Any]]:
    """The trace events of the page's main thread, until every post has its verdict."""
    browser.serve(url, html, csp=None)
    with browser.context.new_page() as page:
        session = browser.context.new_cdp_session(page)
        events: list[dict[str, Any]] = []
        finished: list[object] = []
        session.on("Tracing.dataCollected", lambda data: events.extend(data["value"]))
        session.on("Tracing.tracingComplete", lambda event: finished.append(event))
        session.send("Tracing.start", {"categories": "-*,devtools.timeline,disabled-by-default-devtools.timeline"})
        page.goto(url)
        page.evaluate("console.timeStamp('loaded')")
        if filtered:
            browser.wait_until(lambda: page.evaluate(ALL_JUDGED))
        page.evaluate(TWO_FRAMES)
        session.send("Tracing.end")
        browser.wait_until(lambda: finished)
    marker = next(event for event in events if event["name"] == "TimeStamp")
    return [event for event in events if (event["pid"], event["tid"]) == (marker["pid"], marker["tid"])]


def report_loads(browser: Browser, texts: list[str], loads: int) -> None:
    """Tasks are timed in the thread's CPU time, which other work on the computer changes least."""
    browser.enable_site(FORUM)
    print(f"Loading a thread of {len(texts)} comments, {loads} times:")
    for name, site, filtered in (
        ("Site switched off", HACKER_NEWS, False),
        ("Hacker News's adapter", HACKER_NEWS, True),
        ("Generic adapter", FORUM, True),
    ):
        browser.configure(sites={site: {"enabled": filtered}})
        runs = []
        for load in range(loads):
            html = thread([f"{text} {name}, load {load}." for text in texts])
            events = trace_load(browser, f"https://{site}/item?id=1", html, filtered=filtered)
            runs.append([event.get("tdur", 0) / 1000 for event in events if event["name"] == "RunTask"])
        longest = [max(tasks) for tasks in runs]
        print(
            f"  {name}: longest task median {statistics.median(longest):.0f} ms, worst {max(longest):.0f} ms; "
            f"{sum(task > LONG_TASK_MS for tasks in runs for task in tasks)} tasks over {LONG_TASK_MS} ms; "
            f"all tasks median {statistics.median(map(sum, runs)):.0f} ms a load"
        )
