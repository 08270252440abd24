"""Intervals, and the review's estimates on audits whose truth is known."""

import numpy as np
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


@pytest.mark.parametrize("posts", [300, 10_000])
def test_the_stratified_interval_covers_a_feeds_rare_truth(posts):
    chance = np.random.default_rng(0)
    flag_rates, truly_hate = np.array([0.015, 0.08, 0.905]), np.array([0.3, 0.04, 0.006])

    def covers():
        sizes = chance.multinomial(posts, flag_rates)
        sampled = np.minimum(sizes, [50, 50, 100])
        _, low, high = stratified(list(map(Stratum, chance.binomial(sampled, truly_hate), sampled, sizes)))
        return low <= flag_rates @ truly_hate <= high

    assert sum(covers() for _ in range(2000)) >= 0.92 * 2000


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
    assert census.precision["hate"] == pytest.approx(wilson(10, 40))
    assert census.prevalence["hate"].value == pytest.approx(0.07)
    assert census.prevalence["hate"] == pytest.approx(wilson(14, 200), abs=0.005)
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
