"""Turns a post into the lower-case ASCII that the default model reads, with disguises undone."""

import re
from functools import lru_cache

from feedveil.text.characters import to_ascii
from feedveil.text.lexicon import LONGEST_WORD, Lexicon

MENTION = "@"
_LONGEST_JOINED = 60
_SPACED_LETTERS = re.compile(r"(?<![\w'*])[A-Za-z]([ ._*/-])(?:[A-Za-z0-9]\1)+[A-Za-z](?![\w'*])")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3})(\w[^*\n]{0,200})\1(?![\w*])")
_HANDLE = re.compile(r"(?<![\w*$])@\w+(?:[.@-]\w+)*")
_WORD = re.compile(r"#?[A-Za-z0-9$][A-Za-z0-9$@*]*(?:[!|]{1,2}[A-Za-z0-9$@*]+)*")
_BROKEN_WORD = re.compile(r"(?<![A-Za-z])[A-Za-z]+(?:[._-][A-Za-z]+)+")
_CAMEL_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_QUANTITY = re.compile(r"\$?\d+(?:[a-z]{1,2})?|[a-z]\d+|[^a-z]*")
_LONG_RUN = re.compile(r"(\D)\1{3,}")
# Each mark costs the encoder as much as a word.
_MANY_MARKS = re.compile(r"([^a-z0-9 ]{3})[^a-z0-9 ]+([^a-z0-9 ]{3})")
_MENTIONS = re.compile(r"@(?: @)+")


class Normaliser:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._cached_chunk = lru_cache(maxsize=50_000)(self._chunk)

    def __call__(self, text: str) -> str:
        plain = _EMPHASIS.sub(r"\2", to_ascii(text))
        chunks = _SPACED_LETTERS.sub(self._join_letters, plain).split()
        words = [self._cached_chunk(chunk) if len(chunk) <= _LONGEST_JOINED else self._chunk(chunk) for chunk in chunks]
        return _MENTIONS.sub(MENTION, " ".join(words))

    def _join_letters(self, spaced: re.Match[str]) -> str:
        joined = spaced[0].replace(spaced[1], "").lower()
        if len(joined) > _LONGEST_JOINED:
            return spaced[0]
        return self._lexicon.undisguise(joined) or (len(joined) > 4 and self._lexicon.split(joined)) or spaced[0]

    def _chunk(self, chunk: str) -> str:
        chunk = _BROKEN_WORD.sub(self._mend_broken, _HANDLE.sub(self._handle, chunk))
        return _MANY_MARKS.sub(r"\1\2", _LONG_RUN.sub(r"\1\1\1", _WORD.sub(self._word, chunk).lower()))

    def _handle(self, handle: re.Match[str]) -> str:
        """A user's name says nothing about the post, but `@sshole` is no name."""
        word = "a" + handle[0][1:].lower()
        return word if word in self._lexicon.rude else MENTION

    def _mend_broken(self, broken: re.Match[str]) -> str:
        parts = re.split(r"[._-]", broken[0].lower())
        real_words = all(len(part) > 2 and self._lexicon.is_common(part) for part in parts)
        return "".join(parts) if not real_words and "".join(parts) in self._lexicon.rude else broken[0]

    def _word(self, match: re.Match[str]) -> str:
        word = match[0]
        if len(word) > _LONGEST_JOINED:
            return word
        if word.startswith("#"):
            return "# " + " ".join(self._repair(part.lower()) for part in _CAMEL_PART.findall(word))
        return self._repair(word)

    def _repair(self, written: str) -> str:
        word, lexicon = written.lower(), self._lexicon
        if lexicon.knows(word) or _QUANTITY.fullmatch(word):
            return word
        if len(word) <= 2 * LONGEST_WORD and (plain := lexicon.undisguise(word)):
            return plain
        # An unknown capitalised word is most often a name: it is not taken apart, or mended into a rude word.
        respelled = lexicon.respell(word)
        if written.istitle():
            return respelled if respelled and len(word) > 5 and respelled not in lexicon.rude else word
        return respelled or (len(word) > 5 and lexicon.split(word)) or word
