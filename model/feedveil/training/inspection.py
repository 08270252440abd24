"""Looks inside the default kind of model: what each member adds, and whether its explanations match people's."""

import json
import re
from pathlib import Path

import numpy as np

from feedveil.classifier import Classifier
from feedveil.engines.encoder import EncoderEngine
from feedveil.members.blend import STAGES
from feedveil.outputs import FLAGGED, HATE
from feedveil.training import blending, metrics, tasks
from feedveil.training.evaluation import Figures

_ABLATION_POSTS = 1500
_RATIONALE_POSTS = 400


def ablation(folder: Path, data: Path, split: str) -> Figures:
    """ROC AUC on whole posts, which needs no threshold, and the share of posts that the encoder reads."""
    engine = EncoderEngine(folder, None)
    blend = engine.scorer.blend
    figures = {}
    for name, scheme in tasks.SCHEMES.items():
        table = tasks.split_of(data, name, split).sample(frac=1, random_state=0)[:_ABLATION_POSTS]
        positive = scheme.of(table["gold"]) == scheme.classes[0]
        if len(set(positive)) < 2:
            continue
        members = blending.member_logits(engine, table["text"].tolist())
        stages = blending.stage_logits(blend, members)
        stages[-1] = list(map(blend.final_logits, map(engine.normalise, table["text"]), *members))
        last = blending.last_stages(blend, stages)
        rivals = dict(zip(STAGES, members, strict=True)) | {
            "blend": stages[-1],
            "gated": stages[last, range(len(last))],
        }
        column = HATE if scheme.classes[0] == "hate" else FLAGGED
        figures[name] = {rival: metrics.auc(positive, logits[:, column]) for rival, logits in rivals.items()}
        figures[name]["encoder_reads"] = round(float((last == len(STAGES) - 1).mean()), 3)
    return figures


def rationales(classifier: Classifier, data: Path, split: str) -> Figures | None:
    """Compares spans with the words that most of HateXplain's labellers marked, on abusive posts that are flagged."""
    table = tasks.split_of(data, "hatexplain", split)
    if "rationales" not in table:
        return None
    table = table[(table["gold"] != "neither") & (table["rationales"] != "")]
    table = table.sample(frac=1, random_state=0)[:_RATIONALE_POSTS]
    rows = []
    results = classifier.classify(table["published_text"], explain=True)
    for text, masks, result in zip(table["published_text"], table["rationales"], results, strict=True):
        words = list(re.finditer(r"\S+", text))
        votes = [mask for mask in json.loads(masks) if len(mask) == len(words)]
        if votes and result.get("spans") and (marked := np.mean(votes, axis=0) >= 0.5).any():
            weights = np.array(
                [
                    max((s["weight"] for s in result["spans"] if w.start() <= s["start"] < w.end()), default=0)
                    for w in words
                ]
            )
            agreed = (marked & (weights > 0)).sum()
            rows.append((marked[weights.argmax()], agreed / (weights > 0).sum(), agreed / marked.sum(), marked.mean()))
    if not rows:
        return None
    names = ("top_word_marked", "precision", "recall", "chance")
    return {"posts": len(rows), **dict(zip(names, np.mean(rows, axis=0).round(3).tolist(), strict=True))}
