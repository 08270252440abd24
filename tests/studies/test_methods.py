"""The studies' cleaning, splits and figures."""

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedveil.studies import coded_hate, cyberbullying, fused, hinglish, scoring, toxic_comments
from feedveil.studies.run import Run, hold_out
from feedveil.training import metrics


def test_cyberbullying_cleaning_keeps_negations_and_hashtag_words():
    text = "@sam The 2 #Bullies are NOT women, you’re wrong &amp; don’t care https://example.com/a"
    assert cyberbullying.Cleaner()(text) == "bully not woman wrong dont care"


def test_hinglish_cleaning_keeps_devanagari_words_whole():
    assert hinglish.clean("@raju_99 Kya BAAT hai!! 😂 नमस्ते दुनिया। https://example.com") == "kya baat hai नमस्ते दुनिया"


@given(st.text())
def test_cleaning_gives_words_with_single_spaces(text):
    for cleaned in (hinglish.clean(text), toxic_comments.clean(text), cyberbullying.Cleaner()(text)):
        assert cleaned == " ".join(cleaned.split())


def test_fused_adds_93_examples_and_no_probe():
    assert len(set(coded_hate.EXAMPLES)) == 93
    assert not {probe.lower() for probe in fused.PROBES} & set(coded_hate.EXAMPLES)


@pytest.fixture
def posts():
    return pd.DataFrame(
        {
            "text": [f"post {number}" for number in range(1000)],
            "label": ["rare"] * 100 + ["common"] * 900,
            "split": (["test"] + ["train"] * 9) * 100,
        }
    )


@pytest.mark.parametrize("share", [0.05, 0.2])
def test_hold_out_is_stratified_and_never_trains_on_a_test_post(posts, share):
    posts.loc[1, "text"] = "RT @someone: Post 0!"
    training, held_out = hold_out(posts, share)
    assert held_out["label"].value_counts().to_dict() == {"common": 900 * share, "rare": 100 * share}
    assert set(training["split"]) == {"train"}
    assert training.index.intersection([1, *held_out.index]).empty


def test_quick_sample_keeps_enough_of_a_rare_class(posts, tmp_path):
    sample = Run("ensemble", tmp_path, tmp_path, quick=True).sample(posts, ["rare", "common"], quick_size=100)
    assert sample["label"].value_counts().to_dict() == {"common": 90, "rare": 30}


def test_finished_part_is_reused_only_for_the_same_inputs(tmp_path):
    calls = []

    def double(values):
        calls.append(values)
        return values * 2

    for values in (["a"], ["a"], ["b"]):
        assert Run("ensemble", tmp_path, tmp_path).once(double, values) == values * 2
    assert calls == [["a"], ["b"]]


def test_folds_give_mean_and_standard_error():
    folds = [metrics.classification(list("aabb"), list(predicted), "ab") for predicted in ("aabb", "abab")]
    assert scoring.across_folds(folds)["f1"] == {"value": 0.75, "standard_error": 0.25}
