"""Fits the blend of the members, and the gates between them, on dev posts."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from tqdm import tqdm

from feedveil.engines.encoder import EncoderEngine
from feedveil.members.blend import STAGES, Blend, Floats
from feedveil.outputs import BULLYING_COLUMNS, FLAGGED, HATE, OUTPUTS, REASONS_TO_FLAG, TOXICITY_COLUMNS

# These label both sides of `flagged`; a corpus of hate and not-hate labels only one.
_JUDGE_OFFENCE = ["davidson", "hatexplain", "olid", "jigsaw", "written", "model_labelled"]
# The shares of ordinary posts that the screen and the encoder read. They set the speed.
_BUDGETS = (0.33, 0.12)
# Whatever a quick member comes near to flagging, the next must check.
_HIGHEST_GATE = -1


def member_logits(engine: EncoderEngine, texts: list[str]) -> Floats:
    """By member, post and output, on whole posts."""
    scorer = engine.scorer

    def read(text: str) -> list[Floats]:
        ids = scorer.tokenizer.encode(normalised := engine.normalise(text)).ids
        return [scorer.lexical.logits(normalised), scorer.screen.logits(ids), scorer.encoder.logits(ids)]

    with ThreadPoolExecutor(scorer.threads) as pool:
        return np.stack(list(tqdm(pool.map(read, texts), "Scoring", len(texts), disable=None)), axis=1)


def stage_logits(blend: Blend, members: Floats) -> Floats:
    """What each stage would say of every post."""
    return np.stack([blend.logits(*members[: stage + 1]) for stage in range(len(STAGES))])


def last_stages(blend: Blend, stages: Floats) -> NDArray[np.int_]:
    """Where each post stops."""
    passed = np.cumprod([blend.in_doubt(stage, logits) for stage, logits in enumerate(stages[:-1])], axis=0)
    return np.asarray(passed.sum(axis=0))


def unfitted() -> Blend:
    stages, outputs = len(STAGES), len(OUTPUTS)
    shapes = (stages, stages, outputs), (stages, outputs), (stages - 1, 2), (stages + 1, outputs)
    return Blend(*map(np.zeros, shapes))


def fit_blend(posts: pd.DataFrame, members: Floats) -> Blend:
    labels = posts[list(OUTPUTS)].to_numpy().round()
    labels[~posts["corpus"].isin(_JUDGE_OFFENCE), FLAGGED] = np.nan
    ordinary = (posts["corpus"] == "ordinary").to_numpy()
    # Some ordinary posts do swear, so one counts as harmless unless all members are sure that it is not.
    labels[ordinary & (members[:, :, FLAGGED].min(axis=0) < 1), FLAGGED] = 0
    blend = unfitted()
    for stage, column in np.ndindex(blend.biases.shape):
        # The lexical member alone names the cyberbullying class.
        voices = stage + 1 if column < BULLYING_COLUMNS.start else 1
        *weights, blend.biases[stage, column] = _regress(members[:voices, :, column], labels[:, column])
        blend.weights[stage, :voices, column] = weights
    blend.denial = np.vstack([blend.weights[-1], blend.biases[-1]])
    for column in range(TOXICITY_COLUMNS.stop):
        blend.denial[:, column] = 0, 0, *_regress(members[-1:, :, column], labels[:, column])
    stages = stage_logits(blend, members)
    found = (stages[-1][:, REASONS_TO_FLAG].max(axis=1) > 0) & (posts["flagged"] > 0.5).to_numpy()
    reached = np.ones(len(posts), bool)
    for stage, budget in enumerate(_BUDGETS):
        scores = np.where(reached[:, None], stages[stage][:, [HATE, FLAGGED]], stages[stage].min())
        blend.gates[stage] = _gate(scores[ordinary], scores[found], budget)
        reached &= blend.in_doubt(stage, stages[stage])
    return blend


def _gate(ordinary: Floats, found: Floats, budget: float) -> Floats:
    """Of the gates that spend the whole budget, the one that lets least of the `found` abuse by unread."""
    gates = []
    for hate_share in np.linspace(0.2, 0.8, 7) * budget:
        hate = np.quantile(ordinary[:, 0], 1 - hate_share)
        rest = np.where(ordinary[:, 0] > hate, np.inf, ordinary[:, 1])
        gates.append(np.minimum((hate, np.quantile(rest, 1 - budget, method="lower")), _HIGHEST_GATE))
    return np.array(min(gates, key=lambda gate: (found <= gate).all(axis=1).sum()))


def _regress(members: Floats, labels: Floats) -> Floats:
    """Weights, then bias. An output with too few dev cases gets the members' plain mean."""
    known = ~np.isnan(labels)
    if min((labels[known] == 0).sum(), (labels[known] == 1).sum()) < 15:
        return np.array([*[1 / len(members)] * len(members), 0])
    model = LogisticRegression().fit(members.T[known], labels[known])
    return np.append(model.coef_, model.intercept_)
