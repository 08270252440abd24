"""A recycling timeline under a strict Content-Security-Policy, from first paint to the end of a long scroll."""

import re

from playwright.sync_api import expect

from tests.browser.pages import (
    JUDGED,
    X_HOME,
    expect_blurred,
    expect_label,
    expect_readable,
    open_checking_frames,
    row,
    row_text,
    timeline,
)
from tests.support.posts import HARMLESS, HATE, OFFENSIVE

ROW_HEIGHT = 140
LABELS = ("hate", "neither", "offensive", "neither", "neither")
TEXTS = {"hate": HATE, "offensive": OFFENSIVE, "neither": HARMLESS}
SET_TEXT = "(element, text) => { element.firstElementChild.firstChild.data = text }"


def feed(length):
    labels = [LABELS[index % len(LABELS)] for index in range(length)]
    return labels, [TEXTS[label][index % len(TEXTS[label])] for index, label in enumerate(labels)]


def test_scrolling_blurs_hate_tags_swearing_and_leaves_the_rest(browser):
    labels, texts = feed(60)
    page = open_checking_frames(browser, X_HOME, timeline(texts))
    for first in (0, 20, 40, 55, 0):
        page.evaluate("top => scrollTo(0, top)", first * ROW_HEIGHT)
        for index in range(first, first + 5):
            expect_label(row_text(page, index), labels[index])
        hate, harmless, swearing = (row_text(page, first + offset) for offset in range(3))
        expect_blurred(hate)
        expect_readable(swearing)
        assert "offensive" in swearing.evaluate("text => getComputedStyle(text, '::before').content")
        assert harmless.evaluate("text => text.getAttributeNames()") == ["data-testid", "lang", "dir", "data-feedveil"]
        expect(row(page, first + 1).get_by_role("button")).to_have_count(0)
    frames = page.evaluate("frameCounts")
    assert frames["withHate"] > 0
    assert frames["uncovered"] == 0


def test_posts_are_unreadable_until_a_slow_verdict_arrives(browser, relay):
    browser.configure(failClosed=True)
    relay.stall()
    page = open_checking_frames(browser, X_HOME, timeline([f"{HATE[0]}, slowly", f"{HARMLESS[0]}, slowly"]))
    browser.wait_until(lambda: page.evaluate("frameCounts.withHate") > 5)
    expect(row_text(page, 1)).to_have_attribute("data-feedveil-cover", re.compile("blank|blur"))
    relay.start()
    expect_label(row_text(page, 1), "neither")
    assert page.evaluate("frameCounts.uncovered") == 0


def test_a_pending_post_is_blank_keeps_its_place_and_cannot_be_found_or_selected(browser):
    page = browser.open(X_HOME, timeline([HARMLESS[0]]))
    expect_label(row_text(page, 0), "neither")
    before, pending = row_text(page, 0).evaluate(
        """async (element, text) => {
            const look = () => ({
                label: element.dataset.feedveil,
                cover: element.dataset.feedveilCover,
                visible: element.firstElementChild.checkVisibility({visibilityProperty: true}),
                found: (getSelection().removeAllRanges(), find(text)),
                selected: (getSelection().selectAllChildren(document.body), String(getSelection()).includes(text)),
                box: element.getBoundingClientRect().toJSON(),
            });
            element.firstElementChild.textContent = text;
            const before = look();
            // Observers have run by then, and no answer can have come.
            await null;
            return [before, look()];
        }""",
        HARMLESS[1],
    )
    assert before.pop("box") == pending.pop("box")
    assert before == {"label": "neither", "cover": None, "visible": True, "found": True, "selected": True}
    assert pending == {"label": "pending", "cover": "blank", "visible": False, "found": False, "selected": False}
    expect_readable(row_text(page, 0))


def test_the_frame_check_sees_an_uncovered_post(browser):
    browser.configure(hate={"action": "leave"})
    page = open_checking_frames(browser, X_HOME, timeline([HATE[0]]))
    browser.wait_until(lambda: page.evaluate("frameCounts.uncovered"))


