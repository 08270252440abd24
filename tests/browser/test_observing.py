"""What a page does while an audit runs."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import PRIVATE, X_HOME, fixture, row, timeline
from tests.server.audits import new_code
from tests.support.posts import HARMLESS, HATE


@pytest.fixture(autouse=True)
def _audit(browser, server, request):
    browser.send("audit.pair", code=new_code(server))
    browser.send("audit.start", name=request.node.name[:40], keepText=False, keepAuthors=False)
    yield
    browser.send("audit.stop")


def test_each_post_is_reported_with_its_place_in_the_feed_and_nothing_is_drawn(browser, reported):
    texts = [f"{HATE[0]} {index}" for index in range(40)]
    page = browser.open(X_HOME, timeline(texts))
    for top_row, last_row in ((0, 13), (14, 23), (4, 13), (14, 23), (24, 33)):
        page.evaluate("top => scrollTo(0, top * 140)", top_row)
        expect(row(page, last_row)).to_be_attached()
        browser.wait_until(lambda text=texts[last_row]: text in [post["text"] for post in reported()])
    assert {(post["position"], post["id"], post["text"]) for post in reported()} == {
        (index, str(1000 + index), texts[index]) for index in range(34)
    }
    assert "feedveil" not in page.content()


def test_private_messages_are_not_read_even_when_switched_on(browser, reported):
    browser.configure(privateMessages=True)
    browser.open("https://x.com/i/chat", fixture("x-chat", hate=PRIVATE))
    assert {post["text"] for post in browser.wait_until(reported)} == {HARMLESS[0]}
