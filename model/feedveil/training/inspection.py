"""Looks inside the default kind of model: what each member adds, and whether its explanations match people's."""

import json
import re
from pathlib import Path

import numpy as np

from feedveil.classifier import Classifier
from feedveil.engines.encoder import EncoderEngine
from feedveil.outputs import FLAGGED, HATE
from feedveil.training import calibrate, metrics, tasks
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
        by_words, by_encoder = calibrate.member_logits(engine, table["text"].tolist())
        read = np.array([blend.needs_encoder(row) for row in by_words])
        both = np.array(list(map(blend.logits, table["text"].map(engine.normalise), by_words, by_encoder)))
        gated = np.where(read[:, None], both, blend.logits("", by_words, None))
        column = HATE if scheme.classes[0] == "hate" else FLAGGED
        members = {"lexical": by_words, "encoder": by_encoder, "blend": both, "gated": gated}
        figures[name] = {member: metrics.auc(positive, logits[:, column]) for member, logits in members.items()}
        figures[name]["encoder_reads"] = round(float(read.mean()), 3)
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
