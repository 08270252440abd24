"""Labelled files, for evaluating and training."""

import logging
import re
import unicodedata
from collections.abc import Mapping, Sequence
from pathlib import Path

from feedveil import FeedveilError
from feedveil_server.files.columns import key_of, listed, named_column, value_of, values_by_column
from feedveil_server.files.posts import read_posts
from feedveil_server.files.records import Post, Reading, ReadOptions
from feedveil_server.files.safe_csv import as_text, unguard

SKIP = "skip"

_SPELLINGS = {
    "hate": "hate hateful hatespeech",
    "offensive": "offensive offensivelanguage offn prfn profane profanity",
    "neither": "neither normal none neutral not notoffensive nonoffensive nottoxic nontoxic notabusive nonabusive",
    # Hate or offensive, without saying which. HASOC's HOF and OLID's OFF both cover hate.
    "flagged": "flagged hof off toxic abusive",
    # Offensive or neither, without saying which.
    "not_hate": "nothate nonhate nohate nothateful nonhateful nothatespeech nonhatespeech nohatespeech",
}
_LABELS = {spelling: label for label, spellings in _SPELLINGS.items() for spelling in spellings.split()}
# The surest names first. HASOC's second task splits its first task's HOF into hate and offensive.
_COLUMN_NAMES = (
    ("label", "labels", "goldlabel", "labelgold", "gold", "truelabel", "inputlabel"),
    ("class", "classification", "annotation", "task2"),
    ("task1", "subtaska", "category"),
)
_MAX_LABEL_VALUES = 20

_log = logging.getLogger(__name__)


def read_labelled(
    path: str | Path,
    text_column: str | None = None,
    label_column: str | None = None,
    label_map: Mapping[str, str] | None = None,
) -> list[tuple[str, str]]:
    """Each text with its label: hate, offensive, neither, flagged (either of the first two) or not_hate.

    `label_map` takes the file's own values to those labels, or to `skip`. A bad row or an unknown label is an error,
    since figures from part of a file would mislead. Rows with no text or no label are left out, with a warning.
    """
    path = Path(path)
    labels = _LABELS | {_spelling(value): _target(label) for value, label in (label_map or {}).items()}
    reading = Reading(ReadOptions(text_column))
    posts = list(read_posts(path, reading))
    if bad := [post for post in posts if post.problem]:
        others = f" So are {len(bad) - 1:,} more, the next on line {bad[1].line:,}." if len(bad) > 1 else ""
        raise FeedveilError(f"Line {bad[0].line:,} of {path.name} is a bad row: {bad[0].problem}.{others}")
    if not posts:
        raise FeedveilError(f"{path.name} has no posts.")

    column = _find_label_column(posts, label_column, path.name)
    # Reading has already taken the guard off a scan's output.
    guarded = reading.is_table and "score_hate" not in posts[0].fields
    examples: list[tuple[str, str]] = []
    unknown: dict[str, int] = {}
    incomplete: list[int] = []
    for post in posts:
        value, text = as_text(value_of(post.fields, column)).strip(), post.text or ""
        label = labels.get(_spelling(value))
        if not text.strip() or not (value or label):
            incomplete.append(post.line)
        elif label is None:
            unknown.setdefault(value, post.line)
        elif label != SKIP:
            examples.append((unguard(text) if guarded else text, label))

    if unknown:
        raise FeedveilError(_unknown_labels(unknown, column, path.name))
    if not examples:
        raise FeedveilError(f"No row of {path.name} has both a text and a label in {column!r}.")
    if incomplete:
        message = "Rows of %s left out for having no text or no label: %d, the first on line %d."
        _log.warning(message, path.name, len(incomplete), incomplete[0])
    return examples


def parse_label_map(text: str) -> dict[str, str]:
    """From `0=hate,1=offensive,2=neither`."""
    pairs = [pair.rpartition("=") for pair in text.split(",") if pair.strip()]
    if not all(equals for _, equals, _ in pairs):
        raise FeedveilError(f"Write --label-map as 0=hate,1=offensive,2=neither, not as {text!r}.")
    return {value.strip(): _target(label) for value, _, label in pairs}


def _spelling(value: object) -> str:
    """`Hate Speech.` and `hate_speech` are one spelling, as are `1` and `1.0`; `-1` is another."""
    text = unicodedata.normalize("NFKC", as_text(value)).strip()
    if re.fullmatch(r"-?\d+(\.\d+)?", text):
        return re.sub(r"\.0+$", "", text)
    return key_of(text) or text


def _target(label: str) -> str:
    target = SKIP if _spelling(label) == SKIP else _LABELS.get(_spelling(label))
    if target is None:
        raise FeedveilError(f"--label-map cannot map to {label!r}. Use {', '.join(_SPELLINGS)} or {SKIP}.")
    return target


def _find_label_column(posts: Sequence[Post], wanted: str | None, file: str) -> str:
    columns = values_by_column(post.fields for post in posts)
    if wanted is not None:
        return named_column(list(columns), wanted, file)
    if "score_hate" in columns or "scores.hate" in columns:
        # In a scan's output, `label` is the model's own verdict.
        columns.pop("label", None)
    for names in _COLUMN_NAMES:
        if matches := [name for name in columns if key_of(name) in names]:
            break
    if len(matches) == 1:
        return matches[0]
    values = {name: set(map(as_text, column)) for name, column in columns.items()}
    candidates = (
        matches
        or [
            name
            for name in columns
            if len(values[name]) <= _MAX_LABEL_VALUES
            and ("label" in key_of(name) or _LABELS.keys() & map(_spelling, values[name]))
        ]
        or sorted(columns, key=lambda name: len(values[name]))
    )
    raise FeedveilError(
        f"Cannot tell which column of {file} holds the labels. Candidates: {listed(candidates)}. "
        "Choose one with --label-column NAME."
    )


def _unknown_labels(unknown: Mapping[str, int], column: str, file: str) -> str:
    values = sorted(unknown)
    example = ",".join(f"{value[:20]}=LABEL" for value in values[:4])
    return (
        f"Cannot tell what {listed(values)} in column {column!r} of {file} stand for "
        f"(first on line {min(unknown.values()):,}): data sets differ. Say so with --label-map '{example}', "
        f"where each LABEL is {', '.join(_SPELLINGS)} or {SKIP}."
    )
