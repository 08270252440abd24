"""Each way round the lock that the extension's own pages and messages allow."""

import hashlib
import json
import re

from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.pages import X_HOME, row, row_text, timeline
from tests.browser.parent import (
    MINUTE_MS,
    NEWER_VERSION,
    PIN,
    WRONG_PIN,
    in_content_script,
    newer_extension,
    refusal,
    set_up,
    settings,
    shift_clock,
    status,
)
from tests.support.posts import HARMLESS, HATE

NEW_PIN = "905172"
DUMP_STORAGE = """(async () => {
  const dump = {};
  for (const area of ["local", "sync", "session", "managed"]) {
    try { dump[area] = await chrome.storage[area].get(null); } catch {}
  }
  const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  for (const { name } of await indexedDB.databases()) {
    const database = await result(indexedDB.open(name));
    for (const table of database.objectStoreNames) {
      dump[name] = await result(database.transaction(table).objectStore(table).getAll());
    }
    database.close();
  }
  return JSON.stringify(dump);
})()"""


def open_hateful_post(browser):
    page = browser.open(X_HOME, timeline([HATE[0], HARMLESS[0]]))
    expect(row_text(page, 0)).to_have_attribute("data-feedveil", "hate")
    return page


def try_pins(browser, pin, times):
    return [refusal(browser, "parent.unlock", pin=pin) for _ in range(times)]


def test_every_change_is_refused_while_locked_and_allowed_after_the_pin(locked_browser):
    browser, before = locked_browser, settings(locked_browser)
    changes = [
        ("settings.update", {"patch": {"pausedUntil": 2**50}}),
        ("settings.update", {"patch": {"hate": {"action": "leave"}}}),
        ("settings.update", {"patch": {"sites": {"x.com": {"enabled": False}}}}),
        ("settings.update", {"patch": {"trustedAuthors": [{"site": "x.com", "author": "anyone"}]}}),
        ("settings.update", {"patch": {"server": "127.0.0.1:8737"}}),
        ("corrections.set", {"text": HATE[0], "label": "neither"}),
        ("corrections.list", {}),
        ("corrections.clear", {}),
        ("settings.export", {}),
        ("settings.import", {"file": json.dumps(before | {"allSites": True})}),
        ("settings.reset", {}),
    ]
    others = [("audit.start", {"name": "a way round"}), ("parent.setUp", {"pin": NEW_PIN, "patch": {}})]
    assert {refusal(browser, type, **fields) for type, fields in changes + others} == {"locked"}
    assert settings(browser) == before

    browser.send("parent.unlock", pin=PIN)
    assert {refusal(browser, type, **fields) for type, fields in changes} == {None}


def test_a_content_script_cannot_reveal_change_or_try_pins(locked_browser):
    page = open_hateful_post(locked_browser)
    expected = {
        "page.reveal": "locked",
        "page.correct": "locked",
        "page.trust": "locked",
        "settings.update": "forbidden",
        "parent.unlock": "forbidden",
        "parent.recover": "forbidden",
        "parent.turnOff": "forbidden",
        "parent.summary": "forbidden",
    }
    fields = {"pin": PIN, "text": HATE[0], "label": "neither", "author": "anyone", "patch": {}}
    send = "chrome.runtime.sendMessage({}).then((answer) => answer.error?.code)"
    assert {
        type: in_content_script(page, send.format(json.dumps(fields | {"type": type}))) for type in expected
    } == expected


def test_a_greyed_out_control_that_is_enabled_again_saves_nothing(locked_browser):
    before = settings(locked_browser)
    for path, name in [("ui/options.html", "Private messages"), ("ui/parent/parent.html", "other languages")]:
        page = locked_browser.open_extension_page(path)
        switch = page.get_by_role("switch", name=name)
        expect(switch).to_be_disabled()
        page.locator(":disabled").evaluate_all("controls => controls.forEach((control) => (control.disabled = false))")
        switch.click()
        expect(page.get_by_text("Parent mode is locked. Ask a parent")).to_be_visible()
    assert settings(locked_browser) == before


def test_the_pause_shortcut_asks_for_the_pin(locked_browser):
    # A browser without a display takes no shortcuts, so the event is raised directly.
    with locked_browser.context.expect_page() as opened:
        locked_browser.context.service_workers[-1].evaluate("chrome.commands.onCommand.dispatch('toggle-pause')")
    expect(opened.value.get_by_label("PIN")).to_be_visible()
    assert settings(locked_browser)["pausedUntil"] == 0


def test_only_salted_slow_hashes_are_stored_and_content_scripts_reach_none(locked_browser):
    def stored_pin():
        records = json.loads(locked_browser.control.evaluate(DUMP_STORAGE))["feedveil-parent"]
        return next(record["pin"] for record in records if isinstance(record, dict) and "pin" in record)

    first = stored_pin()
    code = locked_browser.send("parent.changePin", pin=PIN, newPin=PIN)["recoveryCode"]
    stored = stored_pin()
    assert stored["salt"] != first["salt"] and stored["iterations"] >= 600_000
    slow_hash = hashlib.pbkdf2_hmac("sha256", PIN.encode(), stored["salt"].encode(), stored["iterations"])
    assert stored["hash"] == slow_hash.hex()

    locked_browser.send("parent.unlock", pin=PIN)
    everything = locked_browser.control.evaluate(DUMP_STORAGE)
    assert not any(secret in everything for secret in (f'"{PIN}"', code, code.replace("-", "")))
    in_page = in_content_script(open_hateful_post(locked_browser), DUMP_STORAGE)
    assert stored["hash"] not in in_page and "parent/" not in in_page
    assert stored["hash"] not in locked_browser.send("settings.export")


