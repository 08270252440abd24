"""Posts from X's API, v2 and v1.1, as twarc saves them: a whole response or one post to a line."""

from collections.abc import Iterator, Mapping
from typing import Any

from feedveil_server.files.platforms.cleaning import unescape
from feedveil_server.files.platforms.common import Found, Platform, Skipped, without
from feedveil_server.files.records import Fields, dig, first

# `id` and `text` alone could be anyone's file.
_ONLY_X_HAS = ("edit_history_tweet_ids", "note_tweet", "referenced_tweets", "public_metrics", "id_str", "__twarc")
_TEXT = ("note_tweet.text", "extended_tweet.full_text", "full_text", "text")
_READ = ("id", "id_str", "created_at", "author", "user", "note_tweet", "extended_tweet", "full_text", "text", "__twarc")


def link(post_id: object) -> str | None:
    return None if post_id is None else f"https://x.com/i/status/{post_id}"


def found(tweet: Fields, users: Mapping[str, Fields], tweets: Mapping[str, Fields]) -> Found:
    """A repost's own text is cut short, so it takes the original's, which is also what a timeline shows."""
    reposted = [item for item in _objects(tweet.get("referenced_tweets")) if item.get("type") == "retweeted"]
    original = tweets.get(str(reposted[0].get("id")), reposted[0]) if reposted else tweet.get("retweeted_status")
    text = first(original, *_TEXT) or first(tweet, *_TEXT) or tweet.get("full_text", tweet.get("text"))
    post_id = first(tweet, "id_str", "id")
    author = first(tweet, "author.username", "user.screen_name") or dig(
        users.get(str(tweet.get("author_id"))), "username"
    )
    other = {"repost": original is not None or str(text).startswith("RT @")} | without(tweet, *_READ)
    return Found(unescape(text), "x", post_id, author, tweet.get("created_at"), link(post_id), other)


def _objects(value: Any) -> list[Fields]:
    return [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, dict)]


def _recognises(entry: Fields) -> bool:
    if first(entry, *_TEXT) is None:
        return any("id" in tweet and "text" in tweet for tweet in _objects(entry.get("data")))
    return any(key in entry for key in _ONLY_X_HAS) or ("author_id" in entry and "conversation_id" in entry)


def _read(entry: Fields) -> Iterator[Found | Skipped]:
    if (
        "id" in entry
        or "id_str" in entry
        or not any(key in entry for key in ("data", "errors", "meta", "delete", "limit"))
    ):
        yield found(entry, {}, {})
    elif tweets := _objects(entry.get("data")):
        users, quoted = (
            {str(item.get("id")): item for item in _objects(dig(entry, f"includes.{kind}"))}
            for kind in ("users", "tweets")
        )
        yield from (found(tweet, users, quoted) for tweet in tweets)
    else:
        yield Skipped("responses and notices without posts")


PLATFORM = Platform("X API or twarc", _recognises, _read)
