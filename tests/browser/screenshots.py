"""Retakes the pictures in docs/images with the real extension and server: python -m tests.browser.screenshots"""

import base64
import random
import tempfile
from contextlib import closing
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.browser.controls import open_popup
from tests.browser.harness import TIMEOUT_S, Browser
from tests.browser.pages import X_HOME, expect_label, row_text, timeline
from tests.browser.parent import set_up
from tests.server.audits import START, Client, new_code, seen
from tests.support.posts import HARMLESS, HATE, OFFENSIVE
from tests.support.server import ServerProcess

IMAGES = Path(__file__).parents[2] / "docs" / "images"
FEED = {
    "Three new birds visited the garden feeder this week. The goldfinch is back, and has brought friends.": "neither",
    f"{HATE[0]}. Every last one of them, and the sooner the better.": "hate",
    "This fucking train is late again. Forty minutes on a cold platform, for the third time this week.": "offensive",
    "Our gay choir sings at the town hall on Friday. Everyone is welcome, and there will be cake.": "neither",
}
# Stands in for the background's answer, since a real week would take a week.
INVENT_A_WEEK = """() => {
    const MINUTE = 60_000, at = (day, hour = 0) => new Date(2026, 2, 2 + day, hour).getTime();
    const counts = (hate, offensive, unchecked) => ({hate, offensive, unchecked, neither: 23 * offensive});
    const days = [2, 1, 3, 2, 4, 6, 5].map((size, day) => ({start: at(day), sites: {
        "youtube.com": counts(size >> 1, 2 * size + 1, day % 3),
        "reddit.com": counts(day % 2, size, 0),
        "*": counts(0, 1, size % 2),
    }}));
    const gaps = [["server", 1, 17, 24], ["off", 3, 18, 78], ["unlocked", 4, 19, 5]].map(
        ([kind, day, hour, minutes]) => ({kind, start: at(day, hour), end: at(day, hour) + minutes * MINUTE}));
    const send = chrome.runtime.sendMessage;
    chrome.runtime.sendMessage = async (message) =>
        message.type === "parent.summary" ? {value: {days, gaps, wrongPins: 2}} : send(message);
}"""


def save(page, name, width, down_to):
    """The page from its top to just below the element `down_to`."""
    page.set_viewport_size({"width": width, "height": 1200})
    box = down_to.bounding_box()
    clip = {"x": 0, "y": 0, "width": width, "height": box["y"] + box["height"] + 10}
    page.screenshot(path=IMAGES / f"{name}.png", clip=clip)


def save_light_and_dark(element, name):
    sources = []
    for scheme in ("light", "dark"):
        element.page.emulate_media(color_scheme=scheme)
        sources.append(base64.b64encode(element.screenshot()).decode())
    images = "".join(f'<img src="data:image/png;base64,{source}">' for source in sources)
    with element.page.context.new_page() as page:
        page.set_viewport_size({"width": 1400, "height": 800})
        page.set_content(f'<div style="display: inline-flex; border: 1px solid #d0d7de">{images}</div>')
        page.locator("div").screenshot(path=IMAGES / f"{name}.png")


def open_feed(browser, posts):
    """Fails if the model no longer gives a post the label that the picture is meant to show."""
    page = browser.open(X_HOME, timeline(posts))
    for index, text in enumerate(posts):
        expect_label(row_text(page, index), FEED[text])
    return page


def individuals(browser):
    feed = open_feed(browser, list(FEED))
    save_light_and_dark(feed.locator("main"), "timeline")
    popup = open_popup(browser, feed)
    expect(popup.get_by_text("Filtering X")).to_be_visible()
    save_light_and_dark(popup.locator("body"), "popup")


def researchers(browser, server):
    chance = random.Random(0)
    posts = [
        seen(
            number,
            chance.choice(chance.choices((HATE, OFFENSIVE, HARMLESS), (2, 10, 88))[0]),
            site=chance.choices(("x.com", "reddit.com", "bsky.app"), (5, 3, 2))[0],
            time=START + number * 1_340_000,
        )
        for number in range(900)
    ]
    client = Client(server)
    audit_id = client.start(name="Home feed", keep_text=True)
    for first in range(0, len(posts), 100):
        client.send(audit_id, posts[first : first + 100]).raise_for_status()
    client.send(audit_id, [], stopped_at=posts[-1]["time"]).raise_for_status()
    page = browser.open(f"{server.url}/dashboard/sign-in?code={new_code(server)}&audit={audit_id}")
    save(page, "dashboard", 1240, page.locator("section", has=page.get_by_role("heading", name="Over time")).last)


def parents(browser):
    page = browser.open_extension_page("ui/parent/parent.html")
    save(page, "parent-set-up", 800, page.locator("section", has=page.locator(".samples")))
    set_up(browser)

    open_feed(browser, list(FEED)[:2]).locator("main").screenshot(path=IMAGES / "parent-feed.png")
    page = browser.open_extension_page("ui/parent/unlock.html")
    expect(page.get_by_label("PIN")).to_be_focused()
    save(page, "parent-unlock", 440, page.get_by_role("main"))

    page = browser.context.new_page()
    page.add_init_script(f"({INVENT_A_WEEK})()")
    page.goto(f"chrome-extension://{browser.id}/ui/parent/summary.html")
    save(page, "parent-summary", 800, page.locator("section", has=page.get_by_text("Unlocked with the PIN")))


def main():
    expect.set_options(timeout=TIMEOUT_S * 1000)
    with (
        tempfile.TemporaryDirectory() as folder,
        ServerProcess(Path(folder, "home"), engine="default") as server,
        sync_playwright() as playwright,
        closing(Browser(playwright, Path(folder, "profile"), server.port)) as browser,
    ):
        individuals(browser)
        researchers(browser, server)
        parents(browser)


if __name__ == "__main__":
    main()
