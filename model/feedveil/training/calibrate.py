"""Chooses, on dev splits, the blend of the members and then the thresholds."""

from itertools import product
from pathlib import Path
from random import Random

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from feedveil.engines.encoder import EncoderEngine
from feedveil.errors import FeedveilError
from feedveil.members.blend import Floats
from feedveil.members.scorer import BLEND
from feedveil.outputs import OUTPUTS
from feedveil.results import Thresholds
from feedveil.text.passages import WINDOW_WORDS
from feedveil.training import blending, tasks, written_posts

_CORPORA = [*tasks.SCHEMES, "cad", "cyberbullying", "edos", "hatemoji", "hinglish_top", "jigsaw"]
_POSTS_A_CORPUS = 2500
# The most ordinary posts that a preset may call hate, and may flag at all.
_FALSE_ALARMS = {"lenient": (0.002, 0.03), "balanced": (0.005, 0.057), "strict": (0.02, 0.11)}
_THRESHOLD_SETS = tasks.SCHEMES | {"written": tasks.THREE_WAY}
_STEPS = np.arange(0.1, 0.96, 0.01).round(2)


def dev_posts(data: Path) -> pd.DataFrame:
    tables = [tasks.split_of(data, name, "dev").sample(frac=1, random_state=0)[:_POSTS_A_CORPUS] for name in _CORPORA]
    made = [written_posts.written(Random(0), copies=4), written_posts.model_labelled(data)]
    ordinary = tasks.ordinary_posts(data).assign(corpus="ordinary")
    if ordinary.empty:
        raise FeedveilError(f"Thresholds are set on ordinary posts: add everyday_tweets or goemotions to {data}.")
    posts = pd.concat([*tables, *(table[table["split"] == "dev"] for table in made), ordinary], ignore_index=True)
    return posts.reindex(columns=["text", "corpus", "gold", *OUTPUTS]).astype(dict.fromkeys(OUTPUTS, float))


def calibrate(folder: Path, posts: pd.DataFrame) -> dict[str, Thresholds]:
    """Writes the blend into `folder`, which holds the exported members, and returns the presets."""
    blending.unfitted().write(folder / BLEND)
    engine = EncoderEngine(folder, None)
    short = posts[posts["text"].str.count(r"\S+") <= WINDOW_WORDS]
    engine.scorer.blend = blending.fit_blend(short, blending.member_logits(engine, short["text"].tolist()))
    engine.scorer.blend.write(folder / BLEND)
    posts = posts[posts["corpus"].isin([*_THRESHOLD_SETS, "ordinary"])]
    results = engine.classify(posts["text"].tolist(), {"hate": 0.5, "offensive": 0.5}, explain=False)
    scores = np.array([(result["scores"]["hate"], 1 - result["scores"]["neither"]) for result in results])
    return choose_thresholds(posts, scores)


def choose_thresholds(posts: pd.DataFrame, scores: Floats) -> dict[str, Thresholds]:
    """`scores` holds hate and flagged. Balanced has the best mean macro-F1 that keeps within its false alarms."""
    ordinary = scores[posts["corpus"] == "ordinary"]

    def lowest(column: int, share: float) -> float:
        return float(next((step for step in _STEPS if (ordinary[:, column] >= step).mean() <= share), _STEPS[-1]))

    floors = {name: (lowest(0, hate), lowest(1, flagged)) for name, (hate, flagged) in _FALSE_ALARMS.items()}
    sets = [
        (scheme, scores[rows], scheme.of(posts.loc[rows, "gold"]))
        for name, scheme in _THRESHOLD_SETS.items()
        if (rows := (posts["corpus"] == name).to_numpy()).any()
    ]
    candidates = product(*(_STEPS[floor <= _STEPS][:25] for floor in floors["balanced"]))
    hate, flagged = max(candidates, key=lambda pair: sum(_macro_f1(*task, *pair) for task in sets))
    chosen = {
        "lenient": np.maximum(floors["lenient"], np.minimum((hate + 0.15, flagged + 0.15), 0.98)),
        "balanced": np.array((hate, flagged)),
        "strict": np.minimum(floors["strict"], np.maximum((hate - 0.1, flagged - 0.1), 0.05)),
    }
    return {name: {"hate": round(pair[0], 2), "offensive": round(pair[1], 2)} for name, pair in chosen.items()}


def _macro_f1(scheme: tasks.Scheme, scores: Floats, truth: NDArray[np.str_], hate: float, flagged: float) -> float:
    """Much quicker than scikit-learn's, over thousands of trials."""
    names = scheme.of(["hate", "offensive", "neither"])
    called = np.where(scores[:, 0] >= hate, names[0], np.where(scores[:, 1] >= flagged, names[1], names[2]))
    sides = [(truth == name, called == name) for name in scheme.classes]
    return float(np.mean([2 * (a & b).sum() / max(a.sum() + b.sum(), 1) for a, b in sides]))
