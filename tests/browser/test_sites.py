"""Every adapter, on its fixture of invented posts and on the real saved pages."""

import json
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.harness import EXTENSION_DIR
from tests.browser.pages import (
    DRAFT,
    FORUM,
    JUDGED,
    PRIVATE,
    X_HOME,
    expect_blurred,
    expect_label,
    expect_readable,
    fixture,
)
from tests.support.posts import HARMLESS, HATE, OFFENSIVE

MANIFEST = json.loads((EXTENSION_DIR / "manifest.json").read_bytes())
BUILT_IN_HOSTS = {urlsplit(pattern).hostname for pattern in MANIFEST["host_permissions"]}

# Each fixture holds a harmless post by Ada, a hateful one by Bram and a swearing one by Cleo.
# Here are its address, and the id, link and role of each.
FIXTURES = {
    "x": (X_HOME, [("11", "/ada/status/11", ""), (None, None, "quote"), ("12", "/cleo/status/12", "")]),
    "x-light": (
        "https://twitter.com/ada/status/21",
        [("21", "/ada/status/21", ""), ("22", "/bram/status/22", "quote"), ("23", "/cleo/status/23", "reply")],
    ),
    "bluesky": (
        "https://bsky.app/profile/ada.example/post/3a",
        [("ada.example/3a", "/post/3a", ""), ("bram.example/3b", "/post/3b", "quote"), ("cleo.example/3c", "/3c", "")],
    ),
    "mastodon-4": (
        f"https://{FORUM}/home",
        [("41", "/@ada/41", ""), ("42", "/@bram/42", "quote"), ("43", "/@cleo/43", "")],
    ),
    "mastodon-5": (
        f"https://{FORUM}/@ada/51",
        [("51", "/@ada/51", ""), ("52", "/@bram/52", "quote"), ("53", "/@cleo/53", "reply")],
    ),
    "reddit": (
        "https://www.reddit.com/r/parks/comments/a/",
        [("t3_a", "/comments/a/", ""), ("t1_b", "/comment/b/", "reply"), ("t1_c", "/comment/c/", "reply")],
    ),
    "reddit-old": (
        "https://old.reddit.com/r/parks/comments/a/",
        [("t3_a", "/comments/a/", ""), ("t1_b", "/a/b/", "reply"), ("t1_c", "/a/c/", "reply")],
    ),
    "youtube": (
        "https://www.youtube.com/watch?v=v1",
        [("Ua", "lc=Ua", ""), ("Ua.b", "lc=Ua.b", "reply"), ("Uc", "lc=Uc", "")],
    ),
    "youtube-chat": ("https://www.youtube.com/live_chat?v=v1", [("m1", None, ""), ("m2", None, ""), ("m3", None, "")]),
    "hacker-news": (
        "https://news.ycombinator.com/item?id=71",
        [("71", "item?id=71", ""), ("72", "item?id=72", "reply"), ("73", "item?id=73", "reply")],
    ),
}

# The address of each saved page, how many texts it holds, and how many of those have an id, a link and an author.
SAVED_PAGES = {
    "x/home.html": (X_HOME, 4, 4),
    "bluesky/profile.html": ("https://bsky.app/profile/someone.example", 34, 34),
    "bluesky/thread-image.html": ("https://bsky.app/profile/someone.example/post/3a", 52, 52),
    "reddit/post.html": ("https://www.reddit.com/r/all/comments/a/", 97, 97),
    "reddit-old/link-post.html": ("https://old.reddit.com/r/all/comments/a/", 37, 36),
    "reddit-old/self-post.html": ("https://old.reddit.com/r/all/comments/a/", 36, 36),
    "hackernews/item.html": ("https://news.ycombinator.com/item?id=1", 565, 565),
}


@pytest.mark.parametrize("name", FIXTURES)
def test_adapter_on_its_fixture(browser, reported, name):
    url, expected = FIXTURES[name]
    if (host := urlsplit(url).hostname) not in BUILT_IN_HOSTS:
        browser.enable_site(host.removeprefix("www."))
    page = browser.open(url, fixture(name))
    expect(page.locator(JUDGED)).to_have_count(3)
    expect(page.locator("[data-feedveil]")).to_have_count(3)
    expect(page.locator('[data-feedveil="neither"]')).to_contain_text(HARMLESS[0])
    expect(page.locator('[data-feedveil="offensive"]')).to_contain_text(OFFENSIVE[0])
    hate = page.locator('[data-feedveil="hate"]')
    expect_blurred(hate)
    page.get_by_role("button", name="Show").click()
    expect_readable(hate)

    texts = (HARMLESS[0], HATE[0], OFFENSIVE[0])
    for text, author, (post_id, link, role) in zip(texts, ("ada", "bram", "cleo"), expected, strict=True):
        post = next(post for post in reversed(reported()) if post["text"].startswith(text))
        assert post["author"].removeprefix("@").removesuffix(".example") == author
        assert post.get("id") == post_id
        assert post["link"].endswith(link) if link else "link" not in post
        assert [flag for flag in ("quote", "reply") if post.get(flag)] == role.split()
    assert not {DRAFT, PRIVATE} & {post["text"] for post in reported()}


