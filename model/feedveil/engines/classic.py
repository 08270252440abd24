"""The classic engine: TF-IDF and Word2Vec features, and a soft vote of an SVM, a random forest and XGBoost."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from feedveil.engines.classic_text import CHUNK, terms
from feedveil.results import Result, Scores, Span, Thresholds, label_for
from feedveil.text.spans import to_spans

FEATURES_FILE = "features.npz"
VOTERS = ("svm", "random_forest", "xgboost")

_BATCH_SIZE = 64
_MAX_EXPLAINED_TERMS = 256
_MIN_SPAN_WEIGHT = 0.1
_WITHOUT_OUTER_PUNCTUATION = re.compile(r"\w(?:.*\w)?")

# How often each of the vocabulary's terms, by index, occurs in a text.
Bag = dict[int, int]


class ClassicEngine:
    def __init__(self, folder: Path) -> None:
        with np.load(folder / FEATURES_FILE, allow_pickle=False) as arrays:
            self._vocabulary = {term: index for index, term in enumerate(arrays["terms"].tolist())}
            self._idf: NDArray[np.float32] = arrays["idf"]
            self._word_vectors: NDArray[np.float32] = arrays["word_vectors"]
        # More threads would add the trees up in an order that depends on the batch.
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._voters = {
            name: onnxruntime.InferenceSession(folder / f"{name}.onnx", options, providers=["CPUExecutionProvider"])
            for name in VOTERS
        }

    def classify(self, texts: Sequence[str], thresholds: Thresholds, *, explain: bool) -> list[Result]:
        results = []
        for text, (hate, offensive, neither) in zip(texts, self.probabilities(texts).round(5).tolist(), strict=True):
            scores: Scores = {"hate": hate, "offensive": offensive, "neither": neither}
            result: Result = {"label": label_for(scores, thresholds), "scores": scores}
            if explain:
                result["spans"] = [] if result["label"] == "neither" else self._spans(text)
            results.append(result)
        return results

    def probabilities(self, texts: Sequence[str]) -> NDArray[np.float64]:
        """A row a text: hate, offensive, neither."""
        return self._vote([self._bag(text) for text in texts])

    def _bag(self, text: str) -> Bag:
        return Counter(self._vocabulary[term] for term in terms(text) if term in self._vocabulary)

    def _features(self, bags: Sequence[Bag]) -> NDArray[np.float32]:
        """Unit-length TF-IDF, then the mean word vector."""
        width = len(self._idf)
        features = np.zeros((len(bags), width + self._word_vectors.shape[1]), dtype=np.float32)
        for row, bag in zip(features, bags, strict=True):
            if bag:
                columns, counts = np.array(list(bag)), np.array(list(bag.values()))
                weights = (1 + np.log(counts)) * self._idf[columns]
                row[columns] = weights / np.linalg.norm(weights)
                row[width:] = counts @ self._word_vectors[columns] / counts.sum()
        return features

    def _vote(self, bags: Sequence[Bag]) -> NDArray[np.float64]:
        total = np.zeros((len(bags), 3))
        for start in range(0, len(bags), _BATCH_SIZE):
            features = self._features(bags[start : start + _BATCH_SIZE])
            for name, voter in self._voters.items():
                # XGBoost learned from a sparse matrix, whose absent entries it takes as missing rather than zero.
                given = np.where(features == 0, np.float32("nan"), features) if name == "xgboost" else features
                total[start : start + _BATCH_SIZE] += voter.run(["probabilities"], {"features": given})[0]
        return total / len(self._voters)

    def _term_weights(self, bag: Bag) -> dict[int, float]:
        """The mean of what a term adds to an empty post and what the post loses without it.

        The loss alone would miss each of two swear words, since either keeps the score high.
        """
        alone = 1 - self._vote([{}, *({term: 1} for term in bag)])[:, 2]
        gains = dict(zip(bag, (alone[1:] - alone[0]).tolist(), strict=True))
        candidates = sorted(gains, key=gains.__getitem__, reverse=True)[:_MAX_EXPLAINED_TERMS]
        rests = ({other: count for other, count in bag.items() if other != term} for term in candidates)
        whole, *without = (1 - self._vote([bag, *rests])[:, 2]).tolist()
        return {term: (gains[term] + whole - rest) / 2 for term, rest in zip(candidates, without, strict=True)}

    def _spans(self, text: str) -> list[Span]:
        weights = self._term_weights(self._bag(text))
        floor = max(_MIN_SPAN_WEIGHT, max(weights.values(), default=0) / 2)
        words = {}
        for chunk in CHUNK.finditer(text):
            weight = max((weights.get(term, 0) for term in self._bag(chunk[0])), default=0)
            if weight >= floor and (word := _WITHOUT_OUTER_PUNCTUATION.search(text, *chunk.span())):
                words[word.span()] = weight
        return to_spans(text, words)


def load(folder: Path, threads: int | None) -> ClassicEngine:
    """It runs on the calling thread, whatever `threads` allows."""
    return ClassicEngine(folder)
