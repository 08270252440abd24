"""Amalraj, Haripriya, Burhana Thaj and Suryapriya 2026: five classifiers, and a soft vote of three."""

import logging
import time
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from imblearn.over_sampling import SMOTE
from imblearn.under_sampling import RandomUnderSampler
from joblib import Parallel, delayed
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import Pipeline

from feedveil.classifier import Classifier
from feedveil.results import CLASSES
from feedveil.studies import Findings, scoring
from feedveil.studies.run import SEED, Run, without_copies
from feedveil.studies.tables import Cell, Measured, Table
from feedveil.training import classic, ensemble, metrics
from feedveil.training.tasks import SCHEMES

NAMES = {
    "logistic_regression": "Logistic regression",
    "svm": "SVM",
    "random_forest": "Random forest",
    "xgboost": "XGBoost",
    "naive_bayes": "Naive Bayes",
    "ensemble": "Ensemble",
}
# Davidson's accuracy, precision, recall and F1, then OLID's accuracy and F1.
CLAIMED = {
    "logistic_regression": ".87 .79 .63 .66 .78 .72",
    "svm": ".89 .80 .67 .69 .80 .75",
    "random_forest": ".88 .59 .36 .34 .79 .69",
    "xgboost": ".89 .77 .70 .70 .81 .76",
    "naive_bayes": ".85 .84 .52 .55 .74 .67",
    "ensemble": ".90 .78 .68 .74 .83 .78",
}
CLAIMED_F1 = {"hate": ".83", "offensive": ".93", "neither": ".89"}
PROBES = {
    "That guitar solo was insane": "neither",
    "She is killing it at her new job": "neither",
    "Why not go back home to your own country": "hate",
    "People like you don't belong in this country": "hate",
}
_SAMPLERS = {"undersampling": RandomUnderSampler, "SMOTE": SMOTE}
_EXAMPLES_AN_ERROR = 5
_log = logging.getLogger(__name__)


class Setup(NamedTuple):
    imbalance: str = "class weights"
    word2vec: bool = False

    def __str__(self) -> str:
        return f"TF-IDF{' and Word2Vec' if self.word2vec else ''}, {self.imbalance}"


MAIN, WITH_WORD2VEC = Setup(), Setup(word2vec=True)
SETUPS = {"davidson": [MAIN, WITH_WORD2VEC, Setup("undersampling"), Setup("SMOTE")], "olid": [MAIN]}


def reproduce(run: Run) -> Findings:
    corpora = {
        "davidson": run.sample(_labelled(run, "davidson"), CLASSES, quick_size=300),
        "olid": run.sample(_labelled(run, "olid").query("split != 'test'"), SCHEMES["olid"].classes, quick_size=300),
    }
    findings: Findings = {name: {} for name in corpora} | {"confusion": {}, "errors": {}}
    for name, posts in corpora.items():
        for setup in SETUPS[name]:
            _log.info("%s: five folds with %s", name, setup)
            findings[name][str(setup)], votes = _cross_validate(run, posts, SCHEMES[name].classes, setup)
            if setup == MAIN:
                findings["confusion"][name] = findings[name][str(setup)]["ensemble"]["pooled"]
                findings["errors"][name] = _surest_errors(posts, SCHEMES[name].classes, votes)

    _log.info("Fitting the model to save")
    training = without_copies(corpora["davidson"], run.corpus("davidson").query("split == 'test'"))
    fitted = ensemble.pipeline().fit(training["text"].tolist(), training["label"].map(CLASSES.index))
    run.register_model(classic.export(fitted, run.model), kind="classic")
    # OLID's test split, since the tokenizer has cached the words of every other post here.
    return findings | {"posts_a_second": _throughput(fitted, run.test_split(run.corpus("olid"))["text"].tolist())}


def _labelled(run: Run, name: str) -> pd.DataFrame:
    return run.corpus(name).assign(label=lambda posts: posts["gold"])


def _cross_validate(
    run: Run, posts: pd.DataFrame, classes: Sequence[str], setup: Setup
) -> tuple[Findings, NDArray[np.float64]]:
    """Each model's figures, and the vote's probabilities for each post from the fold that did not see it."""
    texts, labels = posts["text"].to_numpy(), posts["label"].map(classes.index).to_numpy()
    folds = list(StratifiedKFold(5, shuffle=True, random_state=SEED).split(texts, labels))
    answers = Parallel(run.jobs)(
        delayed(run.once)(_fold, setup, texts[known].tolist(), labels[known].tolist(), texts[unseen].tolist())
        for known, unseen in folds
    )
    in_post_order = np.concatenate([unseen for _, unseen in folds]).argsort()
    probabilities = {name: np.concatenate([each[name] for each in answers])[in_post_order] for name in answers[0]}
    figures = {}
    for name, each in probabilities.items():
        truth, predicted = np.take(classes, labels), np.take(classes, each.argmax(axis=1))
        by_fold = [metrics.classification(truth[unseen], predicted[unseen], classes) for _, unseen in folds]
        figures[name] = {**scoring.across_folds(by_fold), "pooled": metrics.classification(truth, predicted, classes)}
    return figures, probabilities["ensemble"]


