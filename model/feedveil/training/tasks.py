"""The labelled sets that a model is judged on, and how its three labels map to each set's own."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from feedveil.results import CLASSES
from feedveil.training import corpora


@dataclass(frozen=True)
class Scheme:
    classes: tuple[str, ...]
    # Labels, ours or a corpus's, that go by another name in this scheme. An unchecked post is left showing.
    renamed: dict[str, str]

    def of(self, labels: ArrayLike) -> NDArray[np.str_]:
        return np.array([self.renamed.get(label, label) for label in np.asarray(labels).tolist()])


THREE_WAY = Scheme(CLASSES, {"unchecked": "neither"})
HATE_OR_NOT = Scheme(("hate", "not_hate"), dict.fromkeys(("offensive", "neither", "unchecked"), "not_hate"))
FLAGGED_OR_NOT = Scheme(("flagged", "neither"), {"hate": "flagged", "offensive": "flagged", "unchecked": "neither"})

SCHEMES = {
    "davidson": THREE_WAY,
    "hatexplain": THREE_WAY,
    "olid": FLAGGED_OR_NOT,
    "dynahate": HATE_OR_NOT,
    "implicit_hate": HATE_OR_NOT,
    "thar": HATE_OR_NOT,
    "hatecheck": HATE_OR_NOT,
    "hatemoji_check": HATE_OR_NOT,
}


def split_of(data: Path, name: str, split: str) -> pd.DataFrame:
    """Empty if the folder lacks that corpus."""
    if name not in corpora.available(data):
        return pd.DataFrame(columns=["text", "gold", "corpus", "subset"], dtype=str)
    table = corpora.load(data, name)
    return table[table["split"] == split].reset_index(drop=True)


def ordinary_posts(data: Path) -> pd.DataFrame:
    """Equal parts everyday tweets, news and politics tweets, and Reddit comments. These corpora have no test split."""
    posts = pd.concat([split_of(data, "everyday_tweets", "dev"), split_of(data, "goemotions", "dev")])
    posts["subset"] = posts["subset"].fillna("goemotions")
    size = min(posts["subset"].value_counts(), default=0)
    return posts.groupby("subset").sample(size, random_state=0).reset_index(drop=True) if size else posts
