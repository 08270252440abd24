"""Finds the column that holds the posts."""

import re
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean

from feedveil import FeedveilError
from feedveil_server.files.records import Fields, dig

_WHOLE_TEXT = ("fulltext", "rawcontent")
_TEXT_WORDS = frozenset({"text", "body", "content", "message", "comment", "tweet", "post", "sentence", "caption"})
_TEXT_NAMES = _TEXT_WORDS | {"texts", "tweets", "posts", "comments", "messages", "tweettext", "commenttext"}
_REPEAT = re.compile(r" \(\d+\)$")
_NUMBER = re.compile(r"[-+]?\d[\d.,]*")
_MAX_NAME_WORDS = 3
_MAX_NESTING = 4
_MAX_LISTED = 12


def words_of(name: str) -> list[str]:
    """`Tweet Text`, `tweet_text` and `tweetText` have the same words."""
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", _REPEAT.sub("", name)).casefold())


def key_of(name: str) -> str:
    return "".join(words_of(name))


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text.strip()) is not None


def text_rank(name: str) -> int | None:
    """How surely a column's name says "the post": 0 is surest, and None is not at all."""
    words = words_of(name[:100])
    key = "".join(words)
    if key in _WHOLE_TEXT:
        return 0
    if key == "text":
        return 1
    if key in _TEXT_NAMES or (len(words) == 2 and _TEXT_WORDS.issuperset(words)):
        return 2
    # `clean_tweet` is a name, but "great tweet" is the first post of a file without a header.
    endings = ("text", "body") if " " in name.strip() else _TEXT_WORDS
    return 3 if 0 < len(words) <= _MAX_NAME_WORDS and words[-1] in endings else None


def names_text(name: str, wanted: str | None) -> bool:
    if wanted is None:
        return text_rank(name) is not None
    return name.strip() == wanted or (key_of(name[:200]) == key_of(wanted) != "")


def unique(names: Iterable[str]) -> list[str]:
    """Numbers the repeats of a name, so that no column hides another."""
    found: dict[str, None] = {}
    repeats: dict[str, int] = {}
    for name in names:
        numbered = name
        while numbered in found:
            repeats[name] = repeats.get(name, 1) + 1
            numbered = f"{name} ({repeats[name]})"
        found[numbered] = None
    return list(found)


def value_of(fields: Fields, column: str) -> object:
    return fields[column] if column in fields else dig(fields, column)


def listed(names: Sequence[str]) -> str:
    shown = ", ".join(repr(name[:40]) for name in names[:_MAX_LISTED])
    return shown if len(names) <= _MAX_LISTED else f"{shown} and {len(names) - _MAX_LISTED:,} more"


def values_by_column(sample: Iterable[Fields]) -> dict[str, list[object]]:
    """Nested values stand under dotted names."""
    columns: dict[str, list[object]] = {}
    for fields in sample:
        for name, value in _leaves(fields):
            columns.setdefault(name, []).append(value)
    return columns


def named_column(columns: Sequence[str], wanted: str, file: str) -> str:
    """The column that the user asked for, whatever its letter case and spacing."""
    if wanted in columns:
        return wanted
    matches = [name for name in columns if names_text(name, wanted)]
    if len(matches) != 1:
        raise FeedveilError(f"{file} has no column called {wanted!r}. It has {listed(matches or columns)}.")
    return matches[0]


def find_text_column(sample: Sequence[Fields], wanted: str | None, file: str) -> str:
    """Goes by name alone. A guess from the contents could score user names or biographies without a word."""
    columns = values_by_column(sample)
    if wanted is not None:
        nested = any(dig(fields, wanted) is not None for fields in sample)
        return wanted if nested else named_column(list(columns), wanted, file)

    wordy = sorted((name for name in columns if _could_be_text(columns[name])), key=lambda n: -_mean_words(columns[n]))
    own = {name for fields in sample for name in fields}
    ranks = {
        name: (not _mean_words(columns[name]), rank if name in own else 4)
        for name in wordy
        if (rank := text_rank(name if name in own else name.rpartition(".")[2])) is not None
    }
    surest = min(ranks.values(), default=None)
    best = [name for name, rank in ranks.items() if rank == surest]
    if len(best) == 1:
        return best[0]
    raise FeedveilError(
        f"Cannot tell which column of {file} holds the posts. Candidates: {listed(best or wordy or list(columns))}. "
        "Choose one with --text-column NAME."
        + ("" if best else " If the file has no header row, add one, or use --format text for one post a line.")
    )


def _leaves(fields: Fields, prefix: str = "", depth: int = 0) -> Iterator[tuple[str, object]]:
    for name, value in fields.items():
        if isinstance(value, dict) and depth < _MAX_NESTING:
            yield from _leaves(value, f"{prefix}{name}.", depth + 1)
        else:
            yield prefix + name, value


def _could_be_text(values: list[object]) -> bool:
    """Rules out a `post` column of ids, or a `comments` column of counts."""
    filled = [value for value in values if value not in (None, "")]
    return not filled or any(isinstance(value, str) and not is_number(value) for value in filled)


def _mean_words(values: list[object]) -> float:
    return fmean(len(value.split()) if isinstance(value, str) else 0 for value in values)
