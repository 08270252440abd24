"""Confusion and calibration plots."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from sklearn.calibration import calibration_curve
from sklearn.metrics import ConfusionMatrixDisplay

from feedveil.training.metrics import Classification

_COLUMNS = 4


def confusion(sets: Mapping[str, Classification], path: Path) -> None:
    columns = min(len(sets), _COLUMNS)
    rows = -(-len(sets) // columns)
    figure = Figure(figsize=(3.6 * columns, 3.2 * rows), layout="constrained")
    for position, (name, figures) in enumerate(sets.items(), start=1):
        counts = np.array(figures["confusion"])
        shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
        axes = figure.add_subplot(rows, columns, position, title=name)
        display = ConfusionMatrixDisplay(shares, display_labels=list(figures["classes"]))
        display.plot(
            ax=axes, xticks_rotation=45, cmap="Blues", colorbar=False, values_format=".2f", im_kw={"vmin": 0, "vmax": 1}
        )
    figure.savefig(path, dpi=80)


def calibration(scored: Mapping[str, pd.DataFrame], path: Path) -> None:
    figure = Figure(figsize=(7, 5), layout="constrained")
    axes = figure.add_subplot(xlabel="Score (hate; flagged where a set has no hate class)", ylabel="Share labelled so")
    axes.plot([0, 1], [0, 1], linestyle=":", color="grey", label="perfect")
    for name, table in scored.items():
        share, score = calibration_curve(table["positive"], table["score"].clip(0, 1), n_bins=8, pos_label=1)
        axes.plot(score, share, marker="o", label=name)
    figure.legend(loc="outside right upper", frameon=False)
    figure.savefig(path, dpi=80)
