"""The dashboard and the report file, in a real browser."""

import re

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from feedveil_server.audits.importing import import_scan
from feedveil_server.audits.store import Store
from feedveil_server.cli import main
from tests.browser.accessibility import assert_accessible
from tests.server.audits import Client, new_code, seen
from tests.support.posts import HARMLESS, HATE, OFFENSIVE

MARKUP = '</template></table><script>document.title = "ran"</script><img src="x"> {{ 1 + 1 }} Ünïcode'
TEXTS = [*HATE[:2], *OFFENSIVE[:3], *[f"{HARMLESS[number % 4]} {number}" for number in range(34)], MARKUP]


@pytest.fixture
def client(server):
    return Client(server)


@pytest.fixture
def visit(browser, server):
    """Opens an audit's dashboard, and fails the test if a page has a script error or breaks its own policy."""
    problems = []

    def open_audit(audit_id):
        page = browser.context.new_page()
        page.on("pageerror", problems.append)
        page.on("console", lambda message: message.type == "error" and problems.append(message.text))
        page.goto(f"{server.url}/dashboard/sign-in?code={new_code(server)}&audit={audit_id}")
        return page

    yield open_audit
    browser.context.clear_cookies()
    assert not problems


def save_report(page, folder):
    page.get_by_text("Export", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("link", name="one HTML file").click()
    download.value.save_as(folder / "report.html")
    page.goto((folder / "report.html").as_uri())


@pytest.mark.parametrize("kind", ["served", "file"])
def test_rates_search_and_thresholds(client, visit, tmp_path, classifier, kind):
    page = visit(client.start(TEXTS, keep_text=True))
    requested = []
    if kind == "file":
        save_report(page, tmp_path)
        page.on("request", lambda request: requested.append(request.url))
        page.reload()
    rows = page.locator("#rows tr")
    results = classifier.classify(TEXTS)
    flagged = sum(result["label"] in ("hate", "offensive") for result in results)
    expect(page.locator("[data-tile=posts] strong")).to_have_text("40")
    expect(page.locator("[data-tile=hate]")).to_contain_text("2 posts, 1.4%–")
    expect(rows).to_have_count(flagged)
    expect(rows.first.locator("mark").first).to_be_visible()

    page.get_by_label("Show").select_option("all")
    page.get_by_role("button", name="Show more").click()
    expect(rows).to_have_count(40)
    page.get_by_label("Search").fill("üNÏcode script")
    expect(rows.locator(".post")).to_have_text([MARKUP])
    assert page.title() != "ran"

    page.get_by_label("Search").fill("")
    page.get_by_label("Show").select_option("hate")
    for step in (3, 100):
        page.locator("#hate").fill(str(step))
        count = sum(result["scores"]["hate"] >= step / 100 for result in results if result["label"] != "unchecked")
        expect(page.locator("[data-flags=hate] b")).to_have_text(re.compile(f"^{count} of "))
        expect(rows).to_have_count(min(count, 25))
    page.get_by_role("button", name="Back to the recorded labels").click()
    expect(rows).to_have_count(2)
    assert all(url.startswith(("file:", "data:")) for url in requested)


def test_a_scan_without_driving_words_gets_them_as_it_is_browsed(server, visit, tmp_path, engine):
    (tmp_path / "posts.txt").write_text(f"{OFFENSIVE[0]}\n{HARMLESS[0]}\n")
    scanning = ["scan", str(tmp_path / "posts.txt"), "--output", str(tmp_path / "scored.csv"), "--engine", engine]
    assert CliRunner().invoke(main, scanning).exit_code == 0
    (server.home / "audits").mkdir(mode=0o700, exist_ok=True)
    page = visit(import_scan(Store(server.home / "audits"), tmp_path / "scored.csv", "Scanned", keep_authors=False))
    expect(page.locator("#rows mark").first).to_be_visible()
    expect(page.locator("#rows .post")).to_have_text([OFFENSIVE[0]])


def test_two_audits_side_by_side(client, visit):
    first = client.start([HATE[0], HARMLESS[0], HARMLESS[1]], keep_text=True)
    second = client.start([HATE[0], HARMLESS[0], OFFENSIVE[0]], keep_text=True)
    page = visit(first)
    page.get_by_label("Audit to compare with").select_option(second)
    page.get_by_role("button", name="Compare").click()
    expect(page.locator("[data-tile=flagged] strong")).to_have_text(["33.3%", "66.7%"])
    expect(page.locator("#comparison")).to_contain_text("agree on 66.7% of the 3 posts")
    page.get_by_label("Show").select_option("differing")
    page.get_by_label("Audit", exact=True).select_option("1")
    expect(page.locator("#rows .post")).to_have_text([OFFENSIVE[0]])
    assert_accessible(page)


def test_reviewing_by_keyboard_gives_precision_and_prevalence(client, visit):
    keys = {HATE[0]: "1", HATE[1]: "3", OFFENSIVE[0]: "2", HARMLESS[0]: "3"}
    audit_id = client.start(keys, keep_text=True)
    page = visit(audit_id)
    page.get_by_role("link", name="Label posts").click()
    for done in range(len(keys)):
        expect(page.get_by_text(f"{done} labelled")).to_be_visible()
        page.wait_for_load_state()
        page.keyboard.press(keys[page.locator("blockquote").inner_text()])
    expect(page.locator("[data-class=hate] b")).to_have_text(["50.0%", "50.0%", "25.0%"])

    page.get_by_role("link", name="Change the last label").click()
    page.get_by_role("button", name="Unsure").click()
    expect(page.get_by_text("1 unsure")).to_be_visible()
    assert [row["review"] for row in client.rows(audit_id)].count("unsure") == 1
    assert_accessible(page)


def test_an_audit_with_nothing_scored_opens_stops_and_is_deleted(client, visit):
    audit_id = client.start(name="<b>Empty</b>")
    page = visit(audit_id)
    expect(page.get_by_text("No posts match.")).to_be_visible()
    client.send(audit_id, [seen(0, None, link="javascript:alert(1)")])
    page.reload()
    page.get_by_label("Show").select_option("unscored")
    expect(page.locator("#rows .chip")).to_have_text("failed")
    expect(page.locator("#rows a")).to_have_count(0)

    page.get_by_role("link", name="Audits").click()
    row = page.get_by_role("row", name="<b>Empty</b>")
    row.get_by_role("button", name="Stop").click()
    expect(row).not_to_contain_text("Recording")
    row.get_by_role("link", name="Delete").click()
    page.get_by_role("button", name="Delete for good").click()
    expect(page.get_by_role("heading", name="Audits")).to_be_visible()
    assert audit_id not in client.audits()


def test_the_front_page_checks_a_text_and_leads_to_signing_in(browser, server):
    page = browser.open(server.url)
    page.get_by_label("Try a text").fill(HATE[0])
    page.get_by_role("button", name="Check").click()
    expect(page.locator("#label")).to_have_text("hate")
    assert_accessible(page)

    page.get_by_role("link", name="Audits").click()
    for code, outcome in [("wrong", "That code is wrong"), (new_code(server), "Start one from")]:
        page.get_by_label("enter the code").fill(code)
        page.get_by_role("button", name="Sign in").click()
        expect(page.get_by_text(outcome)).to_be_visible()
    browser.context.clear_cookies()
