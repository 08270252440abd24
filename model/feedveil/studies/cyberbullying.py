"""Mankar, Mahore et al. 2024: six kinds of cyberbullying, by TF-IDF with a linear SVM and a random forest."""

import logging
import re
from functools import lru_cache
from pathlib import Path

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from nltk.corpus import stopwords
from nltk.stem import WordNetLemmatizer
from scipy.special import softmax
from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import StratifiedKFold, train_test_split
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.svm import LinearSVC

from feedveil.classifier import Classifier
from feedveil.errors import FeedveilError
from feedveil.results import BULLYING, Result, Thresholds
from feedveil.studies import Findings, Judge, scoring
from feedveil.studies.run import SEED, Run, without_copies
from feedveil.studies.tables import Measured, Table
from feedveil.text.characters import without_links
from feedveil.training import metrics

MODELS = {
    "LinearSVC": LinearSVC(C=1, random_state=SEED),
    "Random forest": RandomForestClassifier(200, min_samples_leaf=2, random_state=SEED),
}
# Macro-F1 on the split, and across folds.
CLAIMED = {"LinearSVC": (".906", ".901"), "Random forest": (".861", None)}
_WEIGHTS = "svm.npz"
_MENTION = re.compile(r"@\w+")
_WORD = re.compile(r"[a-z]+(?:'[a-z]+)?")
_log = logging.getLogger(__name__)


class Cleaner:
    def __init__(self) -> None:
        self._lemma = lru_cache(maxsize=1 << 16)(WordNetLemmatizer().lemmatize)
        try:
            self._lemma("words")
            words = stopwords.words("english")
        except LookupError as error:
            raise FeedveilError(
                "The cyberbullying study needs NLTK's WordNet and stop words. Run "
                "`python -m nltk.downloader wordnet stopwords`, or install conda-forge's nltk_data "
                "and set NLTK_DATA to its nltk_data folder. "
                "NLTK reads only files that others cannot write (chmod go-w)."
            ) from error
        self._stop_words = {word for word in words if word not in ("no", "nor", "not") and not word.endswith("n't")}

    def __call__(self, text: str) -> str:
        words = _WORD.findall(_MENTION.sub(" ", without_links(text)).lower().replace("’", "'"))
        return " ".join(self._lemma(word.replace("'", "")) for word in words if word not in self._stop_words)


def _features() -> TfidfVectorizer:
    return TfidfVectorizer(ngram_range=(1, 2), max_features=30_000, sublinear_tf=True, min_df=3, max_df=0.95)


def reproduce(run: Run) -> Findings:
    clean = Cleaner()
    posts = run.sample(_posts(run), BULLYING, quick_size=1500)
    posts["cleaned"] = posts["text"].map(clean)
    training, held_out = train_test_split(posts, test_size=0.2, stratify=posts["label"], random_state=SEED)
    folds = StratifiedKFold(5, shuffle=True, random_state=SEED).split(training, training["label"])
    splits = [(training, held_out), *((training.iloc[known], training.iloc[unseen]) for known, unseen in folds)]

    models = {}
    for name, model in MODELS.items():
        _log.info("%s: the split, and five folds", name)
        pipeline = make_pipeline(_features(), model)
        split, *by_fold = Parallel(run.jobs)(
            delayed(run.once)(_score, pipeline, _lists(known), _lists(unseen)) for known, unseen in splits
        )
        models[name] = {"held_out": split, "cross_validation": scoring.across_folds(by_fold)}

    _save(run, without_copies(posts, run.corpus("cyberbullying").query("split == 'test'")))
    labels_a_text = posts.groupby("text")["label"].nunique()
    return {
        "models": models,
        "texts_with_several_labels": int((labels_a_text > 1).sum()),
        "confusion": {name: figures["held_out"] for name, figures in models.items()},
    }


def _posts(run: Run) -> pd.DataFrame:
    return run.corpus("cyberbullying").rename(columns={"kind": "label"})


def _lists(posts: pd.DataFrame) -> tuple[list[str], list[str]]:
    return posts["cleaned"].tolist(), posts["label"].tolist()


def _score(pipeline: Pipeline, known: tuple[list[str], list[str]], unseen: tuple[list[str], list[str]]) -> object:
    texts, labels = unseen
    return metrics.classification(labels, clone(pipeline).fit(*known).predict(texts), BULLYING)


def _save(run: Run, posts: pd.DataFrame) -> None:
    """Plain arrays, which any later scikit-learn can read and which can run no code."""
    features, svm = _features(), clone(MODELS["LinearSVC"])
    svm.fit(features.fit_transform(posts["cleaned"]), posts["label"].map(BULLYING.index))
    run.model.mkdir(parents=True, exist_ok=True)
    terms = features.get_feature_names_out().astype(str)
    np.savez_compressed(run.model / _WEIGHTS, terms=terms, idf=features.idf_, weights=svm.coef_.T, bias=svm.intercept_)
    run.register_model([_WEIGHTS])


def load_model(folder: Path) -> Judge:
    with np.load(folder / _WEIGHTS, allow_pickle=False) as saved:
        features = _features().set_params(vocabulary=saved["terms"].tolist())
        features.idf_, weights, bias = saved["idf"], np.ascontiguousarray(saved["weights"]), saved["bias"]
    clean = Cleaner()

    def judge(text: str, thresholds: Thresholds) -> Result:
        shares = softmax(features.transform([clean(text)]) @ weights + bias)[0]
        return {
            "label": "unchecked",
            "reason": "This model sorts posts into kinds of cyberbullying, and does not judge hate or offence.",
            "scores": {"hate": 0.0, "offensive": 0.0, "neither": 1.0},
            "cyberbullying": dict(zip(BULLYING, shares.round(4).tolist(), strict=True)),
        }

    return judge


def examine(run: Run, classifier: Classifier) -> Findings:
    posts = run.test_split(_posts(run))
    # A post in a language that the engine cannot read is left showing, so it counts as harmless.
    kinds = [result.get("cyberbullying", {"none": 1.0}) for result in classifier.classify(posts["text"])]
    predicted = [max(shares, key=shares.__getitem__) for shares in kinds]
    return {"test_splits": {"cyberbullying": metrics.classification(posts["label"], predicted, BULLYING)}}


def tables(findings: Findings, engines: dict[str, Findings]) -> list[Table]:
    rows = [
        [
            name,
            Measured(figures["held_out"]["macro_f1"]["value"], claimed=CLAIMED[name][0]),
            Measured(**figures["cross_validation"]["f1"], claimed=CLAIMED[name][1]),
        ]
        for name, figures in findings["models"].items()
    ]
    return [
        Table("Macro-F1", ["Model", "Held-out fifth", "Five folds"], rows),
        scoring.class_table("LinearSVC by class", findings["models"]["LinearSVC"]["held_out"], {"none": ".955"}),
        scoring.test_split_table(engines),
    ]
