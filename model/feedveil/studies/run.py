"""One run of a study: its options, its posts, and the parts that it has finished."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import joblib
import pandas as pd

from feedveil import model_folder
from feedveil.errors import FeedveilError
from feedveil.results import PRESETS
from feedveil.studies import STUDY_FILE
from feedveil.training import corpora

SEED = 42
# Five folds, with five more inside each to calibrate an SVM and five neighbours for SMOTE, need some of every class.
_FEWEST_A_CLASS = 15
_QUICK_TEST_POSTS = 150
# The papers choose no thresholds, so these are not tuned.
_THRESHOLDS = {
    preset: {"hate": limit, "offensive": limit} for preset, limit in zip(PRESETS, (0.7, 0.5, 0.35), strict=True)
}


@dataclass
class Run:
    study: str
    data: Path
    output: Path
    quick: bool = False
    jobs: int = 1
    base: str | None = None
    # Each text with its label, from the user's own files.
    own_posts: Sequence[tuple[str, str]] = ()
    _corpora: dict[str, pd.DataFrame] = field(default_factory=dict, init=False, repr=False)

    @property
    def model(self) -> Path:
        return self.output / "model"

    def corpus(self, name: str) -> pd.DataFrame:
        if name not in self._corpora:
            self._corpora[name] = corpora.load(self.data, name)
        return self._corpora[name]

    def own_corpus(self) -> pd.DataFrame:
        posts = pd.DataFrame(list(self.own_posts), columns=["text", "gold"], dtype=str)
        return posts.assign(corpus="own", split=posts["text"].map(corpora.split_by_content))

    def sample(self, posts: pd.DataFrame, classes: Sequence[str], quick_size: int) -> pd.DataFrame:
        """The posts whose `label` is one of `classes`: all of them, or a stratified sample in a quick run."""
        posts = posts[posts["label"].isin(classes)].reset_index(drop=True)
        counts = posts["label"].value_counts().reindex(list(classes), fill_value=0)
        if counts.min() < _FEWEST_A_CLASS:
            raise FeedveilError(
                f"The {self.study} study needs at least {_FEWEST_A_CLASS} posts of each class, "
                f"and has {counts.min()} labelled '{counts.idxmin()}'."
            )
        if not self.quick:
            return posts
        wanted = (counts * quick_size / len(posts)).clip(lower=2 * _FEWEST_A_CLASS)
        shuffled = posts.sample(frac=1, random_state=SEED)
        return shuffled[shuffled.groupby("label").cumcount() < shuffled["label"].map(wanted)].reset_index(drop=True)

    def test_split(self, posts: pd.DataFrame) -> pd.DataFrame:
        """Rows that neither the saved model nor the default one was trained on."""
        posts = posts[posts["split"] == "test"]
        if posts.empty:
            raise FeedveilError(f"The {self.study} study's posts are too few to have a test split.")
        return posts.sample(min(len(posts), _QUICK_TEST_POSTS), random_state=SEED) if self.quick else posts

    def checkpoint(self, name: str, inputs: object) -> Path:
        """Named after its inputs, so that work on other posts or with other settings never stands in for this."""
        folder = self.output / "checkpoints"
        folder.mkdir(parents=True, exist_ok=True)
        return folder / f"{joblib.hash(inputs)}-{name}"

    def once(self, work: Callable[..., Any], *inputs: object) -> Any:
        """`work(*inputs)`, kept as JSON so that a stopped run resumes."""
        path = self.checkpoint(f"{work.__name__.strip('_')}.json", inputs)
        if not path.exists():
            partial = path.with_suffix(".partial")
            partial.write_text(json.dumps(work(*inputs)), encoding="utf-8")
            partial.replace(path)
        return json.loads(path.read_text(encoding="utf-8"))

    def register_model(self, files: list[str], kind: model_folder.Kind = "study") -> None:
        """Makes the files in `self.model` an engine."""
        (self.model / STUDY_FILE).write_text(self.study, encoding="utf-8")
        name = f"{self.study}-quick" if self.quick else self.study
        model_folder.write_manifest(
            self.model, name=name, kind=kind, thresholds=_THRESHOLDS, files=[*files, STUDY_FILE]
        )


def hold_out(posts: pd.DataFrame, share: float) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A stratified split, training posts first. It holds out the corpora's test splits before any other post."""
    shuffled = posts.sample(frac=1, random_state=SEED).sort_values("split", key=lambda s: s != "test", kind="stable")
    by_label = shuffled.groupby("label")["label"]
    held = by_label.cumcount() < by_label.transform("size") * share
    return without_copies(shuffled[~held], shuffled[held | (shuffled["split"] == "test")]), shuffled[held]


def without_copies(posts: pd.DataFrame, others: pd.DataFrame) -> pd.DataFrame:
    return posts[~posts["text"].map(corpora.content_key).isin(set(others["text"].map(corpora.content_key)))]
