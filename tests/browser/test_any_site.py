"""The generic adapter, on a site that the user has switched on."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import (
    DRAFT,
    FORUM,
    expect_blurred,
    expect_label,
    expect_readable,
    fixture,
    unseen,
    ways_to_read,
)
from tests.support.posts import HARMLESS, HATE

URL = f"https://{FORUM}/"


@pytest.fixture(autouse=True)
def _forum_is_on(browser):
    browser.enable_site(FORUM)


def test_each_block_is_judged_on_its_own_text(browser):
    page = browser.open(URL, fixture("generic"))
    expect_label(page.locator("#harmless"), "neither")
    expect_label(page.locator("#offensive"), "offensive")
    expect_label(page.locator("#hate"), "hate")
    box = page.locator("#hate").bounding_box()
    page.mouse.click(box["x"] + box["width"] * 0.9, box["y"] + 5)
    expect_readable(page.locator("#hate"))


def test_a_phrase_split_by_markup_is_judged_whole(browser, reported):
    browser.open(URL, "<p>go <em>aw</em>ay,\n   you <b>fool</b><br>now<script nonce=fixture>0</script></p>")
    assert {post["text"] for post in browser.wait_until(reported)} == {"go away, you fool\nnow"}


def test_editors_are_never_read_or_altered(browser, reported):
    page = browser.open(URL, fixture("generic"))
    expect_label(page.locator("#hate"), "hate")
    page.locator("#draft").click()
    page.keyboard.type(" and more")
    page.locator("#offensive").evaluate("text => { text.contentEditable = true }")
    expect(page.locator("[contenteditable] [data-feedveil], [contenteditable][data-feedveil]")).to_have_count(0)
    assert page.locator("#draft").evaluate("draft => draft.outerHTML") == f'<p id="draft">{DRAFT} and more</p>'
    assert not any(DRAFT in post["text"] for post in reported())


@pytest.mark.parametrize("tag", ["div", "body"])
def test_text_that_shares_its_element_is_unreadable_and_the_rest_still_works(browser, tag):
    html = f"<{tag} id=shared><p>{HARMLESS[0]}</p><b>{HATE[0]}</b><br><label><textarea></textarea></label></{tag}>"
    page = browser.open(URL, html)
    expect_label(page.locator("#shared"), "hate")
    page.locator("#shared").evaluate(
        "(shared, text) => shared.appendChild(document.createElement('h2')).append(text)", HATE[1]
    )
    expect(page.get_by_role("button", name="Show")).to_have_count(2)
    assert ways_to_read(page, "filthy animals") == set()
    assert ways_to_read(page, HARMLESS[0]) == {"screen reader", "selecting", "copying", "finding"}
    page.locator("textarea").click()
    page.keyboard.type("A reply")
    expect(page.locator("textarea")).to_have_value("A reply")

    expect(page.locator("b")).to_be_hidden()
    page.get_by_role("button", name="Show").first.click()
    expect(page.locator("b")).to_be_visible()
    expect(page.locator("[data-feedveil-spared]")).to_have_count(0)


def test_nested_shadow_roots_are_covered_even_when_attached_late(browser, relay):
    page = browser.open(URL, f"<p>{HARMLESS[0]}</p><comment-list></comment-list>")
    expect_label(page.locator("p"), "neither")
    # A verdict can arrive within the frame, and would swap the blank for a blur.
    relay.stall()
    visibility_in_first_frame = page.evaluate(
        """async (text) => {
            const comment = Object.assign(document.createElement("p"), {id: "deep", textContent: text});
            customElements.define("comment-list", class extends HTMLElement {
                connectedCallback() {
                    const item = document.createElement("div");
                    item.attachShadow({mode: "open"}).append(comment);
                    this.attachShadow({mode: "open"}).append(item);
                    this.shadowRoot.adoptedStyleSheets = [new CSSStyleSheet()];
                }
            });
            await new Promise(requestAnimationFrame);
            return getComputedStyle(comment).visibility;
        }""",
        unseen(HATE[0]),
    )
    assert visibility_in_first_frame == "hidden"
    relay.start()
    expect_label(page.locator("#deep"), "hate")
    page.locator("#deep").evaluate("(comment, text) => { comment.firstChild.data = text }", HARMLESS[1])
    expect_readable(page.locator("#deep"))


def test_frames_added_later_follow_the_top_page(browser):
    browser.enable_site("comments.example")
    browser.serve("https://comments.example/embed", f"<p>{HATE[0]}</p>")
    page = browser.open(URL, f"<h1>{HARMLESS[0]}</h1>", csp=None)
    page.evaluate(
        """(text) => {
            const frame = (properties) => Object.assign(document.createElement("iframe"), properties);
            document.body.append(frame({src: "https://comments.example/embed"}), frame({srcdoc: `<p>${text}</p>`}));
        }""",
        HATE[1],
    )
    texts = [page.locator("iframe").nth(index).content_frame.locator("p") for index in range(2)]
    for text in texts:
        expect_label(text, "hate")
        expect_blurred(text)
    browser.configure(sites={FORUM: {"enabled": False}})
    for text in texts:
        expect_readable(text)
