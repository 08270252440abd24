"""Scores an audit's posts, at the model's default thresholds whatever the user's own settings are."""

from collections.abc import Sequence
from typing import Any, Protocol

from feedveil import ModelInfo, Result
from feedveil.classifier import MAX_TEXT_LENGTH
from feedveil_server.audits.rows import FLAGGED, Scored


class Classifies(Protocol):
    info: ModelInfo

    def classify(self, texts: Sequence[str], *, explain: bool = False) -> list[Result]: ...


def score(classifier: Classifies, texts: Sequence[str | None], *, explain: bool) -> list[Scored]:
    """With `explain`, flagged posts get the words that drove their verdict."""
    usable = {index: text for index, text in enumerate(texts) if text is not None and len(text) <= MAX_TEXT_LENGTH}
    results: dict[int, Any] = dict(zip(usable, classifier.classify(list(usable.values())), strict=True))
    if explain and (flagged := [index for index in usable if results[index]["label"] in FLAGGED]):
        results.update(zip(flagged, classifier.classify([usable[i] for i in flagged], explain=True), strict=True))

    info = classifier.info
    model = {"engine": info["name"], "model": info["hash"], "thresholds": info["thresholds"][info["default_preset"]]}
    failed = {"label": "failed", "reason": "its text was lost or too long"}
    return [{**results.get(index, failed), **model} for index in range(len(texts))]
