"""Scores an audit's posts, at the model's default thresholds whatever the user's own settings are."""

from collections.abc import Sequence

from feedveil.classifier import MAX_TEXT_LENGTH
from feedveil_server import scoring
from feedveil_server.audits.rows import Scored

_FAILED = {"label": "failed", "reason": "its text was lost or too long"}


def score(classifier: scoring.Classifies, texts: Sequence[str | None], *, explain: bool) -> list[Scored]:
    """With `explain`, flagged posts get the words that drove their verdict."""
    info = classifier.info
    settings = scoring.Settings(info["name"], info["default_preset"], explain)
    usable = {index: text for index, text in enumerate(texts) if text is not None and len(text) <= MAX_TEXT_LENGTH}
    results = dict(zip(usable, scoring.score(classifier, settings, list(usable.values())), strict=True))
    model = {"engine": settings.engine, "model": info["hash"], "thresholds": info["thresholds"][settings.preset]}
    return [{**results.get(index, _FAILED), **model} for index in range(len(texts))]
