"""In parent mode a covered post cannot be read, and a post that cannot be checked is covered."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import X_HOME, row, row_text, timeline, ways_to_read
from tests.browser.parent import PIN
from tests.support.posts import HARMLESS, HATE, OFFENSIVE

GERMAN = "Heute scheint die Sonne, und wir gehen am Nachmittag mit den Kindern im Wald spazieren."


@pytest.mark.parametrize("action", ["blur", "mask"])
def test_covered_text_cannot_be_selected_copied_found_or_spoken(locked_browser, action):
    locked_browser.send("parent.unlock", pin=PIN)
    locked_browser.configure(offensive={"action": action})
    locked_browser.send("parent.lock")
    page = locked_browser.open(X_HOME, timeline([HARMLESS[0], HATE[0], OFFENSIVE[0], HARMLESS[1]]))
    for index, label in enumerate(["neither", "hate", "offensive", "neither"]):
        expect(row_text(page, index)).to_have_attribute("data-feedveil", label)

    assert ways_to_read(page, HARMLESS[0]) == {"screen reader", "selecting", "copying", "finding"}
    assert ways_to_read(page, "filthy animals") == set()
    assert ways_to_read(page, "fucking") == set()


@pytest.mark.parametrize("fault", ["stop", "stall"])
def test_posts_stay_covered_while_the_server_does_not_answer(locked_browser, relay, fault):
    getattr(relay, fault)()
    # A text of this test's own, so that no cached verdict applies.
    harmless = f"{HARMLESS[0]}, by the {fault}"
    page = locked_browser.open(X_HOME, timeline([harmless, f"{HATE[1]}, {fault}"]))
    for index in (0, 1):
        expect(row(page, index).get_by_role("button", name="server")).to_be_visible()
        expect(row_text(page, index)).to_be_hidden()
    assert ways_to_read(page, "disgusting") == set()

    relay.start()
    expect(row_text(page, 0)).to_be_visible()
    expect(row_text(page, 1)).to_have_attribute("data-feedveil", "hate")
    expect(row_text(page, 1)).to_be_hidden()


def test_the_parent_chooses_whether_other_languages_are_covered(locked_browser, classifier):
    if classifier.classify([GERMAN])[0]["label"] != "unchecked":
        pytest.skip("this engine does not detect languages")
    page = locked_browser.open(X_HOME, timeline([GERMAN]))
    expect(row_text(page, 0)).to_have_attribute("data-feedveil", "unchecked")
    expect(row_text(page, 0)).to_be_hidden()

    locked_browser.send("parent.unlock", pin=PIN)
    parent = locked_browser.open_extension_page("ui/parent/parent.html")
    parent.get_by_role("switch", name="Cover posts in other languages").uncheck()
    page.bring_to_front()
    expect(row_text(page, 0)).to_be_visible()


def test_the_tab_title_does_not_give_a_covered_post_away(locked_browser):
    page = locked_browser.open(X_HOME, timeline([HATE[0]]))
    expect(row_text(page, 0)).to_have_attribute("data-feedveil", "hate")
    page.evaluate("text => (document.title = `Dev Okafor on X: “${text}” / X`)", HATE[0])
    expect(page).not_to_have_title(re.compile("filthy"))
