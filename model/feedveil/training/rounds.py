"""Chooses what an encoder reads in each round: most often, the posts that teach most."""

import random
from dataclasses import dataclass

import numpy as np
import pandas as pd

from feedveil.outputs import BULLYING_COLUMNS, OUTPUTS
from feedveil.text.normalise import Normaliser
from feedveil.training import augment, corpora, written_posts
from feedveil.training.groups import PLURAL
from feedveil.training.pool import COLUMNS

# How often a post is read in a round, by corpus or by corpus and verdict.
_READINGS = {
    "cad": 0.5,
    "cad hate": 1.2,
    "cad offensive": 1.2,
    "cyberbullying": 0.1,
    "davidson": 1.0,
    "davidson hate": 1.7,
    "davidson offensive": 0.55,
    "dynahate": 1.7,
    "edos": 0.4,
    "edos hate": 0.8,
    "everyday_tweets": 0.3,
    "goemotions": 0.35,
    "hatemoji": 1.3,
    "hateval": 0.3,
    "hatexplain": 1.1,
    "hinglish_top": 0.6,
    "implicit_hate": 1.0,
    "implicit_hate hate": 1.2,
    "jigsaw": 0.45,
    "jigsaw flagged": 1.0,
    "measuring_hate_speech": 0.6,
    "model_labelled": 1.5,
    "olid": 1.2,
    "own": 8.0,
    "sentimix ordinary": 0.6,
    "thar": 1.3,
    "trac1 flagged": 0.15,
    "trac1 neither": 0.7,
}
_WORDS_READ = 90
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
        posts = pd.concat([drawn[~swap], self._unseen(augment.swap_groups(drawn[swap], rng)), self.invented(number)])
        posts["text"] = [augment.roughen(text, rng) if rng.random() < 0.2 else text for text in posts["text"]]
        return _for_encoder(posts.assign(normalised=posts["text"].map(self.normalise)))

    def for_lexical_model(self) -> pd.DataFrame:
        """Everything at once, since that member is quick to fit."""
        made = pd.concat([self.extra, self.invented(0)])
        posts = pd.concat([self.pool, made.assign(normalised=made["text"].map(self.normalise))], ignore_index=True)
        return posts.assign(weight=posts["corpus"].map(_LEXICAL_WEIGHTS).fillna(1.0))

    def invented(self, number: int) -> pd.DataFrame:
        """Model-written posts, and posts put together from others."""
        rng = random.Random(-number - 1)
        pool = self.pool
        written = written_posts.written(rng, copies=3).query("split == 'train'").reindex(columns=COLUMNS)
        short = pool[pool["normalised"].str.count(" ").between(3, 14)]
        pleasant = short[(short["gold"] == "ordinary") & (short["rudeness"] < 0.08)]
        hateful = short[(short["gold"] == "hate") & (short["corpus"] == "dynahate")]
        judged = pd.concat([short[short["corpus"].isin(["dynahate", "jigsaw"])], written])
        abusive = pd.concat([pool[pool["corpus"].isin(["dynahate", "jigsaw", "hatemoji"])], written])
        abusive = abusive[(abusive["gold"] == "hate") | (abusive["insult"] == 1)]
        size = len(pool) // 120
        posts = pd.concat(
            [
                written,
                augment.mention_groups(pleasant, size, rng),
                augment.swear(augment.draw(pleasant, size // 2, rng), rng),
                augment.swear(augment.mention_groups(pleasant, size // 5, rng), rng),
                augment.pad(augment.draw(judged, 2 * size if len(pleasant) else 0, rng), pleasant, rng),
                augment.deny(abusive, size // 3, rng),
                augment.quote(augment.draw(hateful, size // 2, rng), rng),
            ],
            ignore_index=True,
        )
        return self._unseen(posts)

    def _unseen(self, posts: pd.DataFrame) -> pd.DataFrame:
        """A made-up post can match a dev or test post by chance."""
        return posts.loc[[corpora.content_key(text) not in self.held_out for text in posts["text"]]]


def _for_encoder(posts: pd.DataFrame) -> pd.DataFrame:
    """The cyberbullying classes are topics, which the lexical member names better."""
    return posts[["normalised", "corpus", *OUTPUTS[: BULLYING_COLUMNS.start]]].reindex(
        columns=["normalised", "corpus", *OUTPUTS]
    )


def _share(posts: pd.DataFrame, number: int) -> pd.DataFrame:
    """Spreads each post's readings evenly over the rounds."""
    by_verdict = (posts["corpus"] + " " + posts["gold"]).map(_READINGS)
    readings = by_verdict.fillna(posts["corpus"].map(_READINGS)).fillna(0).to_numpy(float, copy=True)
    if "rudeness" in posts:
        # The lexical member clears plainly harmless posts, so the encoder needs those that only look rude.
        readings *= np.where(posts["gold"] == "ordinary", 0.5 + 5 * posts["rudeness"].clip(upper=0.5), 1)
        # A long post's abuse may lie past what the encoder reads of it.
        readings *= np.where(posts["normalised"].str.count(" ") > _WORDS_READ, 0.5, 1)
    phase = np.random.default_rng(0).random(len(posts))
    counts = np.floor(phase + readings * (number + 1)) - np.floor(phase + readings * number)
    return posts.iloc[np.repeat(np.arange(len(posts)), counts.astype(int))]
