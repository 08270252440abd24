"""Intervals, and the review's estimates on audits whose truth is known."""

import random

import pytest

from feedveil_server.audits import review, rows
from feedveil_server.audits.intervals import Stratum, difference, stratified, wilson
from feedveil_server.audits.store import Store
from feedveil_server.dashboard.summary import summarise

# The model's label, the true one, and how many such posts there are.
POPULATION = [("hate", "hate", 10), ("hate", "neither", 30), ("offensive", "offensive", 20), ("neither", "hate", 4)]
POPULATION += [("neither", "neither", 136), ("unchecked", "hate", 50)]


def test_wilson_matches_scipy():
    from scipy.stats import binomtest

    for hits, total in [(0, 10), (1, 29), (81, 263), (5, 5)]:
        assert wilson(hits, total)[1:] == pytest.approx(binomtest(hits, total).proportion_ci(method="wilson"))


def test_a_difference_is_newcombes():
    assert difference(wilson(48, 80), wilson(56, 70)) == pytest.approx((0.2, 0.0524, 0.3339), abs=1e-4)


def test_the_stratified_interval_covers_a_rare_truth():
    chance = random.Random(0)
    strata = [(40, 150, 50), (30, 800, 50), (60, 9050, 100)]
    truth = sum(hits for hits, _, _ in strata) / 10_000

    def covers():
        drawn = [Stratum(sum(n < hits for n in chance.sample(range(size), k)), k, size) for hits, size, k in strata]
        _, low, high = stratified(drawn)
        return low <= truth <= high

    assert sum(covers() for _ in range(1000)) >= 930


@pytest.fixture
def audit():
    store = Store.of_user()
    with store.create("Known", source="file", keep_text=True, keep_authors=False) as audit:
        posts = [(label, truth) for label, truth, count in POPULATION for _ in range(count)]
        for number, (label, truth) in enumerate(posts):
            hate = 0.5 + number / 1000 if label == "hate" else 0.01
            scores = {"hate": hate, "offensive": 0.9 if label == "offensive" else 0.01, "neither": 0}
            post = rows.Post(rows.key_of(str(number)), text=truth)
            rows.insert(audit, [rows.row_of(audit, post, {"label": label, "scores": scores})])
    with store.open(audit.id) as audit:
        audit.db.execute("PRAGMA synchronous = OFF")
        yield audit


def label_truthfully(audit, queue, count):
    for _ in range(count):
        post = review.next_post(audit, queue)
        review.set_review(audit, post["number"], post["text"])
    return summarise(audit).findings


def test_a_sample_brackets_the_truth_and_a_census_finds_it(audit):
    sampled = label_truthfully(audit, "random", 60)
    assert sampled.precision["hate"].low < 0.25 < sampled.precision["hate"].high
    assert sampled.prevalence["hate"].low < 0.07 < sampled.prevalence["hate"].high

    census = label_truthfully(audit, "random", 140)
    assert census.precision["hate"] == pytest.approx((0.25,) * 3)
    assert census.prevalence["hate"] == pytest.approx((0.07,) * 3)
    assert census.precision["flagged"].value == pytest.approx(0.5)
    assert review.next_post(audit, "random") is None


def test_borderline_posts_come_nearest_first_and_stay_out_of_the_sample(audit):
    findings = label_truthfully(audit, "borderline", 5)
    assert [row["number"] for row in audit.db.execute("SELECT number FROM posts WHERE review NOT NULL ORDER BY 1")] == [
        1,
        2,
        3,
        4,
        5,
    ]
    assert (findings.labelled, findings.sampled, findings.precision["hate"]) == (5, 0, None)


def test_a_flagged_post_counts_for_each_of_its_targets():
    store = Store.of_user()
    scores = {"hate": 0.5, "offensive": 0.3, "neither": 0.2}
    with store.create("Targets", source="file", keep_text=False, keep_authors=False) as audit:
        for label in ("hate", "offensive", "neither", "failed"):
            result = {"label": label, "scores": scores, "targets": {"religion": 0.9, "origin": 0.5, "age": 0.49}}
            rows.insert(audit, [rows.row_of(audit, rows.Post(rows.key_of(label)), result)])
    with store.open(audit.id) as audit:
        targets = summarise(audit).targets
    assert [targets[name].rate("flagged").value for name in ("religion", "origin", "age")] == [2 / 3, 2 / 3, 0]
