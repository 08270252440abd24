"""`feedveil reproduce`, end to end on invented corpora."""

import json
import random
import shutil
import sys

import nltk
import pandas as pd
import pytest
from click.testing import CliRunner
from nltk.corpus import LazyCorpusLoader, WordListCorpusReader
from safetensors.torch import load_file, save_file

from feedveil import Classifier, FeedveilError
from feedveil.results import BULLYING, CLASSES, TOXICITY
from feedveil.studies import NAMES, cyberbullying
from feedveil_server.cli import main
from tests.studies import invented


@pytest.mark.parametrize("study", NAMES)
def test_writes_claimed_beside_measured(finished, study):
    output, results = finished(study)
    page = (output / "results.md").read_text(encoding="utf-8")
    assert results["claims"]
    for claim in results["claims"]:
        assert f"{claim['claimed']} → {claim['value']:.3f}".replace("→ 0.", "→ .") in page
    assert "Default model" in page
    assert results["default_model"]["hash"] == Classifier.load().info["hash"]
    assert (output / "claims.png").read_bytes().startswith(b"\x89PNG")
    assert (output / "confusion.png").exists() == (study != "toxic-comments")
    assert not any(word in json.dumps(results) for word in invented.FILLER), "corpus text is in results.json"


def test_ensemble_compares_models_features_and_resampling(finished):
    output, results = finished("ensemble")
    davidson = results["findings"]["davidson"]
    assert [len(models) for models in davidson.values()] == [6, 4, 4, 4]
    for models in davidson.values():
        assert models["ensemble"]["f1"]["value"] > 0.9
        # Resampling must not reach the posts that are scored.
        assert [each["posts"] for each in models["ensemble"]["pooled"]["classes"].values()] == [40, 80, 40]
    assert results["saved_model"]["test_splits"]["davidson"]["accuracy"]["value"] > 0.9
    assert set(json.loads((output / "errors.json").read_text(encoding="utf-8"))) == {"davidson", "olid"}


def test_cyberbullying_learns_six_classes(finished):
    _, results = finished("cyberbullying")
    for model in results["findings"]["models"].values():
        assert [each["posts"] for each in model["held_out"]["classes"].values()] == [8] * len(BULLYING)
        assert model["cross_validation"]["f1"]["value"] > 0.9
    assert results["saved_model"]["test_splits"]["cyberbullying"]["accuracy"]["value"] > 0.9


def test_hinglish_models_learn(finished):
    _, results = finished("hinglish")
    for figures in results["findings"]["models"].values():
        assert figures["posts"] == 160, "a fifth of the posts, without covert aggression"
        assert figures["macro_f1"]["value"] > 0.9


def test_toxic_comments_beat_always_clean(finished):
    models = finished("toxic-comments")[1]["findings"]["models"]
    assert models["Always clean"]["accuracy"]["value"] == pytest.approx(0.6, abs=0.02)
    for label in TOXICITY:
        assert (models["Always clean"]["labels"][label]["auc"], models["Always clean"]["labels"][label]["f1"]) == (
            0.5,
            0,
        )
        assert models["LSTM"]["labels"][label]["f1"] > 0.9
        assert models["Logistic regression"]["labels"][label]["f1"] > 0.9


def test_fused_balances_only_the_training_posts(finished):
    findings = finished("fused")[1]["findings"]
    assert [each["posts"] for each in findings["held_out"]["classes"].values()] == [12, 12, 12]
    # Hate is the largest class once its 93 examples are added: 108 posts, less any copies of held-out ones.
    assert findings["training_posts"] % 3 == 0
    assert 93 + 95 < findings["training_posts"] / 3 <= 93 + 108


@pytest.mark.parametrize("study", NAMES)
def test_saved_model_is_an_engine(finished, study):
    folder = finished(study)[0] / "model"
    assert {path.suffix for path in folder.iterdir()} <= {".json", ".txt", ".npz", ".onnx", ".safetensors"}
    classifier, rng = Classifier.load(folder), random.Random(1)
    texts = ["", "😀", "word " * 5000, "नमस्ते", *(invented.post(rng, kind) for kind in CLASSES)]
    results = classifier.classify(texts, explain=True)
    assert results == [classifier.classify([text], explain=True)[0] for text in texts]
    for result in results:
        assert sum(result["scores"].values()) == pytest.approx(1, abs=1e-3)
        assert min(result["scores"].values()) >= 0
        assert (result["label"] == "unchecked") == (study == "cyberbullying")


def test_server_audits_with_a_saved_model(finished, make_server):
    server, rng = make_server(engine=str(finished("toxic-comments")[0] / "model")), random.Random(1)
    texts = [invented.post(rng, *labels) for labels in (TOXICITY[3:], TOXICITY[:3], ["neither"])]
    assert [result["label"] for result in server.request("/v1/classify", {"texts": texts})["results"]] == list(CLASSES)


def test_evaluate_agrees_with_the_study(finished, data, tmp_path):
    output, results = finished("cyberbullying")
    arguments = ["evaluate", "--engine", output / "model", "--data", data, "--output", tmp_path]
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    figures = json.loads((tmp_path / "results.json").read_text(encoding="utf-8"))
    assert figures["cyberbullying"] == results["saved_model"]["test_splits"]["cyberbullying"]


