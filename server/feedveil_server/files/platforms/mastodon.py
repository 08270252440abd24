"""The `outbox.json` of a Mastodon archive."""

from collections.abc import Iterator

from feedveil_server.files.platforms.cleaning import html_text
from feedveil_server.files.platforms.common import Found, Platform, Skipped, without
from feedveil_server.files.records import Fields, first

OUTBOX = "outbox.json"

_READ = ("id", "url", "published", "attributedTo", "content", "contentMap", "summary")


def _read(entry: Fields) -> Iterator[Found | Skipped]:
    note = entry.get("object")
    if entry.get("type") != "Create":
        yield Skipped("boosts" if entry.get("type") == "Announce" else "other activities")
    elif not isinstance(note, dict):
        yield Found(None, "mastodon", entry.get("id"))
    elif _is_private_message(entry, note):
        yield Skipped("private messages")
    else:
        yield Found(
            html_text(note.get("content")),
            "mastodon",
            first(note, "id") or entry.get("id"),
            first(note, "attributedTo") or entry.get("actor"),
            first(note, "published") or entry.get("published"),
            note.get("url"),
            {"content_warning": note.get("summary")} | without(note, *_READ),
        )


def _is_private_message(activity: Fields, note: Fields) -> bool:
    """Addressed to named people alone, or to nobody."""
    lists = [part[key] for part in (activity, note) for key in ("to", "cc") if part.get(key) is not None]
    addressees = [str(name) for names in lists for name in (names if isinstance(names, list) else [names])]
    return bool(lists) and not any(name.endswith(("#Public", "as:Public", "/followers")) for name in addressees)


PLATFORM = Platform(
    "Mastodon outbox", lambda entry: entry.get("type") in ("Create", "Announce") and "object" in entry, _read
)
