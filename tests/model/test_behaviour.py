"""Each kind of case must pass as often as `behaviour/passing.json` records. Raise it when the model improves."""

import json
from pathlib import Path

import pytest

from feedveil import Classifier
from tests.model.behaviour.suites import passes, suites

SUITES = suites()
RECORDED = json.loads((Path(__file__).parent / "behaviour/passing.json").read_text(encoding="utf-8"))
# A case at a threshold can fall either way, as int8 arithmetic differs a little between processors.
SLACK = 1


@pytest.fixture(scope="module")
def model():
    return Classifier.load()


@pytest.mark.parametrize("kind", SUITES)
def test_kind(model, kind):
    cases = SUITES[kind]
    results = model.classify([text for _, text in cases])
    failed = [text[-80:] for (expect, text), result in zip(cases, results, strict=True) if not passes(expect, result)]
    assert len(cases) - len(failed) >= RECORDED[kind] - SLACK, failed
