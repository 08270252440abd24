"""Each action, and what the user can do to a post."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import (
    X_HOME,
    choose,
    expect_blurred,
    expect_label,
    expect_readable,
    fixture,
    row,
    row_text,
    timeline,
)
from tests.support.posts import HARMLESS, HATE, OFFENSIVE

BOXES = (
    "() => [...document.querySelectorAll('article, [data-testid]')].map(part => part.getBoundingClientRect().toJSON())"
)
HIGHLIGHTED = """(name) => [...CSS.highlights.get(name) ?? []].map(
    range => range.startContainer.data.slice(range.startOffset, range.endOffset))"""


@pytest.fixture
def page(browser):
    page = browser.open(X_HOME, timeline([HATE[0], OFFENSIVE[0], HARMLESS[0]]))
    expect_label(row_text(page, 0), "hate")
    return page


def spoken(page):
    """All that the browser offers to a screen reader."""
    nodes = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    return "\n".join(node.get("name", {}).get("value", "") for node in nodes if not node["ignored"])


def selected(page):
    page.keyboard.press("ControlOrMeta+a")
    return page.evaluate("getSelection().toString()")


def click_on(page, element):
    box = element.bounding_box()
    page.mouse.click(box["x"] + box["width"] * 0.9, box["y"] + 5)


@pytest.mark.parametrize("how", ["button", "text", "Enter", "Space"])
def test_revealing_neither_opens_the_post_nor_moves_anything(page, how):
    before = page.evaluate(BOXES)
    show = row(page, 0).get_by_role("button", name="Possible hate speech Show")
    if how == "button":
        show.click()
    elif how == "text":
        click_on(page, row_text(page, 0))
    else:
        row(page, 0).locator(".permalink").focus()
        page.keyboard.press("Tab")
        expect(show).to_be_focused()
        page.keyboard.press(how)
        expect(page.get_by_role("button", name="Feedveil options")).to_be_focused()
    expect_readable(row_text(page, 0))
    assert page.evaluate(BOXES) == before
    assert page.evaluate("opened") == []

    click_on(page, row_text(page, 0))
    assert page.evaluate("opened") == ["0"]


def test_a_reveal_belongs_to_the_post_and_not_to_its_element(browser):
    page = browser.open(X_HOME, timeline([HATE[index % 3] for index in range(40)]))
    row(page, 0).get_by_role("button", name="Show").click()
    expect_readable(row_text(page, 0))
    page.evaluate("scrollTo(0, 14 * 140)")
    expect_label(row_text(page, 14), "hate")
    expect_blurred(row_text(page, 14))
    page.evaluate("scrollTo(0, 0)")
    expect_readable(row_text(page, 0))
    choose(page, row(page, 0), "Cover again")
    expect_blurred(row_text(page, 0))


def test_the_page_cannot_press_our_buttons(page):
    row(page, 0).get_by_role("button", name="Show").evaluate("button => button.click()")
    choose(page, row(page, 2), "Should be hidden")
    expect_blurred(row_text(page, 2))
    expect_blurred(row_text(page, 0))


def test_a_covered_post_is_hidden_from_screen_readers_selection_and_search(page):
    assert "Possible hate speech" in spoken(page)
    assert HARMLESS[0] in spoken(page)
    assert HATE[0] not in spoken(page)
    assert not page.evaluate("text => find(text)", HATE[0])
    assert page.evaluate("text => find(text)", HARMLESS[0])
    assert HARMLESS[0] in selected(page)
    assert HATE[0] not in selected(page)


def test_a_label_that_repeats_a_covered_text_is_silenced(browser):
    page = browser.open(X_HOME, fixture("x", offensive=HATE[1]))
    expect_label(page.locator("#text"), "hate")
    assert HATE[1] not in spoken(page)
    page.locator("#labelled").get_by_role("button", name="Show").click()
    expect(page.locator("#labelled")).to_have_attribute("aria-labelledby", "name text")


def test_a_quote_and_its_picture_are_covered_apart_from_the_post_around_them(browser):
    page = browser.open(X_HOME, fixture("x"))
    expect_label(page.locator("#quoted"), "hate")
    expect_blurred(page.locator("#quoted-photo"))
    expect_readable(page.locator("#own-photo"))
    expect_readable(page.get_by_text(HARMLESS[0]))

    page.locator("#quoted-photo").evaluate(
        """photo => {
            const late = Object.assign(document.createElement("div"), {id: "late-video", textContent: "A video"});
            late.dataset.testid = "videoPlayer";
            photo.after(late);
        }"""
    )
    expect_blurred(page.locator("#late-video"))
    click_on(page, page.locator("#quoted-photo"))
    expect_readable(page.locator("#quoted-photo"))


def test_annotate_says_why_and_highlights_words_without_touching_the_sites_nodes(browser, page):
    text = row_text(page, 1)
    before = text.inner_html()
    browser.configure(offensive={"action": "annotate"})
    words = browser.wait_until(lambda: page.evaluate(HIGHLIGHTED, "feedveil-word"))
    assert {"fucking", "shit"} & set(words)
    assert "train" not in words
    assert "% likely" in text.evaluate("text => getComputedStyle(text, '::before').content")
    assert text.inner_html() == before

    browser.configure(offensive={"action": "leave"})
    browser.wait_until(lambda: not page.evaluate(HIGHLIGHTED, "feedveil-word"))


def test_mask_covers_only_the_driving_words(browser):
    browser.configure(offensive={"action": "mask"})
    page = browser.open(X_HOME, timeline([f"  🚂🚂   {OFFENSIVE[0]}"]))
    words = browser.wait_until(lambda: page.evaluate(HIGHLIGHTED, "feedveil-mask"))
    swearing = {"fucking", "shit"} & set(words)
    assert swearing
    assert "train" not in words
    expect(row_text(page, 0)).to_have_css("filter", "none")
    assert "train is late" in spoken(page)
    for word in swearing:
        assert word not in spoken(page) + selected(page)
        assert not page.evaluate("word => find(word)", word)

    choose(page, row(page, 0), "Show this post")
    browser.wait_until(lambda: not page.evaluate(HIGHLIGHTED, "feedveil-mask"))


def test_changes_apply_to_an_open_tab(browser, page):
    browser.configure(hate={"action": "hide"}, offensive={"action": "blur"})
    expect(row(page, 0).locator("article")).to_be_hidden()
    expect_blurred(row_text(page, 1))
    browser.configure(hate={"action": "leave"})
    expect_readable(row_text(page, 0))


def test_switching_a_site_off_leaves_no_trace(browser):
    browser.configure(sites={"x.com": {"enabled": False}}, offensive={"action": "blur"})
    page = browser.open(X_HOME, fixture("x"))
    expect(page.locator("html[data-feedveil-starting]")).to_have_count(0)
    untouched = page.content()
    browser.configure(sites={"x.com": {"enabled": True}})
    expect_label(page.locator("#text"), "offensive")
    browser.configure(sites={"x.com": {"enabled": False}})
    browser.wait_until(lambda: page.content() == untouched)


def test_corrections_are_remembered_and_can_be_undone(browser, page):
    choose(page, row(page, 0), "Not offensive")
    expect_readable(row_text(page, 0))
    choose(page, row(page, 2), "Should be hidden")
    expect_blurred(row_text(page, 2))
    assert page.evaluate("opened") == []

    page.reload()
    expect_label(row_text(page, 0), "neither")
    choose(page, row(page, 0), "Undo my correction")
    expect_label(row_text(page, 0), "hate")


def test_a_harmless_post_can_be_corrected_by_keyboard(page):
    row(page, 2).locator(".permalink").focus()
    for key in ("Tab", "Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect_blurred(row_text(page, 2))


def test_the_menu_follows_the_pointer_again_after_escape(page):
    row(page, 1).hover()
    page.get_by_role("button", name="Feedveil options").click()
    page.keyboard.press("Escape")
    choose(page, row(page, 2), "Should be hidden")
    expect_blurred(row_text(page, 2))
    expect_readable(row_text(page, 1))


def test_a_trusted_author_is_left_alone(page):
    choose(page, row(page, 0), "Trust author")
    expect_readable(row_text(page, 0))


def test_a_muted_word_matches_whole_words_only(browser):
    browser.configure(mutedWords=[{"word": "art"}])
    page = browser.open(X_HOME, timeline(["The art fair opens today", "The garden party starts today"]))
    expect(row(page, 0).get_by_role("button", name="muted word")).to_be_visible()
    expect_label(row_text(page, 1), "neither")
    expect_readable(row_text(page, 1))


def test_replies_can_be_spared_while_the_opened_post_is_not(browser):
    browser.configure(replies="leave")
    page = browser.open("https://x.com/mara_lindqvist/status/1000", timeline(HATE[:2]))
    expect_label(row_text(page, 1), "hate")
    expect_readable(row_text(page, 1))
    expect_blurred(row_text(page, 0))


def test_hiding_a_comment_keeps_its_replies(browser):
    page = browser.open("https://www.reddit.com/r/parks/comments/a/", fixture("reddit"))
    expect(page.get_by_role("button", name="Show")).to_be_visible()
    browser.configure(hate={"action": "hide"})
    expect(page.locator("#parent")).to_be_hidden()
    expect_readable(page.locator("#reply"))


def test_in_parent_mode_the_tabs_title_does_not_repeat_a_covered_post(locked_browser):
    page = locked_browser.open(X_HOME, timeline([f"@ada {HATE[0]}"]))
    expect_label(row_text(page, 0), "hate")
    title = f'Mara on X: "{HATE[0]}" / X'
    page.evaluate("title => { document.title = title }", title)
    expect(page).to_have_title("Post covered by Feedveil")
    row(page, 0).evaluate("cell => cell.remove()")
    expect(page).to_have_title(title)
