"""Plots each measured figure against its claim."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure

from feedveil.studies.tables import Measured


def plot_claims(figures: Sequence[tuple[str, Measured]], title: str, path: Path) -> None:
    plot = Figure(figsize=(9, 1.6 + 0.24 * len(figures)), layout="constrained")
    axes, rows = plot.subplots(), range(len(figures))
    claimed = [float(figure.claimed or "nan") for _, figure in figures]
    measured = [figure.value for _, figure in figures]
    axes.hlines(rows, claimed, measured, color="silver", zorder=0)
    axes.scatter(claimed, rows, label="Claimed", facecolors="white", edgecolors="dimgray")
    axes.scatter(measured, rows, label="Measured", color="tab:blue", s=20)
    axes.set_yticks(rows, [name for name, _ in figures], fontsize=8)
    axes.set(title=title, ylim=(len(figures) - 0.5, -0.5))
    plot.legend(loc="outside lower right", ncols=2, frameon=False)
    plot.savefig(path)
