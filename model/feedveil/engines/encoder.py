"""The default engine: a lexical model and two fine-tuned encoders, blended."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from feedveil.members.blend import Floats
from feedveil.members.explain import driving_words
from feedveil.members.scorer import Scorer
from feedveil.outputs import BULLYING_COLUMNS, HATE, REASONS_TO_FLAG, TARGET_COLUMNS, TOXICITY_COLUMNS
from feedveil.results import BULLYING, TARGETS, TOXICITY, Result, Scores, Thresholds, label_for
from feedveil.text.language import Language, LanguageCheck
from feedveil.text.lexicon import Lexicon
from feedveil.text.normalise import Normaliser
from feedveil.text.passages import Passage, passages
from feedveil.text.spans import to_spans

LEXICON = "lexicon.tsv"
_EXPLAINED_PASSAGES = 12
# Logits taken off a lone sentence, and off any passage for each e-fold in a post's windows, since the worst of many
# passages rises with their number. Chosen on dev: long harmless comments against the same with one abusive sentence.
_LONE_SENTENCE, _MANY_WINDOWS = 0.7, 0.4


@dataclass
class Post:
    text: str
    language: Language
    # Each passage, normalised. In a language that the model cannot read, only the English phrases.
    passages: dict[Passage, str]


class EncoderEngine:
    def __init__(self, folder: Path, threads: int | None) -> None:
        lexicon = Lexicon.read(folder / LEXICON)
        self.normalise = Normaliser(lexicon)
        self.scorer = Scorer(folder, threads)
        self._language = LanguageCheck(lexicon, self.normalise)

    def classify(self, texts: Sequence[str], thresholds: Thresholds, *, explain: bool) -> list[Result]:
        posts: list[Post] = []

        def every_passage() -> Iterator[str]:
            for text in texts:
                posts.append(self.read(text))
                yield from posts[-1].passages.values()

        logits = self.scorer.logits(every_passage())
        return [self._result(post, logits, thresholds, explain) for post in posts]

    def read(self, text: str) -> Post:
        normalised = self.normalise(text)
        language = self._language(text, normalised)
        if language.readable:
            parts = passages(text)
        else:
            parts = [
                Passage(start + part.start, start + part.end, out_of_context=True)
                for start, end in self._language.english_phrases(text)
                for part in passages(text[start:end])
            ]
        whole = Passage(0, len(text))
        read = {part: normalised if part == whole else self.normalise(text[part.start : part.end]) for part in parts}
        return Post(text, language, {part: words for part, words in read.items() if words})

    def _result(self, post: Post, logits: dict[str, Floats], thresholds: Thresholds, explain: bool) -> Result:
        by_passage = self._probabilities(post, logits)
        result = _verdict(by_passage.max(axis=0, initial=0), thresholds)
        if not post.language.readable and result["label"] == "neither":
            reason = f"The model cannot judge this language ({post.language.code})."
            result = {"label": "unchecked", "reason": reason, "scores": {"hate": 0.0, "offensive": 0.0, "neither": 1.0}}
        result["language"] = post.language.code
        if explain:
            worst_first = sorted(
                zip(by_passage, post.passages, strict=True), key=lambda pair: -pair[0][REASONS_TO_FLAG].max()
            )
            flagged = [part for row, part in worst_first if _verdict(row, thresholds)["label"] != "neither"]
            words = driving_words(post.text, flagged[:_EXPLAINED_PASSAGES], self.scorer, self.normalise)
            result["spans"] = to_spans(post.text, words)
        return result

    def _probabilities(self, post: Post, logits: dict[str, Floats]) -> Floats:
        """A row a passage."""
        rows = np.array([logits[words] for words in post.passages.values()], np.float64)
        rows = rows.reshape(len(post.passages), BULLYING_COLUMNS.stop)
        if len(rows) > 1:
            lone = np.array([part.out_of_context for part in post.passages])
            rows -= (lone * _LONE_SENTENCE + math.log(max((~lone).sum(), 1)) * _MANY_WINDOWS)[:, None]
        return np.asarray(1 / (1 + np.exp(-rows)))


def _verdict(probabilities: Floats, thresholds: Thresholds) -> Result:
    values = probabilities.round(4).tolist()
    hate, flagged = values[HATE], max(values[column] for column in REASONS_TO_FLAG)
    scores: Scores = {"hate": hate, "offensive": round(flagged - hate, 4), "neither": round(1 - flagged, 4)}
    targets = dict(zip(TARGETS, values[TARGET_COLUMNS], strict=True))
    # Few training posts name a target outside the list, so `other` is also hate that fits none of them.
    targets["other"] = max(targets["other"], round(hate * (1 - max(targets.values())), 4))
    return {
        "label": label_for(scores, thresholds),
        "scores": scores,
        "toxicity": dict(zip(TOXICITY, values[TOXICITY_COLUMNS], strict=True)),
        "targets": targets,
        "cyberbullying": dict(zip(BULLYING, values[BULLYING_COLUMNS], strict=True)),
    }


def load(folder: Path, threads: int | None) -> EncoderEngine:
    return EncoderEngine(folder, threads)
