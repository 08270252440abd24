"""Gathers the corpora's train splits into one table, and fills the gaps in their labels."""

import random
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit

from feedveil.outputs import FLAGGED, OUTPUTS
from feedveil.results import TARGETS, TOXICITY
from feedveil.text.characters import to_ascii
from feedveil.text.lexicon import LONGEST_WORD, Lexicon, Usage
from feedveil.text.normalise import Normaliser
from feedveil.training import augment, corpora, lexical, written_posts
from feedveil.training.groups import ANY_MENTION, MENTIONS

COLUMNS = ["text", "corpus", "gold", *OUTPUTS]
_PLAIN_WORD = re.compile(rf"(?<![\w@#*$])[a-z]{{1,{LONGEST_WORD}}}(?![\w*$@])")
_STRETCHED = re.compile(r"(.)\1\1")


def gather(data: Path) -> tuple[pd.DataFrame, set[str]]:
    """The training posts, and the content keys of every dev and test post. Corpora overlap, so those are kept out."""
    tables = [corpora.load(data, name).reindex(columns=[*COLUMNS, "split"]) for name in corpora.available(data)]
    posts = pd.concat(tables, ignore_index=True)
    keys = posts["text"].map(corpora.content_key)
    held_out = set(keys[posts["split"] != "train"])
    if (balanced := data / "jigsaw/test_balanced.csv.gz").exists():
        held_out.update(pd.read_csv(balanced, keep_default_na=False)["comment_text"].map(corpora.content_key))
    posts = posts.loc[~keys.isin(held_out), COLUMNS]
    rng = random.Random(0)
    posts["text"] = [augment.fill_placeholders(text, rng) if "[" in text else text for text in posts["text"]]
    return posts.reset_index(drop=True), held_out


def count_words(posts: pd.DataFrame, dictionary: Iterable[str]) -> Lexicon:
    """`dictionary` adds real words that the posts lack, so that they are not taken for misspellings."""
    seen: Counter[str] = Counter()
    flagged: Counter[str] = Counter()
    harmless: Counter[str] = Counter()
    for text, score, gold in zip(posts["text"], posts["flagged"], posts["gold"], strict=True):
        words = set(_PLAIN_WORD.findall(to_ascii(text).lower()))
        seen.update(words)
        if score > 0.5:
            flagged.update(words)
        elif gold in ("neither", "ordinary"):
            harmless.update(words)
    usage = {word: Usage(1, 0) for word in dictionary if _PLAIN_WORD.fullmatch(word)}
    for word, count in seen.items():
        # A rare spelling found only in abuse is a disguise, and must stay open to repair.
        if (count >= 10 or word in usage or harmless[word] >= 2) and not _STRETCHED.search(word):
            usage[word] = Usage(count, round(count * flagged[word] / max(flagged[word] + harmless[word], 1)))
    return Lexicon(usage)


def complete(posts: pd.DataFrame, labelled: pd.DataFrame, normalise: Normaliser) -> pd.DataFrame:
    """Gives every output negatives from every corpus; without them it learns to recognise the corpus instead.

    A lexical teacher, fitted on the corpora that label rudeness, says whether a post that is not hate is offensive.
    It reads posts without their names for groups, so that it cannot pass on a prejudice against those words.
    """
    posts = posts.assign(normalised=posts["text"].map(normalise))
    written = written_posts.written(random.Random(0), copies=2).query("split == 'train'")
    extra = pd.concat([written.reindex(columns=COLUMNS), labelled], ignore_index=True)
    both = pd.concat([posts, extra.assign(normalised=extra["text"].map(normalise))], ignore_index=True)
    lessons = both[both["flagged"].notna() & (both["gold"] != "hate") & (both["corpus"] != "trac1")]
    swearing = _swear_words(lessons)
    ordinary = both[both["gold"] == "ordinary"].sample(frac=0.3, random_state=0).assign(flagged=0.0, weight=0.3)
    lessons = pd.concat([lessons.assign(weight=1.0), ordinary])
    teacher = lexical.fit(lessons.assign(normalised=_without_groups(lessons)), rate=0.5)
    opinion = expit(lexical.logits(teacher, _without_groups(posts)))

    swears = np.array([not swearing.isdisjoint(_PLAIN_WORD.findall(text)) for text in posts["normalised"]])
    posts["rudeness"] = np.maximum(opinion[:, FLAGGED], 0.8 * swears)
    # The teacher takes any gloomy post for a slightly rude one, so its lower range counts as harmless.
    posts["flagged"] = posts["flagged"].fillna(((posts["rudeness"] - 0.4) / 0.5).clip(0, 1).where(posts["gold"] != ""))
    calm = posts["flagged"] < 0.1
    for label in TOXICITY:
        posts[label] = posts[label].fillna(pd.Series(0.0, posts.index).where(calm))
    posts["identity_hate"] = posts["identity_hate"].fillna(posts["hate"])
    posts["toxic"] = posts["toxic"].fillna(posts["flagged"].where(posts["gold"] != "hate"))
    posts["obscene"] = posts["obscene"].fillna(pd.Series(opinion[:, OUTPUTS.index("obscene")], posts.index))
    return _with_targets(posts)


def _swear_words(lessons: pd.DataFrame) -> set[str]:
    """Words that labellers flag nearly wherever they stand. Corpora gathered by searching for words cannot tell."""
    lessons = lessons[lessons["corpus"].isin(["olid", "jigsaw", "written", "model_labelled"])]
    words = lessons.assign(word=lessons["normalised"].map(lambda text: [*{*_PLAIN_WORD.findall(text)}])).explode("word")
    usage = words.groupby("word")["flagged"].agg(["size", "mean"])
    return {word for word in usage.index[(usage["size"] >= 20) & (usage["mean"] > 0.84)] if not ANY_MENTION.match(word)}


def _without_groups(posts: pd.DataFrame) -> list[str]:
    return [ANY_MENTION.sub("", text) for text in posts["normalised"]]


def _with_targets(posts: pd.DataFrame) -> pd.DataFrame:
    """Hate that names groups is taken to target them. A post that is not hate and names none targets none."""
    named = pd.DataFrame(
        {target: [bool(pattern.search(text)) for text in posts["normalised"]] for target, pattern in MENTIONS.items()},
        posts.index,
    ).reindex(columns=list(TARGETS), fill_value=False)
    names_any = named.any(axis=1)
    known = ((posts["gold"] == "hate") & names_any) | ((posts["hate"] < 0.05) & ~names_any)
    posts[list(TARGETS)] = posts[list(TARGETS)].fillna(named.astype(float).where(known, np.nan, axis=0))
    return posts
