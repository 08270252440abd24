import csv
import gzip
import random
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from feedveil import Classifier, FeedveilError, model_folder
from feedveil.engines.classic import ClassicEngine
from feedveil.engines.classic_text import terms
from feedveil.results import PRESETS
from tests.support.posts import HARMLESS, HATE, OFFENSIVE

POSTS = [*HATE, *OFFENSIVE, *HARMLESS]
any_text = st.lists(st.text(st.characters(exclude_categories=())) | st.sampled_from(POSTS), max_size=4).map(" ".join)


@pytest.fixture(scope="module")
def classic():
    return Classifier.load("classic")


def labels(classifier, texts):
    return [result["label"] for result in classifier.classify(texts)]


def test_tells_hate_from_swearing_from_neither(classic):
    for posts, label in [(HATE, "hate"), (OFFENSIVE, "offensive"), (HARMLESS, "neither")]:
        assert labels(classic, posts) == [label] * len(posts)


def test_terms_are_stems_without_links_mentions_or_punctuation():
    assert terms("@sam: RUNNING, sooooo late &amp; #tired (https://example.test/a_b)") == [
        "run",
        "sooo",
        "late",
        "tire",
    ]


@pytest.mark.parametrize(
    "text", ["", "  ", "\ud83d", "&#99999999999;", "a." * 100_000, "http://" + "(" * 100_000], ids=len
)
def test_text_without_words_is_neither_at_every_preset(classic, text):
    for preset in PRESETS:
        assert classic.classify([text], explain=True, preset=preset)[0]["label"] == "neither"


def test_a_post_scores_the_same_alone_and_in_a_batch(classic):
    assert classic.classify(POSTS * 13) == [classic.classify([post])[0] for post in POSTS] * 13


def test_explains_with_the_swear_words(classic):
    text = "😀 This fucking train is late again, what a load of shit!"
    flagged, harmless = classic.classify([text, HARMLESS[0]], explain=True)
    assert [text[span["start"] : span["end"]] for span in flagged["spans"]] == ["fucking", "shit"]
    assert harmless["spans"] == []


@settings(max_examples=60)
@given(any_text)
def test_any_text_gets_probabilities_and_spans_in_both_units(classic, text):
    [result] = classic.classify([text], explain=True)
    assert sum(result["scores"].values()) == pytest.approx(1, abs=1e-4)
    utf16 = text.encode("utf-16-le", "surrogatepass")
    for span in result["spans"]:
        word = text[span["start"] : span["end"]]
        assert word.strip()
        assert utf16[2 * span["start_utf16"] : 2 * span["end_utf16"]] == word.encode("utf-16-le", "surrogatepass")


def test_stricter_presets_have_lower_thresholds(classic):
    for label in ("hate", "offensive"):
        lenient, balanced, strict = (classic.info["thresholds"][preset][label] for preset in PRESETS)
        assert lenient > balanced > strict


def test_ships_small_and_serves_without_training_libraries():
    assert sum(file.stat().st_size for file in model_folder.find("classic").iterdir()) < 15_000_000
    script = (
        "import sys; sys.modules.update(dict.fromkeys(['sklearn', 'scipy', 'xgboost', 'gensim', 'torch']))\n"
        "import nltk; nltk.data.path.clear()\n"
        "from feedveil import Classifier\n"
        "print(Classifier.load('classic').classify(sys.argv[1:])[0]['label'])"
    )
    assert subprocess.check_output([sys.executable, "-c", script, HATE[0]], text=True).strip() == "hate"


def invented_corpus():
    """Shuffled words of the invented posts, numbered as in Davidson."""
    generator = random.Random(0)
    words = [" ".join(posts).split() for posts in (HATE, OFFENSIVE, HARMLESS)]
    return [(" ".join(generator.sample(words[row % 3], 8)), row % 3) for row in range(240)]


def test_training_writes_a_model_that_loads(tmp_path):
    from feedveil.training.classic import train

    with pytest.raises(FeedveilError, match="davidson"):
        train(tmp_path, tmp_path / "model")
    (tmp_path / "davidson").mkdir()
    with gzip.open(tmp_path / "davidson" / "davidson.csv.gz", "wt", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["tweet", "class", "count", "hate_speech", "neither"])
        writer.writerows([text, label, 3, 3 * (label == 0), 3 * (label == 2)] for text, label in invented_corpus())
    train(tmp_path, tmp_path / "model")
    assert labels(Classifier.load(tmp_path / "model"), [HATE[0], OFFENSIVE[0]]) == ["hate", "offensive"]


def test_the_export_scores_as_the_scikit_learn_pipeline_does(tmp_path):
    from feedveil.training import classic, ensemble

    fitted = ensemble.pipeline().fit(*map(list, zip(*invented_corpus(), strict=True)))
    classic.export(fitted, tmp_path)
    texts = [*POSTS, "", "unheard words", f"{HATE[0]} {HARMLESS[0]} {HARMLESS[0]}"]
    np.testing.assert_allclose(ClassicEngine(tmp_path).probabilities(texts), fitted.predict_proba(texts), atol=1e-5)


def test_holds_its_figures_on_davidson(classic, shared_dir):
    from sklearn.metrics import accuracy_score, f1_score

    from feedveil.training import corpora

    test = corpora.load(shared_dir / "data", "davidson").query("split == 'test'")
    predicted = labels(classic, test["text"])
    assert accuracy_score(test["gold"], predicted) >= 0.88
    assert f1_score(test["gold"], predicted, average="macro") >= 0.72