def test_the_verdict_follows_the_text(browser):
    page = open_checking_frames(browser, X_HOME, timeline([HARMLESS[0]]))
    text = row_text(page, 0)
    expect_label(text, "neither")
    text.evaluate(SET_TEXT, HATE[0])
    expect_label(text, "hate")
    text.evaluate("(element, text) => { element.textContent = text }", HARMLESS[1])
    expect_label(text, "neither")
    expect_readable(text)
    expect(row(page, 0).get_by_role("button")).to_have_count(0)
    assert page.evaluate("frameCounts.uncovered") == 0


def test_show_more_is_judged_again(browser):
    page = browser.open(X_HOME, timeline(["Some thoughts today."]))
    expect_label(row_text(page, 0), "neither")
    row_text(page, 0).evaluate("(element, rest) => element.append(rest)", f" {HATE[0]}")
    expect_label(row_text(page, 0), "hate")


def test_a_page_that_strips_or_copies_our_marks_is_put_right(browser):
    page = browser.open(X_HOME, timeline([HATE[0]]))
    text = row_text(page, 0)
    expect_label(text, "hate")
    text.evaluate("text => ['data-feedveil', 'data-feedveil-cover', 'inert'].forEach(n => text.removeAttribute(n))")
    expect_blurred(text)
    row(page, 0).evaluate("cell => cell.replaceWith(cell.cloneNode(true))")
    expect(row(page, 0).get_by_role("button", name="Show")).to_have_count(1)
    expect(row(page, 0).locator("[data-feedveil-control]")).to_have_count(1)
    text.evaluate(SET_TEXT, HARMLESS[0])
    expect_readable(text)


def test_a_page_that_keeps_undoing_our_changes_does_not_freeze_or_inflate_the_count(browser):
    page = browser.open(X_HOME, timeline([HATE[0], HARMLESS[0]]))
    expect_label(row_text(page, 0), "hate")
    rounds = row_text(page, 0).evaluate(
        """async (text) => {
            const parent = text.parentElement, original = text.cloneNode(true);
            for (const name of original.getAttributeNames()) {
                if (/feedveil|inert/.test(name)) original.removeAttribute(name);
            }
            let rounds = 0;
            const redraw = () => {
                rounds += 1;
                text.replaceWith(text = original.cloneNode(true));
            };
            const observer = new MutationObserver(redraw);
            observer.observe(parent, {subtree: true, attributeFilter: ["data-feedveil"]});
            redraw();
            for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
            observer.disconnect();
            return rounds;
        }"""
    )
    assert rounds > 10
    expect_label(row_text(page, 0), "hate")
    assert browser.tab_status(page)["counts"] == {"hate": 1, "offensive": 0, "neither": 1, "unchecked": 0}


def test_a_long_scroll_counts_each_post_once_and_keeps_no_old_rows(browser):
    labels, texts = feed(2000)
    page = browser.open(X_HOME, timeline(texts))
    for first in (0, 100, 0, 100):
        page.evaluate("top => scrollTo(0, top)", (first + 4 if first else 0) * ROW_HEIGHT)
        expect_label(row_text(page, first + 13), labels[first + 13])
        expect(page.locator('[data-feedveil="pending"]')).to_have_count(0)
    assert sum(browser.tab_status(page)["counts"].values()) == 28

    page.evaluate(
        """async () => {
            window.rows = [];
            for (let top = 0; top < 2000 * 140; top += 20 * 140) {
                scrollTo(0, top);
                await new Promise(requestAnimationFrame);
                rows.push(...[...document.querySelectorAll("article")].map(row => new WeakRef(row)));
            }
        }"""
    )
    expect_label(row_text(page, 1980), "hate")

    def rows_in_memory():
        page.request_gc()
        return page.evaluate("new Set(rows.map(row => row.deref()).filter(Boolean)).size")

    browser.wait_until(lambda: rows_in_memory() <= 2 * 14)


def test_posts_on_screen_are_judged_first(browser, relay):
    page = browser.open("https://news.ycombinator.com/item?id=1", "<!doctype html><p>Comments")
    page.evaluate(
        """(count) => {
            for (let index = 0; index < count; index++) {
                const comment = Object.assign(document.createElement("div"), {className: "commtext"});
                comment.textContent = `Comment number ${index}.`;
                document.body.append(comment);
            }
            scrollTo(0, document.body.scrollHeight);
        }""",
        400,
    )
    expect(page.locator(JUDGED)).to_have_count(400)
    assert relay.received.index(b"number 399.") < relay.received.index(b"number 100.")
