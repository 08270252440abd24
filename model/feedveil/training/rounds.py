"""Chooses what the encoder reads in each round. Its time is short, so it goes to the posts that teach most."""

import random
from dataclasses import dataclass

import numpy as np
import pandas as pd

from feedveil.text.normalise import Normaliser
from feedveil.training import augment, corpora, written_posts
from feedveil.training.groups import PLURAL
from feedveil.training.pool import COLUMNS

# How often a post is read in eight rounds, by corpus or by corpus and verdict.
_READINGS = {
    "cad": 0.35,
    "cad hate": 1.0,
    "cad offensive": 1.0,
    "cyberbullying": 0.06,
    "davidson": 0.9,
    "davidson hate": 2.5,
    "davidson offensive": 0.35,
    "dynahate": 2.2,
    "edos": 0.3,
    "edos hate": 0.8,
    "everyday_tweets": 0.1,
    "goemotions": 0.2,
    "hatemoji": 1.5,
    "hateval": 0.2,
    "hatexplain": 1.3,
    "hinglish_top": 0.3,
    "implicit_hate": 1.1,
    "implicit_hate hate": 1.5,
    "jigsaw": 0.2,
    "jigsaw flagged": 1.0,
    "measuring_hate_speech": 0.4,
    "model_labelled": 2.0,
    "olid": 1.4,
    "own": 8.0,
    "sentimix": 0.4,
    "thar": 1.4,
    "trac1": 0.1,
    "trac1 neither": 0.6,
}
_WORDS_READ = 55
# DynaHate was written so that words alone mislead.
_LEXICAL_WEIGHTS = {"dynahate": 0.5, "hateval": 0.5, "trac1": 0.5, "model_labelled": 2.0, "written": 2.0, "own": 5.0}


@dataclass
class Rounds:
    pool: pd.DataFrame
    extra: pd.DataFrame
    held_out: set[str]
    normalise: Normaliser

    def posts(self, number: int) -> pd.DataFrame:
        """The same for the same `number`, so that a resumed run carries on where it stopped."""
        rng = random.Random(number)
        drawn = pd.concat([_share(self.pool, number), _share(self.extra, number)], ignore_index=True)
        swap = (drawn["corpus"] == "dynahate") & (drawn["text"].str.count(PLURAL.pattern, flags=PLURAL.flags) == 1)
        swap &= np.array([rng.random() < 0.4 for _ in range(len(drawn))])
        posts = pd.concat([drawn[~swap], augment.swap_groups(drawn[swap], rng), self.invented(number)])
        posts["text"] = [augment.roughen(text, rng) if rng.random() < 0.2 else text for text in posts["text"]]
        return posts.assign(normalised=posts["text"].map(self.normalise)).reset_index(drop=True)

    def for_lexical_model(self) -> pd.DataFrame:
        """Everything at once, since that member is quick to fit."""
        made = pd.concat([self.extra, *map(self.invented, range(4))])
        posts = pd.concat([self.pool, made.assign(normalised=made["text"].map(self.normalise))], ignore_index=True)
        return posts.assign(weight=posts["corpus"].map(_LEXICAL_WEIGHTS).fillna(1.0))

    def invented(self, number: int) -> pd.DataFrame:
        """Model-written posts, and posts put together from others."""
        rng = random.Random(-number - 1)
        pool = self.pool
        written = written_posts.written(rng, copies=1).query("split == 'train'").reindex(columns=COLUMNS)
        short = pool[pool["normalised"].str.count(" ").between(3, 14)]
        pleasant = short[(short["gold"] == "ordinary") & (short["rudeness"] < 0.08)]
        hateful = short[(short["gold"] == "hate") & (short["corpus"] == "dynahate")]
        judged = pd.concat([short[short["corpus"].isin(["dynahate", "jigsaw"])], written, written])
        abusive = pd.concat([pool[pool["corpus"].isin(["dynahate", "jigsaw", "hatemoji"])], written])
        abusive = abusive[(abusive["gold"] == "hate") | (abusive["insult"] == 1)]
        size = len(pool) // 1000
        posts = pd.concat(
            [
                written.sample(frac=0.65, random_state=number),
                augment.mention_groups(pleasant, size, rng),
                augment.swear(augment.draw(pleasant, size // 2, rng), rng),
                augment.swear(augment.mention_groups(pleasant, size // 5, rng), rng),
                augment.pad(augment.draw(judged, size if len(pleasant) else 0, rng), pleasant, rng),
                augment.deny(abusive, size, rng),
                augment.quote(augment.draw(hateful, size, rng), rng),
            ],
            ignore_index=True,
        )
        return posts[~posts["text"].map(corpora.content_key).isin(self.held_out)]


def _share(posts: pd.DataFrame, number: int) -> pd.DataFrame:
    """Spreads each post's readings evenly over the rounds."""
    by_verdict = (posts["corpus"] + " " + posts["gold"]).map(_READINGS)
    readings = by_verdict.fillna(posts["corpus"].map(_READINGS)).to_numpy(float, copy=True)
    if "rudeness" in posts:
        # The lexical member clears plainly harmless posts, so the encoder needs those that only look rude.
        readings *= np.where(posts["gold"] == "ordinary", 0.5 + 5 * posts["rudeness"].clip(upper=0.5), 1)
        # A long post's abuse may lie past what the encoder reads of it.
        readings *= np.where(posts["normalised"].str.count(" ") > _WORDS_READ, 0.25, 1)
    phase = np.random.default_rng(0).random(len(posts))
    return posts[np.floor(phase + readings * (number + 1) / 8) > np.floor(phase + readings * number / 8)]
