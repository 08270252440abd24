import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from feedveil_server.files.labelled import read_labelled
from tests.browser.accessibility import assert_accessible
from tests.browser.controls import expect_action, open_feed, open_options
from tests.browser.pages import X_HOME, expect_label, row_text, timeline
from tests.browser.parent import settings
from tests.support.posts import HARMLESS, HATE, OFFENSIVE

SAVED_SETTINGS = (Path(__file__).parents[1] / "extension" / "settings-v1.json").read_text(encoding="utf-8")


def toast(options):
    return options.locator(".toast")


def import_file(options, text):
    with options.expect_file_chooser() as chooser:
        options.get_by_role("button", name="Import settings").click()
    chooser.value.set_files({"name": "settings.json", "mimeType": "application/json", "buffer": text.encode()})


def downloaded(options, button, path):
    with options.expect_download() as download:
        options.get_by_role("button", name=button).click()
    download.value.save_as(path)
    return path


def test_the_first_run_page_finds_the_server_and_previews_each_sensitivity(browser, relay, classifier):
    relay.stop()
    welcome = browser.open_extension_page("ui/welcome.html")
    expect(welcome.locator("#server")).to_contain_text("feedveil serve")
    relay.start()
    expect(welcome.locator("#server")).to_contain_text("Connected")
    expect(welcome.get_by_role("radio", name="Balanced")).to_be_checked()
    expect(welcome.locator(".samples li")).to_have_count(6)

    samples = welcome.locator(".samples li > p").all_text_contents()
    outcomes = {"hate": "Blurred", "offensive": "Tagged", "neither": "Shown"}
    for preset in ("lenient", "strict"):
        welcome.get_by_role("radio", name=preset).check()
        browser.wait_until(lambda preset=preset: settings(browser)["offensive"]["sensitivity"] == preset)
        labels = [result["label"] for result in classifier.classify(samples, preset=preset)]
        expect(welcome.locator(".samples .pill")).to_contain_text([outcomes[label] for label in labels])
    assert set(labels) == set(outcomes)
    assert_accessible(welcome)


def test_muted_words_and_trusted_authors_reach_open_tabs(browser):
    feed = open_feed(browser)
    options = open_options(browser)
    options.get_by_label("Words to mute").fill("ark, BOOK sale\n<b>x</b>")
    options.get_by_label("Mute for").select_option("For a week")
    options.get_by_role("button", name="Mute", exact=True).click()
    expect_action(feed, 3, "blur")
    expect_action(feed, 2, None)  # It has "park".
    expect(options.get_by_role("list", name="muted words")).to_contain_text("<b>x</b>until")
    options.get_by_role("button", name="Remove BOOK sale").click()
    expect_action(feed, 3, None)

    options.get_by_label("Author to trust").fill("@Dev_Okafor")
    options.get_by_label("The author's site").select_option("Bluesky")
    options.get_by_role("button", name="Trust", exact=True).click()
    expect(options.get_by_label("Author to trust")).to_be_empty()
    options.get_by_label("Author to trust").fill("@Mara_Lindqvist")
    options.get_by_label("The author's site").select_option("X")
    options.get_by_role("button", name="Trust", exact=True).click()
    expect_action(feed, 0, None)
    expect_action(feed, 1, "tag")
    options.get_by_role("button", name="Remove mara_lindqvist on X").click()
    expect_action(feed, 0, "blur")


def test_a_site_has_its_own_action_until_it_is_set_back(browser):
    feed = open_feed(browser)
    options = open_options(browser)
    options.get_by_label("X: separate settings").click()
    action = options.get_by_label("Offensive posts on X: action")
    action.focus()
    action.select_option("Hide")
    expect_action(feed, 1, "hide")
    expect(options.get_by_label("X: separate settings")).to_contain_text("Separate settings")
    expect(action).to_be_focused()
    action.select_option("As elsewhere")
    expect_action(feed, 1, "tag")


def test_a_site_is_added_and_removed_with_its_permission(browser):
    origins = [f"{scheme}://{www}toots.example/*" for scheme in ("https", "http") for www in ("", "www.")]
    browser.grant(*origins)
    options = open_options(browser)
    options.get_by_label("Site to add").fill("not a site")
    options.get_by_role("button", name="Add site").click()
    expect(toast(options)).to_contain_text("must be a site's name")
    options.get_by_label("Site to add").fill("https://www.Toots.example/home")
    options.get_by_role("button", name="Add site").click()
    expect(options.get_by_label("Site to add")).to_be_empty()
    expect_label(browser.open("https://toots.example/", f"<!doctype html><p>{HATE[0]}</p>").locator("p"), "hate")

    options.get_by_role("button", name="Remove toots.example").click()
    permitted = "origins => chrome.permissions.contains({origins})"
    browser.wait_until(lambda: not browser.control.evaluate(permitted, origins))
    assert settings(browser)["sites"] == {}


def test_all_sites_are_switched_on_and_off_in_open_tabs(launch_browser):
    browser = launch_browser()  # Of its own, since Chromium takes the built-in sites back along with this permission.
    browser.grant("http://*/*", "https://*/*")
    post = browser.open("https://any.example/", f"<!doctype html><p>{HATE[0]}</p>").locator("p[data-feedveil]")
    all_sites = open_options(browser).get_by_role("switch", name="All other sites")
    all_sites.click()
    expect_label(post, "hate")
    all_sites.click()
    expect(post).to_have_count(0)


