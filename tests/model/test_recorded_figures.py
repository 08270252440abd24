"""The shipped model must keep the figures that its card records."""

import json
from pathlib import Path

import pytest

from feedveil import Classifier
from feedveil.training import model_card
from feedveil.training.evaluation import Evaluation

CARD = Path(__file__).parents[2] / "docs/model"
RECORDED = json.loads((CARD / "results.json").read_text(encoding="utf-8"))
# int8 arithmetic differs a little between processors.
SLACK = 0.006


@pytest.fixture(scope="module")
def measured(shared_dir):
    model = Classifier.load()
    evaluation = Evaluation(model.classify, model.info["thresholds"])
    evaluation.add_corpora(shared_dir / "data", "test")
    return evaluation.figures


def test_the_card_is_of_the_shipped_model():
    assert RECORDED["model"] == Classifier.load().info
    baseline = json.loads((CARD / "detoxify-test.json").read_text(encoding="utf-8"))
    assert (CARD / "README.md").read_text(encoding="utf-8") == model_card.render(RECORDED, baseline, "test")


@pytest.mark.parametrize("name", RECORDED["sets"])
def test_macro_f1(measured, name):
    assert measured["sets"][name]["macro_f1"]["value"] >= RECORDED["sets"][name]["macro_f1"]["value"] - SLACK


def test_toxicity_and_cyberbullying(measured):
    assert measured["jigsaw"]["mean_auc"] >= RECORDED["jigsaw"]["mean_auc"] - SLACK
    assert measured["cyberbullying"]["macro_f1"]["value"] >= RECORDED["cyberbullying"]["macro_f1"]["value"] - SLACK


@pytest.mark.parametrize("name", RECORDED["harmless"])
@pytest.mark.parametrize("kind", ["hate", "flagged", "unchecked"])
def test_false_alarms(measured, name, kind):
    recorded = RECORDED["harmless"][name]["balanced"][kind]["value"]
    assert measured["harmless"][name]["balanced"][kind]["value"] <= recorded * 1.03 + 0.0005
