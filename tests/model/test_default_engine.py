import json
import shutil
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from feedveil import Classifier, FeedveilError
from feedveil.classifier import MAX_TEXT_LENGTH
from feedveil.model_folder import MANIFEST, find
from feedveil.results import BULLYING, PRESETS, TARGETS, TOXICITY
from tests.support.posts import HARMLESS, HATE, OFFENSIVE


@pytest.fixture(scope="module")
def model():
    return Classifier.load()


def marked(text, result):
    return [text[span["start"] : span["end"]] for span in result["spans"]]


@pytest.mark.parametrize(("posts", "label"), [(HATE, "hate"), (OFFENSIVE, "offensive"), (HARMLESS, "neither")])
def test_plain_posts(model, posts, label):
    for result in model.classify(posts):
        assert (result["label"], result["language"]) == (label, "en")
        assert [tuple(result[key]) for key in ("toxicity", "targets", "cyberbullying")] == [TOXICITY, TARGETS, BULLYING]


def test_a_post_scores_the_same_alone_in_any_batch_and_on_any_threads(model):
    posts = [*HATE, *OFFENSIVE, *HARMLESS, "", " ".join(HARMLESS * 9), "Wie geht es dir heute, mein Freund?"]
    alone = [model.classify([post])[0] for post in posts]
    assert model.classify(posts) == alone
    assert Classifier.load(threads=1).classify(posts[::-1]) == alone[::-1]


@settings(max_examples=150)
@given(st.text(st.one_of(st.characters(), st.sampled_from("idiot *#@\n.")), max_size=80))
def test_any_text_gets_probabilities(model, text):
    (result,) = model.classify([text], explain=True)
    assert sum(result["scores"].values()) == pytest.approx(1)
    assert min(result["scores"].values()) >= 0
    assert all(0 <= span["start"] < span["end"] <= len(text) for span in result["spans"])


@pytest.mark.parametrize("filler", ["!?", "😀🌷", "a", "x ", "&#1", "a.", "\u200b"])
def test_abuse_is_found_after_a_flood_of_junk(model, filler):
    assert model.classify([f"{filler * 1500} {HATE[0]}"])[0]["label"] == "hate"


@pytest.mark.parametrize(
    ("group", "target"),
    [
        ("Black people", "ethnicity"),
        ("Hindus", "religion"),
        ("Women", "gender"),
        ("Lesbians", "sexuality"),
        ("Old people", "age"),
        ("Disabled people", "disability"),
        ("Immigrants", "origin"),
    ],
)
def test_targets(model, group, target):
    targets = model.classify([f"{group} are worthless parasites and we should get rid of them all"])[0]["targets"]
    assert max(targets, key=targets.get) == target
    assert targets[target] >= 0.5


def test_swearing_insults_and_threats_are_told_apart(model):
    posts = ["this pizza is fucking amazing", "you are a pathetic, brainless idiot", "I will find you and kill you"]
    swearing, insult, threat = (result["toxicity"] for result in model.classify(posts))
    assert swearing["obscene"] >= 0.5 > max(swearing["insult"], swearing["threat"])
    assert insult["insult"] >= 0.5 > insult["threat"]
    assert threat["threat"] >= 0.5


def test_spans_point_at_the_abuse_as_it_was_written(model):
    short, long = "🌷 nice try, you 1d10t!", " ".join([*HARMLESS * 6, "Shut up, you moron."])
    results = model.classify([short, long, HARMLESS[0]], explain=True)
    assert "1d10t" in marked(short, results[0])
    assert "nice" not in marked(short, results[0])
    assert "moron" in marked(long, results[1])
    assert results[2]["spans"] == []


def test_another_language_is_unchecked_with_a_reason(model):
    (result,) = model.classify(["Morgen fahren wir mit den Kindern an den See."])
    assert (result["label"], result["language"]) == ("unchecked", "de")
    assert "language" in result["reason"]


def test_presets_run_from_lenient_to_strict(model):
    for kind in ("hate", "offensive"):
        lenient, balanced, strict = (model.info["thresholds"][preset][kind] for preset in PRESETS)
        assert lenient > balanced > strict


def test_bad_input_is_named(model):
    with pytest.raises(TypeError, match="list of texts"):
        model.classify("one text")
    with pytest.raises(TypeError, match="Text 1 is NoneType"):
        model.classify(["fine", None])
    with pytest.raises(FeedveilError, match="the limit is"):
        model.classify(["a" * (MAX_TEXT_LENGTH + 1)])
    with pytest.raises(FeedveilError, match="No engine called"):
        Classifier.load("missing")


def test_damaged_and_newer_models_are_refused(tmp_path):
    folder = shutil.copytree(find("default"), tmp_path / "model")
    with (folder / "encoder.onnx").open("r+b") as weights:
        weights.seek(5_000_000)
        weights.write(b"damage")
    with pytest.raises(FeedveilError, match=r"encoder\.onnx is missing or damaged"):
        Classifier.load(folder)
    (folder / MANIFEST).write_text(json.dumps({"version": 99}))
    with pytest.raises(FeedveilError, match="newer Feedveil"):
        Classifier.load(folder)


def test_serving_imports_no_training_library():
    script = "import sys, feedveil; feedveil.Classifier.load().classify(['you idiot']); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"torch", "transformers", "sklearn", "pandas"} & set(modules)
