"""Figures and tables that several studies share."""

from collections.abc import Mapping, Sequence
from statistics import mean

import pandas as pd
from scipy.stats import sem

from feedveil.classifier import Classifier
from feedveil.results import Result, Scores, Thresholds, label_for
from feedveil.studies import Findings
from feedveil.studies.tables import Cell, Measured, Table
from feedveil.training import metrics
from feedveil.training.metrics import Classification
from feedveil.training.tasks import Scheme

# A model-written post, with the label that it should get.
Probes = Mapping[str, str]


def across_folds(folds: Sequence[Classification]) -> dict[str, dict[str, float]]:
    """The mean and standard error of accuracy, and of macro precision, recall and F1."""
    values = {"accuracy": [fold["accuracy"]["value"] for fold in folds]}
    for name in ("precision", "recall", "f1"):
        values[name] = [mean(figures[name]["value"] for figures in fold["classes"].values()) for fold in folds]
    return {
        name: {"value": round(mean(each), 4), "standard_error": round(float(sem(each)), 4)}
        for name, each in values.items()
    }


def verdicts(classifier: Classifier, posts: pd.DataFrame, scheme: Scheme) -> Classification:
    predicted = scheme.of([result["label"] for result in classifier.classify(posts["text"])])
    return metrics.classification(posts["label"], predicted, scheme.classes)


def probe(classifier: Classifier, probes: Probes) -> dict[str, str]:
    return {text: result["label"] for text, result in zip(probes, classifier.classify(probes), strict=True)}


def result_of(hate: float, flagged: float, thresholds: Thresholds) -> Result:
    """`flagged` is the probability of hate or offensive."""
    hate, flagged = round(hate, 4), round(flagged, 4)
    scores: Scores = {"hate": hate, "offensive": round(flagged - hate, 4), "neither": round(1 - flagged, 4)}
    return {"label": label_for(scores, thresholds), "scores": scores}


def class_table(title: str, figures: Classification, claimed_f1: Mapping[str, str]) -> Table:
    rows: list[list[Cell]] = [
        [
            name,
            each["posts"],
            each["precision"]["value"],
            each["recall"]["value"],
            Measured(each["f1"]["value"], claimed=claimed_f1.get(name)),
        ]
        for name, each in figures["classes"].items()
    ]
    return Table(title, ["Class", "Posts", "Precision", "Recall", "F1"], rows)


def test_split_table(engines: dict[str, Findings]) -> Table:
    """Each engine's findings have `test_splits`: a classification for each corpus."""
    rows: list[list[Cell]] = []
    for name, first in next(iter(engines.values()))["test_splits"].items():
        figures = (engine["test_splits"][name]["macro_f1"] for engine in engines.values())
        cells = [f"{Measured(f['value'])} ({Measured(f['low'])} to {Measured(f['high'])})" for f in figures]
        rows.append([name, first["posts"], *cells])
    return Table("Macro-F1 on the test splits, with 95% intervals", ["Corpus", "Posts", *engines], rows)


def probe_table(probes: Probes, engines: dict[str, Findings]) -> Table:
    rows = [[text, wanted, *(each["probes"][text] for each in engines.values())] for text, wanted in probes.items()]
    return Table("Model-written probes", ["Post", "Should be", *engines], rows)
