"""The archive that X gives an account's owner. Only its posts are opened, never its private messages."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from feedveil import FeedveilError
from feedveil_server.files.formats import json_entries
from feedveil_server.files.platforms import x_api
from feedveil_server.files.platforms.cleaning import to_time, unescape
from feedveil_server.files.platforms.common import Found, Platform
from feedveil_server.files.records import Fields, Reading, ReadOptions, first
from feedveil_server.files.sources import Source

_POSTS = re.compile(r"tweets?(?:-part(\d+))?\.js", re.IGNORECASE)
_NOTES = re.compile(r"note-tweet(-part\d+)?\.js", re.IGNORECASE)
_ACCOUNT = re.compile(r"account\.js", re.IGNORECASE)
_VARIABLE = re.compile(rb"(?:\xef\xbb\xbf)?\s*window\.YTD\.(\w+)")
_MENTIONS_AND_LINKS = re.compile(r"@\w+|https?://\S+|\W")
_CUT_SHORT = re.compile(r"(…|\.\.\.)\s*(https?://\S+\s*)*$")
_COMPARED = 60


def post_files(sources: Sequence[Source]) -> list[Source]:
    parts = [(int(part[1] or 0), source) for source in sources if (part := _POSTS.fullmatch(source.name))]
    return [source for _, source in sorted(parts, key=lambda part: part[0])]


def holds_posts(source: Source) -> bool:
    """Whether this is an archive's file of posts. Its other files are refused."""
    variable = _VARIABLE.match(source.head)
    if variable and variable[1] not in (b"tweet", b"tweets", b"deleted_tweets", b"community_tweet"):
        raise FeedveilError(f"{source.name} is not the posts of an X archive. Scan its zip, or data/tweets.js.")
    return variable is not None


def platform(neighbours: Sequence[Source]) -> Platform:
    """Long posts are whole only in a file of their own, and the author's name is in another."""
    notes: defaultdict[int, list[str]] = defaultdict(list)
    for note in _entries(neighbours, _NOTES):
        text = unescape(first(note, "noteTweet.core.text", "noteTweet.noteTweetResults.text"))
        if isinstance(text, str) and (written := to_time(first(note, "noteTweet.createdAt"))):
            notes[int(written.timestamp())].append(text)
    author = first(next(_entries(neighbours, _ACCOUNT), None), "account.username")

    def read(entry: Fields) -> Iterator[Found]:
        post = x_api.found(entry["tweet"] if isinstance(entry.get("tweet"), dict) else entry, {}, {})
        post.author = author
        if isinstance(post.text, str) and (written := to_time(post.created_at)):
            post.text = _whole_text(post.text, int(written.timestamp()), notes)
        yield post

    return Platform("X archive", lambda _: True, read)


def _entries(sources: Sequence[Source], name: re.Pattern[str]) -> Iterator[Fields]:
    for source in sources:
        if name.fullmatch(source.name):
            yield from (entry.fields for entry in json_entries.entries(source, Reading(ReadOptions())))


def _whole_text(text: str, second: int, notes: dict[int, list[str]]) -> str:
    """The two files share no id. Time alone will not do either: a thread's posts are all sent in the same second."""
    opening = _letters(text)
    nearby = [note for offset in (0, -1, 1, -2, 2) for note in notes.get(second + offset, ())]
    # A short post may well open with the same words as a long one beside it.
    compared = opening[:_COMPARED] if _CUT_SHORT.search(text[-400:]) or len(opening) > 2 * _COMPARED else None
    matches = [note for note in nearby if compared and _letters(note).startswith(compared)]
    return max(matches, key=lambda note: _letters(note).startswith(opening), default=text)


def _letters(text: str) -> str:
    """Leaves out mentions and links, which the two copies spell differently."""
    return _MENTIONS_AND_LINKS.sub("", text)
