"""Trains on a few tiny invented corpora, from a tiny random base model."""

import csv
import json
import random
import string

import numpy as np
import pandas as pd
import pytest
import torch
from click.testing import CliRunner
from transformers import BertConfig, BertModel, BertTokenizer

from feedveil import Classifier
from feedveil.members.encoder import Encoder
from feedveil.outputs import OUTPUTS
from feedveil.training import corpora, metrics, network, pool
from feedveil.training.export import export
from feedveil.training.fine_tune import Recipe, fine_tune
from feedveil_server.cli import main
from tests.studies import invented
from tests.support.posts import HARMLESS, HATE, OFFENSIVE


def feedveil(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def write_corpus(folder, file, **columns):
    (folder / file).parent.mkdir(parents=True, exist_ok=True)
    pd.DataFrame(columns).to_csv(folder / f"{file}.csv.gz", index=False)


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = invented.write_corpora(tmp_path_factory.mktemp("corpora"), size=60)
    for unused in ("trac1/hi", "jigsaw/train_natural", "thar/all"):
        (folder / f"{unused}.csv.gz").unlink()
    rng = random.Random(1)
    write_corpus(
        folder,
        "everyday_tweets/everyday_tweets",
        text=[invented.post(rng, "neither") for _ in range(300)],
        subset="emoji",
    )
    return folder


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    folder = tmp_path_factory.mktemp("base")
    letters = string.ascii_lowercase
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *invented.FILLER, *letters]
    BertTokenizer(vocab={piece: index for index, piece in enumerate(pieces)}).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 32}
    BertModel(BertConfig(vocab_size=len(pieces), initializer_range=0.2, **sizes)).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="module")
