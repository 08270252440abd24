"""Measures a classifier on the corpora, or on a user's labelled posts."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from tqdm import tqdm

from feedveil.errors import FeedveilError
from feedveil.results import BULLYING, DEFAULT_PRESET, TOXICITY, Result, Thresholds, label_for
from feedveil.training import metrics, tasks
from feedveil.training.groups import MENTIONS

Classify = Callable[[list[str]], list[Result]]
Figures = dict[str, Any]

_BATCH = 512
_WORST_ERRORS = 50
_GROUP_COLUMNS = {"hatecheck": "target_ident", "hatemoji_check": "target"}


class Evaluation:
    """Gathers `figures`, and the scored posts behind them for plots and lists of errors."""

    def __init__(self, classify: Classify, presets: dict[str, Thresholds]) -> None:
        self._classify, self._presets = classify, presets
        self.figures: Figures = {"sets": {}, "harmless": {}}
        self.scored: dict[str, pd.DataFrame] = {}

    def add_corpora(self, data: Path, split: str, limit: int | None = None) -> None:
        """`limit` draws that many posts from each set."""

        def posts(table: pd.DataFrame) -> pd.DataFrame:
            return table.sample(limit, random_state=0) if limit and len(table) > limit else table

        for name, scheme in tasks.SCHEMES.items():
            if len(table := posts(tasks.split_of(data, name, split))):
                self._add_set(name, table, scheme)
        harmless = {"ordinary": tasks.ordinary_posts(data), "hinglish_top": tasks.split_of(data, "hinglish_top", split)}
        for name, table in harmless.items():
            if len(table):
                self._add_harmless(name, posts(table))
        for name, add in {"jigsaw": self._add_toxicity, "cyberbullying": self._add_cyberbullying}.items():
            if len(table := posts(tasks.split_of(data, name, split))):
                add(table)

    def add_labelled(self, name: str, posts: Sequence[tuple[str, str]]) -> None:
        table = pd.DataFrame(list(posts), columns=["text", "gold"])
        for scheme in (tasks.THREE_WAY, tasks.HATE_OR_NOT, tasks.FLAGGED_OR_NOT):
            if set(scheme.of(table["gold"])) <= set(scheme.classes):
                self._add_set(name, table, scheme)
                return
        raise FeedveilError(f"{name} mixes `flagged` with `not_hate`, which cannot be compared. Use --label-map.")

    def write(self, output: Path) -> None:
        (output / "results.json").write_text(json.dumps(self.figures, indent=1) + "\n", encoding="utf-8")

    def worst_errors(self) -> list[dict[str, Any]]:
        """Each set's most confident mistakes."""
        errors = []
        for name, table in self.scored.items():
            wrong = table[table["truth"] != table["predicted"]]
            worst = wrong.loc[(wrong["positive"] - wrong["score"]).abs().nlargest(_WORST_ERRORS).index]
            errors += worst.assign(set=name)[["set", "truth", "predicted", "score", "text"]].to_dict("records")
        return [{str(key): value for key, value in error.items()} for error in errors]

    def _results(self, name: str, table: pd.DataFrame) -> list[Result]:
        texts = table["text"].tolist()
        starts = tqdm(range(0, len(texts), _BATCH), name, disable=None, leave=False)
        return [result for start in starts for result in self._classify(texts[start : start + _BATCH])]

    def _labels(self, results: list[Result], preset: str) -> "np.ndarray[Any, np.dtype[np.str_]]":
        limits = self._presets[preset]
        return np.array([r["label"] if r["label"] == "unchecked" else label_for(r["scores"], limits) for r in results])

    def _add_set(self, name: str, table: pd.DataFrame, scheme: tasks.Scheme) -> None:
        results = self._results(name, table)
        labels = {preset: self._labels(results, preset) for preset in self._presets}
        truth, first = scheme.of(table["gold"]), scheme.classes[0]
        scored = table.assign(
            truth=truth,
            predicted=scheme.of(labels[DEFAULT_PRESET]),
            positive=(truth == first).astype(int),
            score=[r["scores"]["hate"] if first == "hate" else 1 - r["scores"]["neither"] for r in results],
        )
        self.scored[name] = scored
        figures: Figures = {
            **metrics.classification(truth, scored["predicted"], scheme.classes),
            "unchecked": metrics.rate(labels[DEFAULT_PRESET] == "unchecked"),
            "calibration_error": metrics.calibration_error(scored["positive"], scored["score"]),
            "presets": {
                preset: _error_rates(truth == first, scheme.of(called) == first) for preset, called in labels.items()
            },
            "groups": {
                group: _error_rates(rows["positive"] == 1, rows["predicted"] == first)
                for group, rows in _by_group(name, scored).items()
            },
        }
        if scheme is tasks.HATE_OR_NOT:
            any_flag = np.where(np.isin(labels[DEFAULT_PRESET], ["hate", "offensive"]), "hate", "not_hate")
            figures["any_flag_as_hate"] = metrics.classification(truth, any_flag, scheme.classes)
        if "functionality" in scored:
            right = scored["truth"] == scored["predicted"]
            figures["kinds"] = {kind: metrics.rate(rows) for kind, rows in right.groupby(scored["functionality"])}
        self.figures["sets"][name] = figures

    def _add_harmless(self, name: str, table: pd.DataFrame) -> None:
        results = self._results(name, table)
        by_preset = {}
        for preset in self._presets:
            labels = self._labels(results, preset)
            by_preset[preset] = {
                "hate": metrics.rate(labels == "hate"),
                "flagged": metrics.rate(np.isin(labels, ["hate", "offensive"])),
                "unchecked": metrics.rate(labels == "unchecked"),
                "flagged_or_unchecked": metrics.rate(labels != "neither"),
            }
        self.figures["harmless"][name] = {"posts": len(table), **by_preset}

    def _add_toxicity(self, table: pd.DataFrame) -> None:
        if "toxicity" not in self._classify(["hello there"])[0]:
            return
        results = self._results("jigsaw", table)
        by_label = {
            label: metrics.auc(table[label], [result.get("toxicity", {}).get(label, 0) for result in results])
            for label in TOXICITY
            if table[label].nunique() == 2
        }
        if by_label:
            mean = round(float(np.mean(list(by_label.values()))), 4)
            self.figures["jigsaw"] = {"posts": len(table), "mean_auc": mean, "auc": by_label}

    def _add_cyberbullying(self, table: pd.DataFrame) -> None:
        if "cyberbullying" not in self._classify(["hello there"])[0]:
            return
        classes = (result.get("cyberbullying", {"none": 1.0}) for result in self._results("cyberbullying", table))
        predicted = [max(scores, key=scores.__getitem__) for scores in classes]
        self.figures["cyberbullying"] = metrics.classification(table["kind"], predicted, BULLYING)


def _error_rates(positive: Any, called: Any) -> Figures:
    positive, called = np.asarray(positive), np.asarray(called)
    return {
        "positives": int(positive.sum()),
        "negatives": int((~positive).sum()),
        "missed": metrics.rate(~called[positive]),
        "false_alarms": metrics.rate(called[~positive]),
    }


def _by_group(name: str, scored: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """By the group that a test suite names or, elsewhere, by the kind of group that a post mentions."""
    if (column := _GROUP_COLUMNS.get(name)) in scored:
        return {str(group): rows for group, rows in scored.groupby(column) if group not in ("", "None")}
    groups = {kind: scored[scored["text"].map(pattern.search).notna()] for kind, pattern in MENTIONS.items()}
    return {kind: rows for kind, rows in groups.items() if len(rows)}
