"""Decides whether the default model can read a post. It knows English, Hinglish and Hindi."""

import re
from typing import NamedTuple

import eldc
import pycld2

from feedveil.text.characters import without_links
from feedveil.text.lexicon import Lexicon
from feedveil.text.normalise import Normaliser

UNDETERMINED = "und"
_TAGS_AND_CONTROLS = re.compile(r"[@#]\w+|[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_DEVANAGARI = re.compile(r"[\u0900-\u097f]")
# From Armenian on: Greek and Cyrillic come earlier, and may be Latin letters in disguise.
_OTHER_SCRIPT = re.compile(r"[\u0531-\u08ff\u0980-\u19ff\u3041-\ud7af]")
_GREEK_OR_CYRILLIC = re.compile(r"[\u0370-\u052f]")
_LETTER_OR_MARK = re.compile(r"[^\W\d_]|[\u0900-\u0963]")
_WORD = re.compile(r"[a-z]+")
_PHRASE_WORD = re.compile(r"[^\s\u0531-\u19ff\u3001-\ud7af]+")
_HINGLISH = re.compile(r"\b(?:hain?|na?hin?|kya|k[aeio]|se|mein|aur|bhi|karo?|mujhe|liye|hoga|raha|bhai|toh)\b")
_FAMILIAR = 0.8
_UNFAMILIAR = 0.45

eldc.init()


class Language(NamedTuple):
    code: str
    readable: bool


class LanguageCheck:
    """Identifiers mistake slang and Hinglish for other languages, so they never see a post of familiar words."""

    def __init__(self, lexicon: Lexicon, normalise: Normaliser) -> None:
        self._lexicon, self._normalise = lexicon, normalise

    def __call__(self, text: str, normalised: str) -> Language:
        words = _WORD.findall(normalised)
        if not text.isascii():
            prose = _prose(text)
            if by_script := self._by_script(prose):
                return by_script
        if (familiar := self._familiar_share(words)) < _FAMILIAR and (code := _identify(_prose(text), familiar)):
            return Language(code, readable=False)
        if not words:
            return Language(UNDETERMINED, readable=True)
        return Language("hi-Latn" if 10 * len(_HINGLISH.findall(normalised)) > len(words) else "en", readable=True)

    def english_phrases(self, text: str) -> list[tuple[int, int]]:
        """Where a post in another language breaks into English, so that foreign words are no way round the filter."""
        runs: list[list[re.Match[str]]] = [[]]
        for word in _PHRASE_WORD.finditer(text):
            if self._familiar_share(_WORD.findall(self._normalise(word[0]))) < 1:
                runs.append([])
            else:
                runs[-1].append(word)
        spans = [(run[0].start(), run[-1].end()) for run in runs if len(run) > 1]
        return [(start, end) for start, end in spans if self._is_english(text[start:end])]

    def _is_english(self, phrase: str) -> bool:
        # Two or three short words are English by chance in many languages: Dutch "hoe is", French "en retard".
        words = _WORD.findall(self._normalise(phrase))
        sure = len(words) > 3 or (len(words) > 1 and min(map(len, words)) > 2)
        return sure and not _GREEK_OR_CYRILLIC.search(phrase) and _seems_english(" ".join(words))

    def _by_script(self, prose: str) -> Language | None:
        letters = len(_LETTER_OR_MARK.findall(prose))
        if 2 * len(_DEVANAGARI.findall(prose)) > letters:
            code = _second_opinion(prose)
            return Language(code, readable=False) if code in ("mr", "ne") else Language("hi", readable=True)
        other = len(_OTHER_SCRIPT.findall(prose))
        if 2 * len(_GREEK_OR_CYRILLIC.findall(prose)) > letters:
            disguised = self._familiar_share(_WORD.findall(self._normalise(prose))) >= _FAMILIAR
            other = 0 if disguised and re.search("[A-Za-z]", prose) else letters
        if other > 1 and 2 * other > letters:
            return Language(_second_opinion(prose) or eldc.detect_mt(prose), readable=False)
        return None

    def _familiar_share(self, words: list[str]) -> float:
        """By letters, since the short words of every language are familiar from English or Hinglish."""
        letters = sum(map(len, words))
        return sum(map(len, filter(self._lexicon.is_common, words))) / letters if letters else 1.0


def _prose(text: str) -> str:
    return _TAGS_AND_CONTROLS.sub(" ", without_links(text))


def _identify(prose: str, familiar: float) -> str | None:
    """ELD seldom mistakes Hinglish. CLD2 often does, but knows more languages, so it hears only the strangest posts."""
    guess = eldc.detect_details(prose)
    code = guess.language if guess.reliable else None
    if code is None and familiar < _UNFAMILIAR:
        code = _second_opinion(prose)
    return None if code in ("en", "hi", UNDETERMINED) else code


def _seems_english(phrase: str) -> bool:
    return bool(eldc.detect_mt(phrase) == "en")


def _second_opinion(prose: str) -> str | None:
    # CLD2 raises an error for unassigned and control characters.
    _, _, ((_, code, _, _), *_) = pycld2.detect("".join(filter(str.isprintable, prose)), isPlainText=True)
    return None if code == "un" or code.startswith("xx") else str(code)