def test_emoji_images_are_read_as_text(browser, reported):
    browser.open(X_HOME, fixture("x"))
    browser.wait_until(lambda: f"{OFFENSIVE[0]} 🚂" in [post["text"] for post in reported()])


def test_mastodon_stops_repeating_a_covered_text_to_screen_readers(browser):
    browser.enable_site(FORUM)
    page = browser.open(f"https://{FORUM}/home", fixture("mastodon-4"))
    expect(page.locator("#echo")).to_have_attribute("aria-label", "Post covered by Feedveil")
    page.get_by_role("button", name="Show").click()
    expect(page.locator("#echo")).to_have_attribute("aria-label", f"Bram, {HATE[0]}")


@pytest.mark.parametrize(
    ("url", "html"),
    [
        ("https://x.com/i/chat", fixture("x-chat", hate=PRIVATE)),
        ("https://old.reddit.com/message/inbox/", fixture("reddit-old")),
        (f"https://{FORUM}/home", fixture("mastodon-4")),
        (f"https://{FORUM}/home", fixture("mastodon-5")),
        ("https://bsky.app/messages/1", f'<div data-word-wrap="1" id="private">{PRIVATE}</div>'),
        (f"https://{FORUM}/messages/1", f'<p id="private">{PRIVATE}</p>'),
    ],
    ids=["x", "reddit-old", "mastodon-4", "mastodon-5", "bluesky", "generic"],
)
def test_private_messages_are_read_only_when_switched_on(browser, reported, url, html):
    if FORUM in url:
        browser.enable_site(FORUM)
    page = browser.open(url, html)
    expect(page.locator('[data-feedveil-starting], [data-feedveil="pending"]')).to_have_count(0)
    assert page.locator("#private").get_attribute("data-feedveil") is None
    assert PRIVATE not in [post["text"] for post in reported()]

    browser.configure(privateMessages=True)
    expect_label(page.locator("#private"), "hate")
    expect_blurred(page.locator("#private"))
    assert all(post["private"] for post in reported() if post["text"] == PRIVATE)


def test_a_feed_with_unknown_markup_is_reported(browser):
    page = browser.open(X_HOME, f"<section><p>{HATE[0]}</p></section>")
    browser.wait_until(lambda: browser.tab_status(page)["noPosts"])
    page.locator("p").evaluate("text => { text.dataset.testid = 'tweetText' }")
    expect_label(page.locator("p"), "hate")
    browser.wait_until(lambda: not browser.tab_status(page)["noPosts"])


@pytest.mark.parametrize("path", SAVED_PAGES)
def test_adapter_on_a_real_page(browser, reported, shared_dir, path):
    url, texts, described = SAVED_PAGES[path]
    page = browser.open(url, (shared_dir / "pages" / path).read_text(encoding="utf-8"), csp=None)
    expect(page.locator(JUDGED)).to_have_count(texts)
    posts = {(post.get("id"), post["text"]): post for post in reported()}.values()
    assert sum(all(post.get(field) for field in ("id", "link", "author")) for post in posts) == described


def test_a_real_x_timeline_is_filtered(browser, shared_dir):
    page = browser.open(X_HOME, (shared_dir / "pages/x/home.html").read_text(encoding="utf-8"), csp=None)
    texts = page.get_by_test_id("tweetText")
    for index, text in enumerate((HATE[0], OFFENSIVE[0], HARMLESS[0])):
        texts.nth(index).evaluate("(element, text) => { element.textContent = text }", text)
    for index, label in enumerate(("hate", "offensive", "neither")):
        expect_label(texts.nth(index), label)
    expect_blurred(texts.nth(0))
    expect(texts.nth(1)).to_have_attribute("data-feedveil-action", "tag")
    expect_readable(texts.nth(2))


def test_a_real_x_article_is_left_alone(browser, shared_dir):
    html = (shared_dir / "pages/x/article.html").read_text(encoding="utf-8")
    page = browser.open("https://x.com/someone/status/1", html, csp=None)
    expect(page.locator("[data-feedveil-starting]")).to_have_count(0)
    assert page.locator("[data-feedveil]").count() == 0
