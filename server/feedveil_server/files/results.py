"""A scan's rows: nested in JSON Lines as the HTTP API nests them, and flat in CSV and Parquet."""

from feedveil.results import BULLYING, CLASSES, TARGETS, TOXICITY
from feedveil_server.files.records import Fields

FAILED = "failed"

GROUPS = {
    "scores": {name: f"score_{name}" for name in CLASSES},
    "toxicity": {name: f"toxicity_{name}" for name in TOXICITY},
    "targets": {name: f"target_{name}" for name in TARGETS},
    "cyberbullying": {name: f"cyberbullying_{name}" for name in BULLYING},
    "thresholds": {name: f"threshold_{name}" for name in ("hate", "offensive")},
}
RESULT_KEYS = (
    "label",
    "scores",
    "reason",
    "language",
    "toxicity",
    "targets",
    "cyberbullying",
    "spans",
    "thresholds",
    "engine",
    "model",
)
RESULT_COLUMNS = tuple(column for key in RESULT_KEYS for column in (GROUPS[key].values() if key in GROUPS else [key]))


def flatten(row: Fields) -> Fields:
    flat = {}
    for key, value in row.items():
        if key not in GROUPS:
            flat[key] = value
        else:
            flat.update((column, (value or {}).get(name)) for name, column in GROUPS[key].items())
    return flat
