"""Zeeschuimer's captures: each line wraps a site's own object."""

from collections.abc import Iterator

from feedveil_server.files.platforms import x_api
from feedveil_server.files.platforms.cleaning import html_text, unescape
from feedveil_server.files.platforms.common import Found, Platform, Skipped, without
from feedveil_server.files.records import Fields, dig, first

_CAPTION = ("caption.text", "edge_media_to_caption.edges.0.node.text")
_TEXT = {
    "threads": _CAPTION,
    "instagram": _CAPTION,
    "tiktok": ("desc", "text"),
    "tiktok-comments": ("text",),
    "truthsocial": ("content",),
    "gab": ("c", "content"),
    "9gag": ("description",),
    "imgur": ("description",),
}
_HTML_SITES = ("truthsocial", "gab")
_TITLED_SITES = ("9gag", "imgur")
_AUTHOR = ("user.username", "owner.username", "author.uniqueId", "user.unique_id", "account.username")
_TIME = ("taken_at", "taken_at_timestamp", "createTime", "create_time", "created_at")


def _read(entry: Fields) -> Iterator[Found | Skipped]:
    platform = str(entry.get("source_platform")).lower().removeprefix("www.")
    site = platform.partition(".")[0].replace(" ", "")
    data, other = entry.get("data"), without(entry, "data")
    if not isinstance(data, dict):
        yield Found(None, site, other=other)
    elif site in ("x", "twitter"):
        yield _x_post(data, other)
    elif site not in _TEXT:
        yield Skipped(f"posts from {platform[:40]!r}, which need --text-column data.NAME")
    else:
        text = first(data, *_TEXT[site])
        if site in _HTML_SITES:
            text = html_text(text)
        elif site in _TITLED_SITES:
            text = "\n\n".join(part for part in (data.get("title"), text) if part and isinstance(part, str))
        post_id = first(data, "id", "pk", "cid", "i") or entry.get("item_id")
        post = Found(text, site, post_id, first(data, *_AUTHOR), first(data, *_TIME), data.get("url"), other)
        yield post if text else Skipped("posts without text")


def _x_post(data: Fields, other: Fields) -> Found:
    tweet = _unwrapped(data)
    original = _unwrapped(dig(tweet, "legacy.retweeted_status_result.result"))
    paths = ("note_tweet.note_tweet_results.result.text", "legacy.full_text")
    # `id` has been through a JavaScript number, and may have lost digits.
    post_id = first(tweet, "rest_id", "legacy.id_str")
    return Found(
        unescape(first(original, *paths) or first(tweet, *paths) or dig(tweet, "legacy.full_text")),
        "x",
        post_id,
        first(dig(tweet, "core.user_results.result"), "core.screen_name", "legacy.screen_name"),
        dig(tweet, "legacy.created_at"),
        x_api.link(post_id),
        {"repost": original is not None} | other,
    )


def _unwrapped(result: object) -> object:
    """A post with limited visibility stands one level down."""
    return dig(result, "tweet") or result


PLATFORM = Platform("Zeeschuimer", lambda entry: "source_platform" in entry and "data" in entry, _read)
