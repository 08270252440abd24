"""The posts that benchmarks.speed times, and how it times them. No text occurs twice, so no cache can answer."""

import random
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

SCREENFUL = 20
LONG_POST_TWEETS = 40

Scorer = Callable[[list[str]], object]


@dataclass(frozen=True)
class Workloads:
    warm_up: list[str]
    singles: list[str]
    screenfuls: list[list[str]]
    bulk: list[str]
    held_out: list[str]
    long: list[str]

    def first(self, *, repeats: int, posts: int, long: int) -> "Workloads":
        """A sample, for a slow system. Each list is in random order."""
        return Workloads(
            self.warm_up,
            self.singles[:repeats],
            self.screenfuls[:repeats],
            self.bulk[:posts],
            self.held_out[:posts],
            self.long[:long],
        )


@dataclass(frozen=True)
class Timings:
    """Latencies are in milliseconds, and rates in posts a second."""

    single: list[float]
    screenful: list[float]
    bulk_rate: float
    held_out_rate: float
    long_rate: float


def draw(data: Path, posts: int, repeats: int) -> Workloads:
    """Real tweets while they last, then one tweet's first half joined to another's second.

    The held-out tweets are the corpus's dev split, which the default model was not trained on.
    """
    from feedveil.training import corpora

    table = corpora.load(data, "everyday_tweets").drop_duplicates("text").sample(frac=1, random_state=0)
    is_held_out = table["split"] == "dev"
    supply = _distinct(table["text"][~is_held_out].tolist(), taken=set(table["text"][is_held_out]))

    def take(count: int) -> list[str]:
        return list(islice(supply, count))

    warm_up, singles, screenfuls = take(SCREENFUL), take(repeats), [take(SCREENFUL) for _ in range(repeats)]
    bulk = take(posts)
    random.Random(0).shuffle(bulk)
    long = [" ".join(take(LONG_POST_TWEETS)) for _ in range(repeats)]
    return Workloads(warm_up, singles, screenfuls, bulk, table["text"][is_held_out].tolist()[:posts], long)


def _distinct(tweets: list[str], taken: set[str]) -> Iterator[str]:
    yield from tweets
    taken, chooser = taken | set(tweets), random.Random(0)
    while True:
        head, tail = (tweet.split() for tweet in chooser.sample(tweets, 2))
        text = " ".join(head[: len(head) // 2] + tail[len(tail) // 2 :])
        if text not in taken:
            taken.add(text)
            yield text


def milliseconds(score: Scorer, texts: list[str]) -> float:
    start = time.perf_counter()
    score(texts)
    return (time.perf_counter() - start) * 1000


def measure(score: Scorer, work: Workloads) -> Timings:
    score(work.warm_up)
    return Timings(
        [milliseconds(score, [text]) for text in work.singles],
        [milliseconds(score, texts) for texts in work.screenfuls],
        *(1000 * len(texts) / milliseconds(score, texts) for texts in (work.bulk, work.held_out, work.long)),
    )


def median_and_tail(latencies: Sequence[float]) -> str:
    tail = statistics.quantiles(latencies, n=20, method="inclusive")[-1]
    return f"{statistics.median(latencies):,.1f} / {tail:,.1f}"
