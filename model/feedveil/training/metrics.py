"""Figures with 95% intervals."""

from collections.abc import Sequence
from typing import TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.stats import binomtest
from sklearn.metrics import confusion_matrix, roc_auc_score

_RESAMPLES = 1000


class Figure(TypedDict):
    value: float
    low: float
    high: float


class ClassFigures(TypedDict):
    posts: int
    precision: Figure
    recall: Figure
    f1: Figure


class Classification(TypedDict):
    posts: int
    accuracy: Figure
    macro_f1: Figure
    weighted_f1: Figure
    classes: dict[str, ClassFigures]
    # Rows are true classes and columns predicted ones, in the order of `classes`.
    confusion: list[list[int]]


def rate(happened: ArrayLike) -> Figure:
    """With a Wilson interval. Of no cases, nothing is known."""
    cases = np.asarray(happened, dtype=bool)
    if not len(cases):
        return _figure(0, 0, 1)
    return _figure(cases.mean(), *binomtest(int(cases.sum()), len(cases)).proportion_ci(method="wilson"))


def classification(truth: ArrayLike, predicted: ArrayLike, classes: Sequence[str]) -> Classification:
    """With bootstrap intervals. Resampling the posts is drawing the confusion matrix's cells at their own rates."""
    matrix = confusion_matrix(truth, predicted, labels=list(classes))
    posts = int(matrix.sum())
    draws = np.random.default_rng(0).multinomial(posts, matrix.ravel() / posts, _RESAMPLES)
    matrices = np.concatenate([matrix[None], draws.reshape(-1, *matrix.shape)])
    right, actual, called = matrices.diagonal(axis1=1, axis2=2), matrices.sum(2), matrices.sum(1)
    precision, recall = right / np.maximum(called, 1), right / np.maximum(actual, 1)
    f1 = 2 * right / np.maximum(actual + called, 1)
    return {
        "posts": posts,
        "accuracy": _bootstrapped(right.sum(1) / posts),
        "macro_f1": _bootstrapped(f1[:, actual[0] + called[0] > 0].mean(1)),
        "weighted_f1": _bootstrapped((f1 * actual).sum(1) / posts),
        "classes": {
            name: {
                "posts": int(actual[0, index]),
                "precision": _bootstrapped(precision[:, index]),
                "recall": _bootstrapped(recall[:, index]),
                "f1": _bootstrapped(f1[:, index]),
            }
            for index, name in enumerate(classes)
        },
        "confusion": matrix.tolist(),
    }


def auc(truth: ArrayLike, scores: ArrayLike) -> float:
    return round(float(roc_auc_score(truth, scores)), 4)


def calibration_error(truth: ArrayLike, scores: ArrayLike) -> float:
    """The mean gap between score and share of positives, over ten equal-width bins weighted by their posts."""
    predicted = np.asarray(scores, dtype=float)
    gaps = np.bincount(np.minimum(predicted * 10, 9).astype(int), predicted - np.asarray(truth, dtype=float))
    return round(float(np.abs(gaps).sum() / len(predicted)), 4)


def _bootstrapped(values: NDArray[np.floating]) -> Figure:
    """The first value is the measured one; the rest are resamples."""
    return _figure(values[0], *np.quantile(values[1:], [0.025, 0.975]))


def _figure(value: float, low: float, high: float) -> Figure:
    return {"value": round(float(value), 4), "low": round(float(low), 4), "high": round(float(high), 4)}
