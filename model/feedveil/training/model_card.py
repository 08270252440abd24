"""Writes the model card from measured figures."""

import json
from collections.abc import Callable
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from feedveil import Classifier, model_folder
from feedveil.errors import FeedveilError
from feedveil.results import DEFAULT_PRESET
from feedveil.training import corpora, detoxify, inspection, summary
from feedveil.training.evaluation import Evaluation, Figures
from feedveil.training.sources import SOURCES

# Detoxify is too slow to read every test post on a CPU.
BASELINE_POSTS = 500


def write(figures: Figures, engine: str, data: Path, split: str, output: Path) -> None:
    """Adds the ablation and the check of explanations to `figures`."""
    folder = model_folder.find(engine)
    if model_folder.read_manifest(folder).kind != "encoder":
        raise FeedveilError("The model card describes the default kind of model. Leave out --card for this engine.")
    if missing := sorted(set(SOURCES) - set(corpora.available(data))):
        raise FeedveilError(f"The model card needs every corpus, and {data} lacks {', '.join(missing)}.")
    figures["ablation"] = inspection.ablation(folder, data, split)
    figures["rationales"] = inspection.rationales(Classifier.load(folder), data, split)
    baseline = _kept(output / f"detoxify-{split}.json", lambda: measure_baseline(data, split))
    (output / "README.md").write_text(render(figures, baseline, split), encoding="utf-8")


def measure_baseline(data: Path, split: str) -> Figures:
    evaluation = Evaluation(detoxify.Detoxify().classify, {DEFAULT_PRESET: detoxify.THRESHOLDS})
    evaluation.add_corpora(data, split, BASELINE_POSTS)
    return evaluation.figures


def render(figures: Figures, baseline: Figures, split: str) -> str:
    environment = Environment(
        loader=PackageLoader("feedveil.training", "."), undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(score=summary.score, percent=summary.percent)
    template = environment.get_template("model_card.md.jinja")
    return template.render(**figures, baseline=baseline, sources=SOURCES, split=split, sample=BASELINE_POSTS)


def _kept(path: Path, measure: Callable[[], Figures]) -> Figures:
    """The baseline does not change with the model, so it is measured once."""
    if not path.exists():
        path.write_text(json.dumps(measure(), separators=(",", ":")) + "\n", encoding="utf-8")
    figures: Figures = json.loads(path.read_text(encoding="utf-8"))
    return figures
