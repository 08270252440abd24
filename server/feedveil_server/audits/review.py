"""The researcher's own labels: which post to label next, and what the labels say about the model's rates.

The random sample is stratified by the model's label. Each stratum is served in the order of its posts' keys, which is
random, and its sample is the unbroken run of labelled posts at the start of that order. A post labelled because it is
borderline therefore counts only once the random order reaches it, and cannot bias an estimate.
"""

import random
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from feedveil.results import CLASSES
from feedveil_server.audits.intervals import Estimate, Stratum, stratified
from feedveil_server.audits.store import Audit
from feedveil_server.scoring import FLAGGED

Queue = Literal["random", "borderline"]
Review = Literal["hate", "offensive", "neither", "unsure"]

# What the model missed hides among its many unflagged posts, so they get half of the sample.
_SHARES = {"hate": 1, "offensive": 1, "neither": 2}
_AFTER_EVERY_KEY = b"\xff" * 32


@dataclass
class Findings:
    labelled: int
    sampled: int
    unsure: int
    precision: dict[str, Estimate | None]
    prevalence: dict[str, Estimate | None]


def next_post(audit: Audit, queue: Queue) -> sqlite3.Row | None:
    number = _next_random(audit) if queue == "random" else _next_borderline(audit)
    return post(audit, number)


def post(audit: Audit, number: int | None) -> sqlite3.Row | None:
    row: sqlite3.Row | None = audit.db.execute("SELECT * FROM posts WHERE number = ?", [number]).fetchone()
    return row


def set_review(audit: Audit, number: int, review: Review) -> None:
    audit.db.execute("UPDATE posts SET review = ? WHERE number = ? AND hate IS NOT NULL", [review, number])


def sample(audit: Audit, label: str) -> list[sqlite3.Row]:
    unlabelled = _first_unlabelled(audit, label)
    query = "SELECT number, review FROM posts WHERE label = ? AND key < ?"
    return audit.db.execute(query, [label, unlabelled["key"] if unlabelled else _AFTER_EVERY_KEY]).fetchall()


def findings(audit: Audit, sizes: Mapping[str, int]) -> Findings:
    """`sizes` counts the posts with each of the model's labels. Posts marked unsure are left out of every share."""
    samples = {label: [row["review"] for row in sample(audit, label)] for label in CLASSES}

    def share(truly: Sequence[str], among: Sequence[str]) -> Estimate | None:
        strata = [(samples[label], sizes[label]) for label in among]
        return stratified(
            [Stratum(sum(map(seen.count, truly)), len(seen) - seen.count("unsure"), size) for seen, size in strata]
        )

    classes = {"hate": ["hate"], "offensive": ["offensive"], "flagged": FLAGGED}
    (labelled,) = audit.db.execute("SELECT count(*) FROM posts INDEXED BY by_review WHERE review NOT NULL").fetchone()
    return Findings(
        labelled=labelled,
        sampled=sum(map(len, samples.values())),
        unsure=sum(seen.count("unsure") for seen in samples.values()),
        precision={name: share(labels, among=labels) for name, labels in classes.items()},
        prevalence={name: share(labels, among=CLASSES) for name, labels in classes.items()},
    )


def _first_unlabelled(audit: Audit, label: str) -> sqlite3.Row | None:
    query = "SELECT number, key FROM posts WHERE label = ? AND review IS NULL ORDER BY key LIMIT 1"
    row: sqlite3.Row | None = audit.db.execute(query, [label]).fetchone()
    return row


def _next_random(audit: Audit) -> int | None:
    """Keeps the strata near their shares, in an order that does not give the model's label away."""
    heads = {label: row["number"] for label in CLASSES if (row := _first_unlabelled(audit, label))}
    progress = {label: len(sample(audit, label)) / _SHARES[label] for label in heads}
    jitter = random.Random(sum(heads.values()))
    return heads[min(heads, key=lambda label: progress[label] + 3 * jitter.random())] if heads else None


def _next_borderline(audit: Audit) -> int | None:
    """The post nearest to a threshold that would change its label."""
    query = """
        SELECT number FROM posts WHERE hate IS NOT NULL AND review IS NULL
        ORDER BY min(
            abs(hate - coalesce(hate_threshold, 0.5)),
            iif(label = 'hate', 1, abs(hate + offensive - coalesce(offensive_threshold, 0.5)))
        ) LIMIT 1
    """
    row = audit.db.execute(query).fetchone()
    return int(row["number"]) if row else None
