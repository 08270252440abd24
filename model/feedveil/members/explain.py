"""Finds the words that drove a verdict, by taking each out and seeing how far the model's score falls."""

import re
from collections.abc import Sequence

from feedveil.members.blend import Floats
from feedveil.members.scorer import Scorer
from feedveil.outputs import FLAGGED, HATE, REASONS_TO_FLAG
from feedveil.text.normalise import Normaliser
from feedveil.text.passages import Passage

_WORD = re.compile(r"\S+")
_PUNCTUATION = ".,;:!?\"'“”‘’()[]…"
# The lexical member proposes this many words a passage, since the encoder is too slow to try them all.
_CANDIDATES = 8
_LEAST_WEIGHT = 0.25
# The lexical member holds "you" and "are" against a post.
_SMALL_WORD_LETTERS = 3


def driving_words(
    text: str, flagged: Sequence[Passage], scorer: Scorer, normalise: Normaliser
) -> dict[tuple[int, int], float]:
    """Each word's start and end, and its weight beside the strongest word of its passage."""
    weights: dict[tuple[int, int], float] = {}
    for passage in flagged:
        # Every copy of a word goes at once, or each would cover for the others.
        places: dict[str, list[tuple[int, int]]] = {}
        for match in _WORD.finditer(text, passage.start, passage.end):
            if word := match[0].strip(_PUNCTUATION):
                start = match.start() + match[0].index(word)
                places.setdefault(word.lower(), []).append((start, start + len(word)))
        for word, weight in _weigh(list(places), text[passage.start : passage.end], scorer, normalise).items():
            weights.update({place: max(weights.get(place, 0), weight) for place in places[word]})
    return weights


def _weigh(words: list[str], written: str, scorer: Scorer, normalise: Normaliser) -> dict[str, float]:
    whole, rests = normalise(written), {word: normalise(_without(word, written)) for word in words}
    candidates = sorted(words, key=lambda word: _harm(scorer.lexical.logits(rests[word])))[:_CANDIDATES]
    logits = scorer.logits([whole, *(rests[word] for word in candidates)], gated=False)
    falls = {word: _harm(logits[whole]) - _harm(logits[rests[word]]) for word in candidates}
    strongest = max(falls.values(), default=0)
    weights = {word: fall / strongest for word, fall in falls.items() if 0 < fall >= _LEAST_WEIGHT * strongest}
    # Abusive words cover for each other, so that none shows a fall. Each still counts if it is abusive by itself.
    alone = {word: scorer.lexical.logits(normalise(word)) for word in words if len(word) > _SMALL_WORD_LETTERS}
    abusive = [word for word, row in alone.items() if row[REASONS_TO_FLAG].max() > 0]
    return dict.fromkeys(abusive, _LEAST_WEIGHT) | weights


def _without(word: str, text: str) -> str:
    return " ".join(other for other in text.split() if other.strip(_PUNCTUATION).lower() != word)


def _harm(logits: Floats) -> float:
    return float(logits[HATE] + logits[FLAGGED])
