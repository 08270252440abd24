"""Bluesky's Jetstream, in both of its shapes."""

from collections.abc import Iterator

from feedveil_server.files.platforms.common import Found, Platform, Skipped, without
from feedveil_server.files.records import Fields, dig, first

_POSTS = "app.bsky.feed.post"


def _recognises(entry: Fields) -> bool:
    if "did" in entry and ("commit" in entry or ("kind" in entry and "time_us" in entry)):
        return True
    return entry.get("$type") == "message" and isinstance(entry.get("payload"), dict)


def _read(entry: Fields) -> Iterator[Found | Skipped]:
    commit = first(entry, "commit", "payload")
    record = dig(commit, "record")
    if dig(commit, "collection") != _POSTS:
        yield Skipped("likes, follows and other events")
    elif commit.get("operation") == "delete":
        yield Skipped("deletions")
    else:
        author, key = first(entry, "did", "payload.did"), commit.get("rkey")
        other = without(record, "$type", "text", "createdAt") if isinstance(record, dict) else {}
        yield Found(
            dig(record, "text"),
            "bluesky",
            f"at://{author}/{_POSTS}/{key}",
            author,
            dig(record, "createdAt"),
            f"https://bsky.app/profile/{author}/post/{key}",
            {"operation": commit.get("operation")} | other,
        )


PLATFORM = Platform("Bluesky Jetstream", _recognises, _read)
