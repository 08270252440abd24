"""An evaluation's figures, for a terminal."""

import pandas as pd

from feedveil.results import DEFAULT_PRESET
from feedveil.training.evaluation import Figures
from feedveil.training.metrics import Figure


def score(figure: Figure) -> str:
    return f"{figure['value']:.3f} ({figure['low']:.3f} to {figure['high']:.3f})"


def percent(figure: Figure) -> str:
    return f"{figure['value']:.1%} ({figure['low']:.1%} to {figure['high']:.1%})"


def as_text(figures: Figures) -> str:
    sets = dict(figures["sets"])
    if "cyberbullying" in figures:
        sets["cyberbullying"] = figures["cyberbullying"]
    parts = [_classification(name, result) for name, result in sets.items()]
    for name, result in figures["harmless"].items():
        rates = ", ".join(
            f"{kind} {percent(result[DEFAULT_PRESET][kind])}" for kind in ("hate", "flagged", "unchecked")
        )
        parts.append(f"{name}: {result['posts']:,} posts, presumed harmless: {rates}")
    if "jigsaw" in figures:
        parts.append(f"jigsaw: {figures['jigsaw']['posts']:,} posts, mean AUC {figures['jigsaw']['mean_auc']:.3f}")
    return "\n\n".join([*parts, "Brackets hold 95% intervals."])


def _classification(name: str, result: Figures) -> str:
    rows = {
        label: {"posts": row["posts"], **{key: score(row[key]) for key in ("precision", "recall", "f1")}}
        for label, row in result["classes"].items()
    }
    heading = f"{result['posts']:,} posts, accuracy {score(result['accuracy'])}, macro-F1 {score(result['macro_f1'])}"
    return f"{name}: {heading}\n{pd.DataFrame(rows).T.to_string()}"
