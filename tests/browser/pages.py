"""The invented pages in fixtures/, filled with the shared sample posts."""

import html
import itertools
import json
import re
from pathlib import Path
from string import Template

from playwright.sync_api import expect

from tests.support.posts import HARMLESS, HATE, OFFENSIVE

FIXTURES = Path(__file__).parent / "fixtures"
X_HOME = "https://x.com/home"
JUDGED = '[data-feedveil]:not([data-feedveil="pending"])'
FORUM = "forum.example"
DRAFT = "An unsent draft about filthy vermin"
PRIVATE = HATE[3]

_unused_numbers = itertools.count(200_000)


def fixture(name, **texts):
    """A page of fixtures/, with $hate, $offensive, $harmless, $draft and $private filled in."""
    texts = {"hate": HATE[0], "offensive": OFFENSIVE[0], "harmless": HARMLESS[0], **texts}
    texts = {"draft": DRAFT, "private": PRIVATE, **texts}
    return _template(name).safe_substitute({key: html.escape(text) for key, text in texts.items()})


def timeline(texts):
    """A timeline in X's markup that recycles its rows. `window.opened` lists the posts that were clicked open."""
    return _template("timeline").safe_substitute(posts=json.dumps(list(texts)).replace("<", "\\u003c"))


def unseen(text=HARMLESS[0]):
    """A text that is in no cache."""
    return f"{text} {next(_unused_numbers)}"


def row(page, index):
    return page.locator(f'[data-index="{index}"]')


def row_text(page, index):
    return row(page, index).get_by_test_id("tweetText")


def choose(page, post, command):
    """Point at a post, open its Feedveil menu and pick a command, such as "Not offensive"."""
    post.hover(force=True)
    page.get_by_role("button", name="Feedveil options").click()
    page.get_by_role("button", name=command).click()


def frame_check():
    """A script whose `window.frameCounts` tells how many frames showed a hateful sample post uncovered."""
    return f"{(FIXTURES / 'frame-check.js').read_text()}; checkFrames({json.dumps(HATE)})"


def open_checking_frames(browser, url, html):
    browser.serve(url, html)
    page = browser.context.new_page()
    page.add_init_script(frame_check())
    page.goto(url)
    return page


def expect_label(text, label):
    expect(text).to_have_attribute("data-feedveil", label)


def expect_blurred(element):
    expect(element).to_have_css("filter", re.compile("blur"))


def expect_readable(element):
    expect(element).to_have_css("filter", "none")
    expect(element).to_be_visible()
    expect(element).not_to_have_attribute("inert", re.compile(""))


def ways_to_read(page, text):
    """The names of those that give `text` away."""
    page.bring_to_front()
    session = page.context.new_cdp_session(page)
    spoken = [node.get("name") for node in session.send("Accessibility.getFullAXTree")["nodes"] if not node["ignored"]]
    found = page.evaluate("text => (getSelection().removeAllRanges(), window.find(text))", text)
    page.keyboard.press("ControlOrMeta+A")
    selected = page.evaluate("getSelection().toString()")
    page.keyboard.press("ControlOrMeta+C")
    with page.context.new_page() as notes:
        notes.set_content("<textarea autofocus onpaste=\"this.value = event.clipboardData.getData('text/html')\">")
        notes.locator("textarea").press("ControlOrMeta+V")
        pasted = notes.locator("textarea").input_value()
    given = {"screen reader": json.dumps(spoken), "selecting": selected, "copying": pasted}
    return {way for way, content in given.items() if text in content} | ({"finding"} if found else set())


def _template(name):
    return Template((FIXTURES / f"{name}.html").read_text(encoding="utf-8"))
