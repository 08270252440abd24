"""Chooses, on dev splits, the gate, the blend of the members and the thresholds."""

from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import product
from pathlib import Path
from random import Random

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from tqdm import tqdm

from feedveil.engines.encoder import EncoderEngine
from feedveil.errors import FeedveilError
from feedveil.members.blend import Blend, Floats
from feedveil.members.scorer import BLEND
from feedveil.outputs import BULLYING_COLUMNS, FLAGGED, HATE, OUTPUTS, REASONS_TO_FLAG, TOXICITY_COLUMNS
from feedveil.results import Thresholds
from feedveil.text.passages import WINDOW_WORDS
from feedveil.training import lexical, tasks, written_posts

_CORPORA = [*tasks.SCHEMES, "cad", "cyberbullying", "edos", "hatemoji", "hinglish_top", "jigsaw"]
_POSTS_A_CORPUS = 2500
# These label both sides of `flagged`; a corpus of hate and not-hate labels only one.
_JUDGE_OFFENCE = ["davidson", "hatexplain", "olid", "jigsaw", "written", "model_labelled"]
# The share of ordinary posts that the encoder reads. It sets the speed.
_ENCODER_BUDGET = 0.2
# Chosen on dev: long harmless comments against the same with one abusive sentence added.
_DISCOUNTS = (0.4, 0.25)
# The most ordinary posts that a preset may call hate, and may flag at all.
_FALSE_ALARMS = {"lenient": (0.002, 0.03), "balanced": (0.0065, 0.057), "strict": (0.02, 0.11)}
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
    unfitted = np.zeros((3, len(OUTPUTS)))
    Blend(unfitted[0, :2], unfitted, unfitted, unfitted[:2], np.array(_DISCOUNTS)).write(folder / BLEND)
    engine = EncoderEngine(folder, None)
    # Both stages read the same posts.
    engine.scorer.encoder.logits = cache(engine.scorer.encoder.logits)  # type: ignore[method-assign]
    short = posts[posts["text"].str.count(r"\S+") <= WINDOW_WORDS]
    engine.scorer.blend = fit_blend(short, *member_logits(engine, short["text"].tolist()))
    engine.scorer.blend.write(folder / BLEND)
    posts = posts[posts["corpus"].isin([*_THRESHOLD_SETS, "ordinary"])]
    results = engine.classify(posts["text"].tolist(), {"hate": 0.5, "offensive": 0.5}, explain=False)
    scores = np.array([(result["scores"]["hate"], 1 - result["scores"]["neither"]) for result in results])
    return choose_thresholds(posts, scores)


def member_logits(engine: EncoderEngine, texts: list[str]) -> tuple[Floats, Floats]:
    """The lexical member's and the encoder's, on whole posts."""
    normalised = [engine.normalise(text) for text in texts]
    with ThreadPoolExecutor(engine.scorer.threads) as pool:
        encoded = list(tqdm(pool.map(engine.scorer.encoder.logits, normalised), "Scoring", len(texts), disable=None))
    return lexical.logits(engine.scorer.lexical, normalised), np.array(encoded)


def fit_blend(posts: pd.DataFrame, by_words: Floats, by_encoder: Floats) -> Blend:
    labels = posts[list(OUTPUTS)].to_numpy().round()
    labels[~posts["corpus"].isin(_JUDGE_OFFENCE), FLAGGED] = np.nan
    ordinary = (posts["corpus"] == "ordinary").to_numpy()
    # Some ordinary posts do swear, so one counts as harmless unless both members are sure that it is not.
    labels[ordinary & (np.minimum(by_words, by_encoder)[:, FLAGGED] < 1), FLAGGED] = 0
    columns = range(len(OUTPUTS))
    both = np.array([_regress([by_encoder[:, i], by_words[:, i]], labels[:, i]) for i in columns]).T
    alone = np.array([_regress([by_words[:, i]], labels[:, i]) for i in columns]).T
    # The lexical member alone names the cyberbullying class: the encoder reads little of that corpus.
    both[:, BULLYING_COLUMNS] = np.insert(alone, 0, 0, axis=0)[:, BULLYING_COLUMNS]
    denial = both.copy()
    for column in range(TOXICITY_COLUMNS.stop):
        denial[:, column] = np.insert(_regress([by_encoder[:, column]], labels[:, column]), 1, 0)
    blended = (both[0] * by_encoder + both[1] * by_words + both[2])[:, REASONS_TO_FLAG].max(axis=1)
    found = (blended > 0) & (posts["flagged"] > 0.5).to_numpy()
    return Blend(_gate(by_words[:, [HATE, FLAGGED]], ordinary, found), both, denial, alone, np.array(_DISCOUNTS))


def _gate(by_words: Floats, ordinary: NDArray[np.bool_], found: NDArray[np.bool_]) -> Floats:
    """Of the gates that spend the encoder's whole budget, the one that lets least of the `found` abuse by unread."""
    gates = []
    for hate_share in np.linspace(0.2, 0.8, 7) * _ENCODER_BUDGET:
        hate = np.quantile(by_words[ordinary, 0], 1 - hate_share)
        rest = np.where(by_words[ordinary, 0] > hate, np.inf, by_words[ordinary, 1])
        # Whatever the lexical member comes near to flagging, the encoder must check.
        gates.append(np.minimum((hate, np.quantile(rest, 1 - _ENCODER_BUDGET, method="lower")), -1))
    return np.array(min(gates, key=lambda gate: (by_words[found] <= gate).all(axis=1).sum()))


def _regress(members: list[Floats], labels: Floats) -> Floats:
    """Weights, then bias. An output with too few dev cases gets the members' plain mean."""
    known = ~np.isnan(labels)
    if min((labels[known] == 0).sum(), (labels[known] == 1).sum()) < 15:
        return np.array([*[1 / len(members)] * len(members), 0])
    model = LogisticRegression().fit(np.column_stack(members)[known], labels[known])
    return np.append(model.coef_, model.intercept_)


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
