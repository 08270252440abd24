"""Reddit's comments and submissions, as Pushshift and Arctic Shift dump them."""

from collections.abc import Iterator

from feedveil_server.files.platforms.cleaning import unescape
from feedveil_server.files.platforms.common import Found, Platform, Skipped, without
from feedveil_server.files.records import Fields

_GONE = ("[deleted]", "[removed]", "[deleted by user]", "[ Removed by Reddit ]")
_READ = ("id", "author", "body", "body_html", "selftext_html")


def _recognises(entry: Fields) -> bool:
    is_comment = "body" in entry and any(key in entry for key in ("subreddit", "created_utc", "link_id"))
    return "text" not in entry and (is_comment or ("title" in entry and "selftext" in entry))


def _read(entry: Fields) -> Iterator[Found | Skipped]:
    keys = ("body",) if "body" in entry else ("title", "selftext")
    parts = [part for key in keys if isinstance(part := entry.get(key), str)]
    kept = [part for part in parts if part and part not in _GONE]
    if not kept and any(parts):
        yield Skipped("deleted or removed posts")
        return
    permalink = entry.get("permalink")
    yield Found(
        unescape("\n\n".join(kept)) if parts else None,
        "reddit",
        entry.get("id"),
        entry.get("author"),
        entry.get("created_utc"),
        f"https://www.reddit.com{permalink}" if str(permalink).startswith("/") else permalink,
        without(entry, *_READ),
    )


PLATFORM = Platform("Reddit dump", _recognises, _read)