def _fold(setup: Setup, texts: list[str], labels: list[int], unseen: list[str]) -> dict[str, list[list[float]]]:
    """Features and resampling learn from `texts` alone. Each voter is fitted once, for its own figures and the vote."""
    features = ensemble.features(word2vec=setup.word2vec)
    known, new = features.fit_transform(texts), features.transform(unseen)
    if sampler := _SAMPLERS.get(setup.imbalance):
        known, labels = sampler(random_state=SEED).fit_resample(known, labels)
    voters = ensemble.voters(class_weights=sampler is None)
    others = {
        "logistic_regression": LogisticRegression(class_weight="balanced", max_iter=1000),
        "naive_bayes": MultinomialNB(),
    }
    models = voters | others if setup == MAIN else voters
    probabilities = {name: model.fit(known, labels).predict_proba(new) for name, model in models.items()}
    probabilities["ensemble"] = np.mean([probabilities[name] for name in voters], axis=0)
    return {name: each.astype(float).round(5).tolist() for name, each in probabilities.items()}


def _surest_errors(posts: pd.DataFrame, classes: Sequence[str], votes: NDArray[np.float64]) -> object:
    """A few examples of each class being taken for each other."""
    judged = posts[["text", "label"]].assign(predicted=np.take(classes, votes.argmax(1)), probability=votes.max(1))
    wrong = judged.query("label != predicted").sort_values("probability", ascending=False, kind="stable")
    return wrong.groupby(["label", "predicted"]).head(_EXAMPLES_AN_ERROR).to_dict("records")


def _throughput(fitted: Pipeline, texts: list[str]) -> int:
    """From raw text to the vote, by processor time, which other programs do not stretch."""
    started = time.process_time()
    fitted.predict_proba(texts)
    spent = max(time.process_time() - started, time.get_clock_info("process_time").resolution)
    return round(len(texts) / spent)


def examine(run: Run, classifier: Classifier) -> Findings:
    return {
        "test_splits": {
            name: scoring.verdicts(classifier, run.test_split(_labelled(run, name)), SCHEMES[name]) for name in SETUPS
        },
        "probes": scoring.probe(classifier, PROBES),
    }


def tables(findings: Findings, engines: dict[str, Findings]) -> list[Table]:
    davidson, olid = findings["davidson"][str(MAIN)], findings["olid"][str(MAIN)]
    on_davidson: list[list[Cell]] = []
    on_olid: list[list[Cell]] = []
    for model, name in NAMES.items():
        figures = [davidson[model][key] for key in ("accuracy", "precision", "recall", "f1")]
        figures += [olid[model][key] for key in ("accuracy", "f1")]
        cells = [Measured(**each, claimed=claim) for each, claim in zip(figures, CLAIMED[model].split(), strict=True)]
        on_davidson.append([name, *cells[:4]])
        on_olid.append([name, *cells[4:]])
    speed = [[1200, findings["posts_a_second"]]]
    return [
        Table("Davidson, five folds", ["Model", "Accuracy", "Precision", "Recall", "Macro-F1"], on_davidson),
        Table("OLID, five folds", ["Model", "Accuracy", "Macro-F1"], on_olid),
        _ablation_table(findings["davidson"]),
        scoring.class_table("The ensemble on Davidson, by class", davidson["ensemble"]["pooled"], CLAIMED_F1),
        Table("Posts a second", ["Claimed, on an i7", "Measured, on one core"], speed),
        scoring.test_split_table(engines),
        scoring.probe_table(PROBES, engines),
    ]


def _ablation_table(davidson: Findings) -> Table:
    claims = {(MAIN, "xgboost"): ".70", (MAIN, "ensemble"): ".74", (WITH_WORD2VEC, "ensemble"): ".76"}
    rows: list[list[Cell]] = []
    for setup in SETUPS["davidson"]:
        models = davidson[str(setup)]
        f1 = [Measured(**models[name]["f1"], claimed=claims.get((setup, name))) for name in ("xgboost", "ensemble")]
        hate = models["ensemble"]["pooled"]["classes"]["hate"]
        rows.append([str(setup), *f1, hate["precision"]["value"], hate["recall"]["value"]])
    header = ["Setup", "XGBoost macro-F1", "Ensemble macro-F1", "Ensemble hate precision", "Ensemble hate recall"]
    return Table("Features and imbalance, on Davidson", header, rows)