def test_second_run_resumes(finished, reproduce, tmp_path):
    output = shutil.copytree(finished("hinglish")[0], tmp_path / "copy")
    parts = {path: path.stat().st_mtime_ns for path in output.glob("checkpoints/*-*")}
    (output / "results.json").unlink()
    assert reproduce("hinglish", output).exit_code == 0
    assert parts
    assert {path: path.stat().st_mtime_ns for path in output.glob("checkpoints/*-*")} == parts
    assert json.loads((output / "results.json").read_text(encoding="utf-8")) == finished("hinglish")[1]


@pytest.mark.parametrize("arguments", [["cyberbullying"], ["hinglish", "--quick"]])
def test_keeps_another_runs_results(finished, reproduce, arguments):
    output, results = finished("hinglish")
    result = reproduce(arguments[0], output, *arguments[1:])
    assert "is from `feedveil reproduce hinglish`" in result.output
    assert json.loads((output / "results.json").read_text(encoding="utf-8")) == results


def test_keeps_files_that_are_not_its_own(reproduce, tmp_path):
    (tmp_path / "results.json").write_text("mine")
    assert "Choose another --output" in reproduce("hinglish", tmp_path).output
    assert (tmp_path / "results.json").read_text() == "mine"


def test_hinglish_takes_hasoc_files_and_needs_no_corpus(reproduce, tmp_path):
    rng = random.Random(2)
    rows = [(invented.post(rng, kind), label) for kind, label in [("hate", "HOF"), ("neither", "NOT")] * 100]
    pd.DataFrame(rows, columns=["text", "task_1"]).to_csv(tmp_path / "hasoc.tsv", sep="\t", index=False)
    result = reproduce("hinglish", tmp_path / "out", "--quick", "--posts", tmp_path / "hasoc.tsv", data=tmp_path)
    assert result.exit_code == 0, result.output
    assert "quick run" in result.output
    findings = json.loads((tmp_path / "out/results.json").read_text(encoding="utf-8"))["findings"]
    assert (findings["corpora"], findings["models"]["SVM"]["posts"]) == (["own"], 40)


@pytest.mark.parametrize(
    ("study", "labels", "message"),
    [
        ("hinglish", ["hate", "not hate"], "--label-map"),
        ("hinglish", ["HOF", "NOT"], "at least 15 posts of each class"),
        ("fused", ["HOF", "NOT"], "hate and offensive apart"),
        ("ensemble", ["HOF", "NOT"], "--posts is for"),
    ],
)
def test_refuses_posts_that_do_not_fit(reproduce, tmp_path, study, labels, message):
    pd.DataFrame({"text": ["one post", "another post"], "label": labels}).to_csv(tmp_path / "own.csv", index=False)
    result = reproduce(study, tmp_path / "out", "--posts", tmp_path / "own.csv")
    assert result.exit_code != 0
    assert message in result.output


def test_fused_takes_a_roberta(reproduce, tmp_path):
    base = invented.write_base_model(tmp_path / "base", "roberta")
    assert reproduce("fused", tmp_path / "out", "--quick", "--base-model", base).exit_code == 0
    shutil.rmtree(base)
    assert Classifier.load(tmp_path / "out/model").classify(["plim"])[0]["label"] in CLASSES


def test_fused_refuses_a_base_whose_weights_would_be_random(reproduce, base_model, tmp_path):
    base = shutil.copytree(base_model, tmp_path / "base")
    weights = load_file(base_model / "model.safetensors")
    renamed = {name.replace("LayerNorm.weight", "LayerNorm.scale"): each for name, each in weights.items()}
    save_file(renamed, base / "model.safetensors")
    assert "LayerNorm.weight" in reproduce("fused", tmp_path / "out", "--base-model", base).output


def test_fused_names_a_base_that_is_no_model(reproduce, tmp_path):
    assert f"Could not load '{tmp_path}'" in reproduce("fused", tmp_path / "out", "--base-model", tmp_path).output


@pytest.mark.parametrize("study", NAMES)
def test_missing_corpus_says_how_to_get_it(reproduce, tmp_path, study):
    result = reproduce(study, tmp_path / "out", data=tmp_path)
    assert result.exit_code == 1
    assert "feedveil data" in result.output


def test_missing_nltk_data_says_how_to_get_it(reproduce, tmp_path, monkeypatch):
    monkeypatch.setattr(cyberbullying, "stopwords", LazyCorpusLoader("stopwords", WordListCorpusReader, ".*"))
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    assert "nltk.downloader" in reproduce("cyberbullying", tmp_path).output


def test_missing_extra_says_how_to_get_it(finished, reproduce, tmp_path, monkeypatch):
    model = finished("fused")[0] / "model"
    monkeypatch.delitem(sys.modules, "feedveil.studies.fused")
    monkeypatch.setitem(sys.modules, "torch", None)
    assert "train extra" in reproduce("fused", tmp_path).output
    with pytest.raises(FeedveilError, match="train extra"):
        Classifier.load(model)