def test_kinds_and_groups_can_be_let_through(browser, classifier):
    if "toxicity" not in classifier.classify([OFFENSIVE[0]])[0]:
        pytest.skip("this engine gives no kinds or targets")
    texts = ["Holy shit, this pizza is fucking amazing", "Women are stupid and inferior, I hate all of them", HATE[0]]
    feed = browser.open(X_HOME, timeline(texts))
    expect_action(feed, 0, "tag")
    expect_action(feed, 1, "blur")
    options = open_options(browser)
    options.get_by_role("switch", name="Swearing").click()
    expect_action(feed, 0, None)
    expect_action(feed, 1, "blur")
    options.get_by_role("switch", name="Gender").click()
    expect_action(feed, 1, None)
    expect_action(feed, 2, "blur")


def test_corrections_are_reviewed_and_exported_for_training(browser, tmp_path):
    awkward = ['=1+1, he said "so"', "@ann नमस्ते 🌷\nsecond line", "'-quoted", "<img src=x>"]
    for text in [*awkward, HATE[0]]:
        browser.send("corrections.set", text=text, label="neither")
    browser.send("corrections.set", text=HARMLESS[0], label="offensive")
    feed = browser.open(X_HOME, timeline([HATE[0], HARMLESS[0]]))
    expect_label(row_text(feed, 0), "neither")
    expect_action(feed, 1, "blur")

    options = open_options(browser)
    expect(options.get_by_role("list", name="corrections")).to_contain_text("<img src=x>")
    expect(options.get_by_text(HARMLESS[0])).to_be_hidden()
    options.get_by_label(f"Label of “{HARMLESS[0]}").select_option("hate")
    expect_label(row_text(feed, 1), "hate")
    options.get_by_role("button", name=f"Remove “{HATE[0][:40]}").click()
    expect_action(feed, 0, "blur")

    path = downloaded(options, "Export as CSV", tmp_path / "corrections.csv")
    assert dict(read_labelled(path)) == {**dict.fromkeys(awkward, "neither"), HARMLESS[0]: "hate"}
    assert "\"'=1+1" in path.read_text(encoding="utf-8")
    assert "\"'@ann" in path.read_text(encoding="utf-8")


def test_settings_survive_import_and_export_and_a_bad_file_changes_nothing(browser, tmp_path):
    saved = json.loads(SAVED_SETTINGS)
    options = open_options(browser)
    import_file(options, "\ufeff" + SAVED_SETTINGS.replace("\n", "\r\n"))
    expect(toast(options)).to_contain_text("Settings imported")
    expect(options.get_by_label("Hate speech: action")).to_have_value("hide")
    expect(options.get_by_role("switch", name="Swearing")).not_to_be_checked()
    assert json.loads(downloaded(options, "Export settings", tmp_path / "out.json").read_bytes()) == saved

    changed = saved | {"replies": "leave"}
    for text, cause in [
        (SAVED_SETTINGS[:200], "damaged"),
        (json.dumps(changed | {"version": 2}), "newer Feedveil"),
        (json.dumps(changed | {"mutedAction": "explode"}), "mutedAction must be one of"),
        (json.dumps(changed | {"server": "http://server.example"}), "must be on this computer"),
        ("[" * 100_000, "damaged"),
        ("{}", "not a settings file"),
        ("", "empty"),
    ]:
        import_file(options, text)
        expect(toast(options)).to_contain_text(cause)
    assert settings(browser) == saved

    browser.send("corrections.set", text=HARMLESS[0], label="neither")
    options.get_by_label("X: separate settings").click()
    expect(options.get_by_role("list", name="corrections")).to_contain_text(HARMLESS[0])
    options.get_by_text("Preview on sample posts").click()
    expect(options.locator(".samples li")).to_have_count(6)
    assert_accessible(options)

    options.once("dialog", lambda dialog: dialog.accept())
    options.get_by_role("button", name="Reset settings").click()
    expect(options.get_by_label("Hate speech: action")).to_have_value("blur")


def test_a_very_long_word_list_works_and_one_past_the_limit_changes_nothing(browser):
    words = [{"word": f"word{number}"} for number in range(19_999)]
    browser.configure(mutedWords=words)
    feed = open_feed(browser)
    options = open_options(browser)
    options.get_by_label("Words to mute").fill("library, weather")
    options.get_by_role("button", name="Mute", exact=True).click()
    expect(toast(options)).to_contain_text("more than 20,000")
    expect(options.get_by_role("list", name="muted words")).not_to_contain_text("library")

    options.get_by_label("Words to mute").fill("weather")
    options.get_by_role("button", name="Mute", exact=True).click()
    expect_action(feed, 2, "blur")
    expect_action(feed, 3, None)
    options.get_by_label("Search muted words").fill("word12345")
    expect(options.get_by_role("list", name="muted words").get_by_role("listitem")).to_have_text(["word12345"])


def test_the_server_address_can_move_only_within_this_computer(browser, relay, server):
    options = open_options(browser)
    options.get_by_label("Address").fill("http://server.example:8737")
    options.get_by_role("button", name="Save address").click()
    expect(toast(options)).to_contain_text("must be on this computer")
    assert settings(browser)["server"] == "http://127.0.0.1:8737"

    relay.stop()
    options.get_by_label("Address").fill(f"localhost:{server.port}")
    options.get_by_role("button", name="Save address").click()
    expect(options.locator("#server")).to_contain_text(f"Connected to the Feedveil server at {server.url}")
    expect(options.get_by_label("Address")).to_have_value(server.url)
