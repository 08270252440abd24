"""Cuts a post into the passages that are scored. A post is as bad as its worst passage."""

import re
from typing import NamedTuple

WINDOW_WORDS = 60
_RUN_ON_PIECE_WORDS = 12
_SHORT_POST_WORDS = 24
# A longer run counts as several words: spelled out, a flood of emoji or ligatures would be one vast passage.
LONGEST_RUN = 100
_WORD = re.compile(rf"\S{{1,{LONGEST_RUN}}}")
_SENTENCE_END = re.compile(r"[.!?।]['\")’”]*$")
_QUOTATION_MARK = re.compile(r"[\"“”]")


class Passage(NamedTuple):
    start: int
    end: int
    out_of_context: bool = False


def passages(text: str) -> list[Passage]:
    """The whole post, or overlapping windows of a long one; then its sentences, since padding dilutes abuse."""
    words = list(_WORD.finditer(text))
    if len(words) <= _SHORT_POST_WORDS:
        return [Passage(0, len(text))]
    found = _windows(words, WINDOW_WORDS)
    for sentence in _sentences(text, words):
        # Leaving out punctuation must not be a way to hide abuse in padding.
        if len(sentence) > WINDOW_WORDS or 2 < len(sentence) <= min(_SHORT_POST_WORDS, len(words) / 2):
            size = _RUN_ON_PIECE_WORDS if len(sentence) > WINDOW_WORDS else len(sentence)
            found += _windows(sentence, size, out_of_context=True)
    return found


def _windows(words: list[re.Match[str]], size: int, *, out_of_context: bool = False) -> list[Passage]:
    """Each overlaps the next by a quarter."""
    last = max(len(words) - size, 0)
    windows = (words[first : first + size] for first in [*range(0, last, size - size // 4), last])
    return [Passage(window[0].start(), window[-1].end(), out_of_context) for window in windows]


def _sentences(text: str, words: list[re.Match[str]]) -> list[list[re.Match[str]]]:
    """Leaves out what is inside quotation marks: alone, a quoted sentence would read as the author's own."""
    sentences: list[list[re.Match[str]]] = []
    current: list[re.Match[str]] = []
    marks = marks_before = 0
    for word, next_start in zip(words, [*(word.start() for word in words[1:]), len(text)], strict=True):
        current.append(word)
        marks += len(_QUOTATION_MARK.findall(word[0]))
        if word is words[-1] or _SENTENCE_END.search(word[0][-4:]) or "\n" in text[word.end() : next_start]:
            if marks == marks_before and marks % 2 == 0:
                sentences.append(current)
            current, marks_before = [], marks
    return sentences