def trained(data, base, tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained")
    rng = random.Random(2)
    own = pd.DataFrame({"Text": [f"{invented.post(rng)} snurfle" for _ in range(60)], "Label": "Offensive"})
    own.to_csv(folder / "own.csv", sep=";", index=False)
    arguments = [
        "train",
        "--data",
        data,
        "--output",
        folder / "mine",
        "--base-model",
        base,
        "--add",
        folder / "own.csv",
    ]
    result = feedveil(*arguments, "--rounds", 1)
    assert result.exit_code == 0, result.output
    return folder / "mine", arguments


def test_a_trained_model_has_learned_the_corpora_and_the_users_own_posts(trained):
    rng = random.Random(3)
    posts = [invented.post(rng, kind) for kind in ("hate", "offensive", "neither")] + [f"{invented.post(rng)} snurfle"]
    results = Classifier.load(trained[0]).classify(posts)
    assert [result["label"] for result in results] == ["hate", "offensive", "neither", "offensive"]


def test_checkpoints_of_another_run_are_refused(trained):
    result = feedveil(*trained[1], "--rounds", 2)
    assert result.exit_code == 1
    assert "other data or options" in result.output


def test_a_stopped_run_resumes_to_the_same_weights(base, tmp_path):
    tokenizer = network.build_tokenizer(base, [])
    posts = pd.DataFrame({"normalised": invented.FILLER, "hate": [0.0, 1.0] * 5}).reindex(
        columns=["normalised", *OUTPUTS]
    )
    asked = []

    def run(checkpoint, stop_at=None):
        def posts_for(number):
            if number == stop_at:
                raise KeyboardInterrupt
            asked.append(number)
            return posts

        torch.manual_seed(0)
        model = network.Network(network.pretrained(base, tokenizer=tokenizer))
        fine_tune(model, tokenizer, posts_for, Recipe(3, 1e-4, 1e-4, 512), tmp_path / checkpoint)
        return model.state_dict()

    with pytest.raises(KeyboardInterrupt):
        run("stopped.pt", stop_at=2)
    resumed = run("stopped.pt")
    assert asked == [0, 1, 2]
    torch.testing.assert_close(resumed, run("whole.pt"))


@pytest.mark.parametrize("shrink", [lambda encoder: encoder, network.miniature], ids=["encoder", "screen"])
def test_an_exported_encoder_matches_pytorch(base, tmp_path, shrink):
    tokenizer = network.build_tokenizer(base, [])
    torch.manual_seed(0)
    model = network.Network(shrink(network.pretrained(base, tokenizer=tokenizer))).eval()
    export(model, tmp_path / "encoder.onnx")
    text = " ".join(invented.FILLER)
    expected = model.predict(tokenizer, [text])[0].numpy()
    exported = Encoder(tmp_path / "encoder.onnx").logits(tokenizer.encode(text).ids)
    assert np.abs(exported - expected).max() < 0.2 * expected.std()


def test_posts_packed_into_one_row_do_not_see_each_other(base):
    tokenizer = network.build_tokenizer(base, [])
    model = network.Network(network.pretrained(base, tokenizer=tokenizer)).eval()
    rng = random.Random(4)
    texts = [" ".join(rng.choices(invented.FILLER, k=rng.choice([0, 1, 9, 70, 300]))) for _ in range(30)]
    alone = torch.cat([model.predict(tokenizer, [text]) for text in texts])
    torch.testing.assert_close(model.predict(tokenizer, texts), alone, atol=1e-4, rtol=0)


def test_a_post_in_any_dev_or_test_split_is_kept_out_of_training(tmp_path):
    texts = ["RT @ann: Purple herons &amp; otters! https://example.org", "green finches"]
    write_corpus(tmp_path, "olid/olid", text=texts, label="0", split="train")
    write_corpus(tmp_path, "hateval/hateval", text=["purple herons & otters"], label="0", split="test")
    assert pool.gather(tmp_path)[0]["text"].tolist() == ["green finches"]


def test_splits_made_from_content_match_the_published_ones(shared_dir):
    table = corpora.load(shared_dir / "data", "davidson")[:2000]
    assert (table["published_text"].map(corpora.split_by_content) == table["split"]).all()


def test_a_missing_corpus_folder_says_how_to_fill_it(tmp_path):
    result = feedveil("train", "--data", tmp_path / "none", "--output", tmp_path / "model")
    assert result.exit_code == 1
    assert "feedveil data" in result.output


def test_evaluate_on_corpora_writes_figures_and_plots(trained, data, tmp_path):
    result = feedveil("evaluate", "--engine", trained[0], "--data", data, "--output", tmp_path)
    figures = json.loads((tmp_path / "results.json").read_text())
    assert figures["sets"]["davidson"]["macro_f1"]["value"] > 0.9
    assert "davidson:" in result.output
    assert all((tmp_path / plot).read_bytes().startswith(b"\x89PNG") for plot in ("confusion.png", "calibration.png"))


def test_evaluate_on_a_file_reports_its_errors_and_groups(tmp_path):
    mislabelled = f"={HARMLESS[0]}"
    rows = [(HATE[0], "hate"), (OFFENSIVE[0], "offensive"), (HARMLESS[1], "normal"), (mislabelled, "hate")]
    pd.DataFrame(rows, columns=["post", "label"]).to_csv(tmp_path / "mine.csv", index=False)
    assert feedveil("evaluate", tmp_path / "mine.csv", "--output", tmp_path / "out").exit_code == 0
    figures = json.loads((tmp_path / "out/results.json").read_text())["sets"]["mine.csv"]
    assert figures["confusion"] == [[1, 0, 1], [0, 1, 0], [0, 0, 1]]
    assert figures["groups"]["religion"]["missed"]["value"] == 0
    with (tmp_path / "out/errors.csv").open(encoding="utf-8-sig") as file:
        assert [error["text"] for error in csv.DictReader(file)] == [f"'{mislabelled}"]


def test_metrics_match_worked_examples():
    figures = metrics.classification(["a"] * 6 + ["b"] * 4, ["a"] * 5 + ["b"] * 3 + ["a"] * 2, ["a", "b"])
    assert figures["macro_f1"]["value"] == pytest.approx((10 / 13 + 4 / 7) / 2, abs=1e-4)
    assert figures["macro_f1"]["low"] < figures["macro_f1"]["value"] < figures["macro_f1"]["high"]
    assert metrics.rate([True] * 5 + [False] * 5) == {"value": 0.5, "low": 0.2366, "high": 0.7634}
    assert metrics.calibration_error([1, 0, 0, 0], [0.75] * 4) == 0.5
