"""Reduces any text to the ASCII that a reader would see in it."""

import html
import re

from anyascii import anyascii

# Transliteration goes by sound (the Cyrillic letter shaped like p is r), but a disguised word is read by shape.
_LOOK_ALIKES = str.maketrans(
    "аАВсСԁеЕёһНіІїјЈкКӏМмоОрРԛѕЅТтуУхХԝьпгиαΑΒβεΕΖΗηιΙκΚΜΝνοΟρΡτΤυΥχΧωγςϲɑɡս¡€",
    "aABcCdeEehHiIijJkKlMmoOpPqsSTtyYxXwbnruaABbeEZHniIkKMNvoOpPtTuYxXwyccaguie",
)
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_EMOJI_NAME = re.compile(r"(:[\w+-]+:)\1*")
# More add nothing to a post, and each costs several words to read.
_EMOJI_IN_A_ROW = 30
_LINK = re.compile(r"(?:https?://|\bwww\.|\bpic\.twitter\.com/)[!-~]*", re.IGNORECASE)
# Python refuses to parse a number of thousands of digits, so only well-formed entities reach `html.unescape`.
_ENTITY = re.compile(r"&#?\w{1,10};")


def without_links(text: str) -> str:
    return _LINK.sub(" ", _ENTITY.sub(lambda entity: html.unescape(entity[0]), text))


def to_ascii(text: str) -> str:
    """Drops links and invisible characters, undoes look-alikes, romanises other scripts and names emoji."""
    return _NOT_ASCII.sub(_transliterate, without_links(text))


def _transliterate(run: re.Match[str]) -> str:
    spelled = _EMOJI_NAME.sub(_spell_emoji, anyascii(run[0].translate(_LOOK_ALIKES)), count=_EMOJI_IN_A_ROW)
    return _EMOJI_NAME.sub(" ", spelled)


def _spell_emoji(name: re.Match[str]) -> str:
    # The colon lets the model tell an emoji from the word for it.
    return f" : {name[1].strip(':').replace('_', ' ').replace('-', ' ')} "
