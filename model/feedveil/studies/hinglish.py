"""KK_IIIT_Research_Lab at HASOC 2024: hateful or offensive against not, in Hindi-English code-mixed text."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_union
from sklearn.svm import LinearSVC

from feedveil.classifier import Classifier
from feedveil.errors import FeedveilError
from feedveil.results import Result, Thresholds
from feedveil.studies import Findings, Judge, recurrent, scoring
from feedveil.studies.run import SEED, Run, hold_out
from feedveil.studies.tables import Measured, Table
from feedveil.text.characters import without_links
from feedveil.training import metrics
from feedveil.training.tasks import FLAGGED_OR_NOT

CLASSES = FLAGGED_OR_NOT.classes
PROBES = {
    "yeh banda ek fucking idiot hai": "flagged",
    "kya bullshit bol raha hai tu, asshole": "flagged",
    "kitna bada chutiya aadmi hai yeh": "flagged",
    "chal nikal yahan se, bhadwe": "flagged",
    "aaj mausam bahut accha hai, chai peene chalein?": "neither",
    "kal mera exam hai, dua karna": "neither",
}
# Python counts Devanagari's vowel signs as punctuation, so they are named to keep its words whole.
_NAMES_EMOJI_AND_PUNCTUATION = re.compile(r"@\w+|_|[^\w\u0900-\u0963]")


def clean(text: str) -> str:
    return " ".join(_NAMES_EMOJI_AND_PUNCTUATION.sub(" ", without_links(text).lower()).split())


def reproduce(run: Run) -> Findings:
    training, held_out = hold_out(run.sample(_posts(run), CLASSES, quick_size=1500), 0.2)
    texts, unseen = training["text"].map(clean).tolist(), held_out["text"].map(clean).tolist()
    predicted = run.once(_classical_models, texts, training["label"].tolist(), unseen)

    shape = recurrent.Shape(labels=1, bidirectional=True, dense=64)
    bilstm = recurrent.Recurrent.fit(run, shape, texts, training["label"] == "flagged")
    predicted["BiLSTM"] = np.where(bilstm.probabilities(unseen)[:, 0] >= 0.5, *CLASSES)
    bilstm.save(run.model)
    run.register_model(recurrent.FILES)

    models = {name: metrics.classification(held_out["label"], each, CLASSES) for name, each in predicted.items()}
    return {
        "corpora": sorted(set(training["corpus"])),
        "training_posts": len(training),
        "models": models,
        "confusion": {"BiLSTM": models["BiLSTM"]},
    }


def _posts(run: Run) -> pd.DataFrame:
    """The user's own HASOC files where given. Otherwise THAR, and TRAC-1 without its covert aggression."""
    if run.own_posts:
        posts = run.own_corpus()
        if (posts["gold"] == "not_hate").any():
            raise FeedveilError(
                "The hinglish study needs to know whether a post is offensive, and a 'not hate' label does not say. "
                "If those posts are harmless, use --label-map to call them neither."
            )
    else:
        posts = pd.concat([run.corpus("thar").replace({"gold": {"not_hate": "neither"}}), run.corpus("trac1")])
    return posts.assign(label=FLAGGED_OR_NOT.of(posts["gold"])).query("label != ''")


def _classical_models(texts: list[str], labels: list[str], unseen: list[str]) -> dict[str, list[str]]:
    features = make_union(
        TfidfVectorizer(token_pattern=r"\S+", ngram_range=(1, 2), min_df=2, sublinear_tf=True),
        TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), min_df=2, max_features=100_000, sublinear_tf=True),
    )
    known, new = features.fit_transform(texts), features.transform(unseen)
    models = {
        "Logistic regression": LogisticRegression(max_iter=1000),
        "SVM": LinearSVC(random_state=SEED),
        "Naive Bayes": MultinomialNB(),
    }
    return {name: model.fit(known, labels).predict(new).tolist() for name, model in models.items()}


def load_model(folder: Path) -> Judge:
    bilstm = recurrent.Recurrent.load(folder)

    def judge(text: str, thresholds: Thresholds) -> Result:
        """It cannot tell hate from offence, so whatever it flags is called offensive."""
        return scoring.result_of(0.0, bilstm.probabilities([clean(text)]).item(), thresholds)

    return judge


def examine(run: Run, classifier: Classifier) -> Findings:
    corpora = run.test_split(_posts(run)).groupby("corpus")
    return {
        "test_splits": {name: scoring.verdicts(classifier, posts, FLAGGED_OR_NOT) for name, posts in corpora},
        "probes": scoring.probe(classifier, PROBES),
    }


def tables(findings: Findings, engines: dict[str, Findings]) -> list[Table]:
    rows = [
        [
            name,
            figures["accuracy"]["value"],
            Measured(figures["macro_f1"]["value"], claimed=".84" if name == "BiLSTM" else None),
        ]
        for name, figures in findings["models"].items()
    ]
    return [
        Table(f"Held-out fifth of {' and '.join(findings['corpora'])}", ["Model", "Accuracy", "Macro-F1"], rows),
        scoring.test_split_table(engines),
        scoring.probe_table(PROBES, engines),
    ]
