"""Abinayashri, Priyadharshini and Teja: Jigsaw's six labels, by logistic regression and by an LSTM."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline

from feedveil.classifier import Classifier
from feedveil.results import TOXICITY, Result, Thresholds
from feedveil.studies import Findings, Judge, recurrent, scoring
from feedveil.studies.run import Run, hold_out, without_copies
from feedveil.studies.tables import Cell, Measured, Table
from feedveil.training import corpora, metrics

LABELS = list(TOXICITY)
CLAIMED_ACCURACY = {"Logistic regression": ".89", "LSTM": ".93"}
_WORD = re.compile(r"\w+(?:'\w+)?")


def clean(text: str) -> str:
    return " ".join(_WORD.findall(text.lower()))


def reproduce(run: Run) -> Findings:
    training, held_out = hold_out(run.sample(_comments(run), ["toxic", "clean"], quick_size=1500), 0.2)
    texts, unseen = training["text"].map(clean).tolist(), held_out["text"].map(clean).tolist()
    labels = training[LABELS].to_numpy().tolist()

    lstm = recurrent.Recurrent.fit(run, recurrent.Shape(labels=len(LABELS)), texts, labels)
    lstm.save(run.model)
    run.register_model(recurrent.FILES)
    probabilities = {
        "Always clean": np.zeros((len(unseen), len(LABELS))),
        "Logistic regression": run.once(_logistic_regression, texts, labels, unseen),
        "LSTM": lstm.probabilities(unseen),
    }
    return {
        "training_posts": len(training),
        "models": {name: _figures(held_out, each) for name, each in probabilities.items()},
    }


def _comments(run: Run) -> pd.DataFrame:
    """Only the file in which toxic comments are as rare as in the whole corpus, since accuracy hangs on that."""
    comments = corpora.read_table(run.data, "jigsaw/train_natural", "comment_text").astype(dict.fromkeys(LABELS, int))
    comments = without_copies(comments, run.corpus("jigsaw").query("split == 'test'"))
    return comments.assign(label=np.where(comments[LABELS].any(axis=1), "toxic", "clean"), split="train")


def _logistic_regression(texts: list[str], labels: list[list[int]], unseen: list[str]) -> object:
    model = make_pipeline(
        TfidfVectorizer(min_df=2, sublinear_tf=True), OneVsRestClassifier(LogisticRegression(max_iter=1000))
    )
    return model.fit(texts, labels).predict_proba(unseen).tolist()


def _figures(comments: pd.DataFrame, probabilities: ArrayLike) -> Findings:
    truth, scores = comments[LABELS].to_numpy(bool), np.asarray(probabilities)
    right = truth == (scores >= 0.5)
    return {
        "posts": len(comments),
        "accuracy": metrics.rate(right.all(axis=1)),
        "label_accuracy": round(float(right.mean()), 4),
        "labels": {
            label: {
                "posts": int(actual.sum()),
                # A sample may hold no comment with a rare label.
                "auc": metrics.auc(actual, score) if 0 < actual.sum() < len(actual) else None,
                "f1": round(float(f1_score(actual, score >= 0.5, zero_division=0)), 4),
            }
            for label, actual, score in zip(LABELS, truth.T, scores.T, strict=True)
        },
    }


def load_model(folder: Path) -> Judge:
    lstm = recurrent.Recurrent.load(folder)

    def judge(text: str, thresholds: Thresholds) -> Result:
        scores = lstm.probabilities([clean(text)])[0].tolist()
        toxicity = {label: round(score, 4) for label, score in zip(LABELS, scores, strict=True)}
        result = scoring.result_of(toxicity["identity_hate"], max(toxicity.values()), thresholds)
        result["toxicity"] = toxicity
        return result

    return judge


def examine(run: Run, classifier: Classifier) -> Findings:
    comments = run.test_split(run.corpus("jigsaw"))
    results = classifier.classify(comments["text"])
    # An unchecked comment is left showing, so it counts as clean.
    return _figures(comments, [[result.get("toxicity", {}).get(name, 0) for name in LABELS] for result in results])


def tables(findings: Findings, engines: dict[str, Findings]) -> list[Table]:
    rows = [
        [name, Measured(each["accuracy"]["value"], claimed=CLAIMED_ACCURACY.get(name)), each["label_accuracy"]]
        for name, each in findings["models"].items()
    ]
    return [
        Table("Accuracy on the held-out fifth", ["Model", "All six labels right", "Each label right"], rows),
        _label_table("the held-out fifth", findings["models"]),
        _label_table("the test split", engines),
    ]


def _label_table(where: str, models: dict[str, Findings]) -> Table:
    first = next(iter(models.values()))
    header = ["Label", "Comments", *(f"{name}: {figure}" for name in models for figure in ("AUC", "F1"))]
    rows: list[list[Cell]] = [
        [label, each["posts"], *(model["labels"][label][key] for model in models.values() for key in ("auc", "f1"))]
        for label, each in first["labels"].items()
    ]
    return Table(f"By label, on {where} ({first['posts']:,} comments)", header, rows)
