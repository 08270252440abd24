"""The published ensemble as scikit-learn parts, from raw text to class probabilities."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from gensim.models import Word2Vec
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import RandomForestClassifier, VotingClassifier
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, CountVectorizer, TfidfVectorizer
from sklearn.pipeline import FeatureUnion, Pipeline
from sklearn.svm import LinearSVC
from sklearn.utils.class_weight import compute_sample_weight
from xgboost import XGBClassifier

from feedveil.engines.classic_text import terms

SEED = 42
_MIN_POSTS_A_TERM = 3
_STOP_TERMS = frozenset(terms(" ".join([*ENGLISH_STOP_WORDS, "rt"])))


def content_terms(text: str) -> list[str]:
    """Serving needs no stop list: these terms are simply not in its vocabulary."""
    return [term for term in terms(text) if term not in _STOP_TERMS]


class MeanWordVector(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Trains Word2Vec on the corpus, and gives each text the mean of its terms' unit-length vectors."""

    def __init__(self, size: int = 50) -> None:
        self.size = size

    def fit(self, texts: Sequence[str], labels: object = None) -> Self:
        self.counter_ = CountVectorizer(analyzer=content_terms, min_df=_MIN_POSTS_A_TERM).fit(texts)
        sentences = [content_terms(text) for text in texts]
        # One worker, because more make the result differ from run to run.
        words = Word2Vec(
            sentences, vector_size=self.size, min_count=_MIN_POSTS_A_TERM, sg=1, epochs=15, workers=1, seed=SEED
        ).wv
        self.vectors_ = np.array([words.get_vector(term, norm=True) for term in self.counter_.get_feature_names_out()])
        return self

    def transform(self, texts: Sequence[str]) -> NDArray[np.float64]:
        counts = self.counter_.transform(texts)
        return np.asarray(counts @ self.vectors_ / np.maximum(counts.sum(axis=1), 1))


class BalancedXGBClassifier(XGBClassifier):
    """XGBoost has no `class_weight` of its own."""

    def fit(self, features: ArrayLike, labels: ArrayLike, **options: Any) -> Self:
        super().fit(features, labels, sample_weight=compute_sample_weight("balanced", labels), **options)
        return self


def features(*, word2vec: bool = True) -> FeatureUnion:
    tfidf = TfidfVectorizer(analyzer=content_terms, min_df=_MIN_POSTS_A_TERM, sublinear_tf=True)
    return FeatureUnion([("tfidf", tfidf), ("word2vec", MeanWordVector() if word2vec else "drop")])


def voters(*, class_weights: bool = True) -> dict[str, BaseEstimator]:
    weights = "balanced" if class_weights else None
    booster = BalancedXGBClassifier if class_weights else XGBClassifier
    return {
        "svm": CalibratedClassifierCV(LinearSVC(C=0.3, class_weight=weights, random_state=SEED), ensemble=False),
        "random_forest": RandomForestClassifier(100, min_samples_leaf=3, class_weight=weights, random_state=SEED),
        # One thread: on a busy computer its threads spend most of their time waiting for each other.
        "xgboost": booster(
            n_estimators=200, learning_rate=0.15, max_bin=32, colsample_bytree=0.5, n_jobs=1, random_state=SEED
        ),
    }


def soft_vote(*, class_weights: bool = True) -> VotingClassifier:
    return VotingClassifier(list(voters(class_weights=class_weights).items()), voting="soft")


def pipeline() -> Pipeline:
    return Pipeline([("features", features()), ("vote", soft_vote())])
