"""Finds the words that drove a verdict, by taking each out and seeing how far the model's score falls."""

import re
from collections.abc import Sequence

from feedveil.members.blend import Floats
from feedveil.members.scorer import Scorer
from feedveil.outputs import FLAGGED, HATE
from feedveil.text.normalise import Normaliser
from feedveil.text.passages import Passage

_WORD = re.compile(r"\S+")
_PUNCTUATION = ".,;:!?\"'“”‘’()[]…"
# The lexical member proposes this many words a passage, since the encoder is too slow to try them all.
_CANDIDATES = 8
_SHARE_OF_STRONGEST = 0.25


def driving_words(
    text: str, flagged: Sequence[Passage], scorer: Scorer, normalise: Normaliser
) -> dict[tuple[int, int], float]:
    """Each word's start and end, and its weight beside the strongest word of its passage."""
    weights: dict[tuple[int, int], float] = {}
    for passage in flagged:
        written = text[passage.start : passage.end]
        # Every copy of a word goes at once, or each would cover for the others.
        places: dict[str, list[tuple[int, int]]] = {}
        for match in _WORD.finditer(text, passage.start, passage.end):
            if word := match[0].strip(_PUNCTUATION):
                start = match.start() + match[0].index(word)
                places.setdefault(word.lower(), []).append((start, start + len(word)))
        without = {word: normalise(_without(word, written)) for word in places}
        candidates = sorted(places, key=lambda word: _harm(scorer.lexical.logits(without[word])))[:_CANDIDATES]
        whole = normalise(written)
        logits = scorer.logits([whole, *(without[word] for word in candidates)], gated=False)
        falls = {word: _harm(logits[whole]) - _harm(logits[without[word]]) for word in candidates}
        strongest = max(falls.values(), default=0)
        for word, fall in falls.items():
            if fall > 0 and fall >= _SHARE_OF_STRONGEST * strongest:
                weights.update({place: max(weights.get(place, 0), fall / strongest) for place in places[word]})
    return weights


def _without(word: str, text: str) -> str:
    return " ".join(other for other in text.split() if other.strip(_PUNCTUATION).lower() != word)


def _harm(logits: Floats) -> float:
    return float(logits[HATE] + logits[FLAGGED])