def test_showing_a_post_takes_the_pin_in_the_extensions_own_window(locked_browser):
    page = open_hateful_post(locked_browser)
    with locked_browser.context.expect_page() as opened:
        row(page, 0).get_by_role("button", name="Ask a parent").click()
    window = opened.value
    expect(window).to_have_url(f"chrome-extension://{locked_browser.id}/ui/parent/unlock.html")
    expect(page.locator("input[type=password], iframe")).to_have_count(0)

    window.get_by_label("PIN", exact=True).fill(WRONG_PIN)
    window.keyboard.press("Enter")
    expect(window.get_by_text("That is not the PIN")).to_be_visible()
    assert_accessible(window)
    expect(row_text(page, 0)).to_be_hidden()

    window.get_by_label("PIN", exact=True).fill(PIN)
    window.keyboard.press("Enter")
    row(page, 0).get_by_role("button", name=re.compile("Show$")).click()
    expect(row_text(page, 0)).to_be_visible()

    locked_browser.send("parent.lock")
    expect(row_text(page, 0)).to_be_hidden()


def test_it_locks_again_by_itself_and_covers_what_was_shown(locked_browser):
    browser = locked_browser
    browser.send("parent.unlock", pin=PIN)
    page = open_hateful_post(browser)
    row(page, 0).get_by_role("button", name="Show").click()
    expect(row_text(page, 0)).to_be_visible()

    for minutes, locked in [(4, False), (-60, True), (5, True)]:
        shift_clock(browser, minutes)
        assert (refusal(browser, "settings.export") == "locked") == locked
    shift_clock(browser, 0)

    alarm = browser.control.evaluate("chrome.alarms.get('parent/relock')")
    assert alarm["scheduledTime"] == status(browser)["unlockedUntil"]
    browser.control.evaluate("chrome.alarms.create('parent/relock', {when: Date.now()})")
    expect(row_text(page, 0)).to_be_hidden()
    assert status(browser)["locked"]


def test_an_open_lock_cannot_be_taken_over_or_reset_away(locked_browser):
    browser = locked_browser
    browser.send("parent.unlock", pin=PIN)
    assert refusal(browser, "parent.changePin", pin=WRONG_PIN, newPin=NEW_PIN) == "wrong-pin"
    assert refusal(browser, "parent.turnOff") == "wrong-pin"
    assert refusal(browser, "parent.setUp", pin=NEW_PIN, patch={}) == "locked"
    assert refusal(browser, "settings.update", patch={"failClosed": False}) == "managed"
    browser.send("settings.reset")
    assert status(browser)["hasPin"] and settings(browser)["failClosed"]


def test_guesses_sent_at_once_all_count_and_the_wait_doubles(locked_browser):
    browser = locked_browser
    codes = browser.control.evaluate(
        """pin => Promise.all(Array.from({length: 20}, async (_, index) => {
          const type = ["parent.unlock", "parent.turnOff", "parent.changePin"][index % 3];
          return (await chrome.runtime.sendMessage({type, pin, newPin: pin})).error.code;
        }))""",
        WRONG_PIN,
    )
    assert (codes.count("wrong-pin"), codes.count("wait")) == (5, 15)
    first_wait_ends = status(browser)["retryAt"]

    shift_clock(browser, 1)
    assert refusal(browser, "parent.unlock", pin=WRONG_PIN) == "wrong-pin"
    assert status(browser)["retryAt"] >= first_wait_ends + 2 * MINUTE_MS
    assert refusal(browser, "parent.unlock", pin=PIN) == "wait"

    shift_clock(browser, 3)
    browser.send("parent.unlock", pin=PIN)
    assert status(browser)["retryAt"] == 0


def test_a_weak_or_malformed_pin_sets_nothing_up(browser):
    before = settings(browser)
    for pin in ["", "397", "1234", "000000", "abcd", "4819620573914", 481962, None]:
        assert refusal(browser, "parent.setUp", pin=pin, patch={"allSites": True}) == "invalid"
    assert not status(browser)["active"] and settings(browser) == before


def test_the_lock_and_the_wait_outlast_a_restart_and_an_upgrade_and_the_code_works_once(launch_browser, tmp_path):
    browser = launch_browser()
    code = set_up(browser)
    chosen = settings(browser)
    browser.send("parent.unlock", pin=PIN)
    # A day ahead, so that the wait cannot run out during a slow restart.
    shift_clock(browser, 24 * 60)
    assert try_pins(browser, WRONG_PIN, 6) == ["wrong-pin"] * 5 + ["wait"]
    browser.close()

    browser = launch_browser(extension_dir=newer_extension(tmp_path / "newer"))
    assert browser.control.evaluate("chrome.runtime.getManifest().version") == NEWER_VERSION
    assert status(browser)["locked"] and settings(browser) == chosen
    assert refusal(browser, "settings.reset") == "locked"
    assert refusal(browser, "parent.unlock", pin=PIN) == "wait"
    expect(row_text(open_hateful_post(browser), 0)).to_be_hidden()

    assert refusal(browser, "parent.recover", code="AAAA-" * 5, newPin=NEW_PIN) == "wrong-code"
    next_code = browser.send("parent.recover", code=code.lower().replace("-", " "), newPin=NEW_PIN)["recoveryCode"]
    assert next_code != code
    assert refusal(browser, "parent.recover", code=code, newPin=PIN) == "wrong-code"
    assert try_pins(browser, PIN, 1) + try_pins(browser, NEW_PIN, 1) == ["wrong-pin", None]
    assert not [gap for gap in browser.send("parent.summary", weeksAgo=0)["gaps"] if gap["kind"] == "off"]
