"""The invented pages in fixtures/, filled with the shared sample posts."""

import html
import json
from pathlib import Path
from string import Template

from tests.support.posts import HARMLESS, HATE, OFFENSIVE

FIXTURES = Path(__file__).parent / "fixtures"
X_HOME = "https://x.com/home"


def fixture(name, **texts):
    """A page of fixtures/, with $hate, $offensive and $harmless filled in."""
    texts = {"hate": HATE[0], "offensive": OFFENSIVE[0], "harmless": HARMLESS[0], **texts}
    return _template(name).safe_substitute({key: html.escape(text) for key, text in texts.items()})


def timeline(texts):
    """A timeline in X's markup that recycles its rows. `window.opened` lists the posts that were clicked open."""
    return _template("timeline").safe_substitute(posts=json.dumps(list(texts)).replace("<", "\\u003c"))


def row(page, index):
    return page.locator(f'[data-index="{index}"]')


def row_text(page, index):
    return row(page, index).get_by_test_id("tweetText")


def choose(page, post, command):
    """Point at a post, open its Feedveil menu and pick a command, such as "Not offensive"."""
    post.hover(force=True)
    page.get_by_role("button", name="Feedveil options").click()
    page.get_by_role("button", name=command).click()


def _template(name):
    return Template((FIXTURES / f"{name}.html").read_text(encoding="utf-8"))
