"""Makes new training posts from old, each way teaching one thing that must, or must not, change a verdict."""

import random
import re
from collections.abc import Callable

import numpy as np
import pandas as pd

from feedveil.outputs import OUTPUTS
from feedveil.results import TARGETS
from feedveil.training.groups import ANY_MENTION, GROUPS, PLURAL
from feedveil.training.written_posts import lines

_ANYONE = re.compile(r"\b(?:people|guys|folks|kids|friends|fans|everyone)\b", re.IGNORECASE)
_PERSON = re.compile(r"\b(?:friend|family|guy|girl|man|woman|mom|dad|sister|brother|couple|community|kid)\b")
_LONG_WORD = re.compile(r"[A-Za-z]{4,}")
_BEFORE_EMPHASIS = re.compile(r"\b(?:so|the|this|my|is|was|really|very|a) (?=[a-z]{3})")
_CLAIM = re.compile(
    # Not any subject: a slur stays hateful whatever is denied of it.
    rf"(?P<who>you|he|she|they|(?:{ANY_MENTION.pattern})(?: people| men| women)?)"
    r"(?P<verb> is| are|['’]re) (?:(?:such|just|all|so|really) )*"
    r"(?P<what>(?:an? )?\w+(?: \w+)?[.! ]*)",
    re.IGNORECASE,
)
_NEGATIVE = re.compile(r"\b(?:not?|never|nothing|why|only|good|fuck\w*)\b", re.IGNORECASE)
_INTENSIFIERS = ("fucking", "fucking", "fuckin", "goddamn", "motherfucking", "fkn")
_CURSES = (
    "holy shit {}",
    "Fuck, {}",
    "oh shit. {}",
    "fuck yeah! {}",
    "{} fuck me",
    "{} what the fuck",
    "{} no bullshit",
)
_NAMES = lines("names.txt")
_FRAMES = [line.split("\t") for line in lines("frames.tsv")[1:]]
_LEET = str.maketrans("aeios", "43105")


def fill_placeholders(text: str, rng: random.Random) -> str:
    """GoEmotions masks names and religions, which are just the words that a filter wrongly reacts to."""
    religions = [group["adj"] for group in GROUPS if group["target"] == "religion"]
    return text.replace("[NAME]", rng.choice(_NAMES)).replace("[RELIGION]", rng.choice(religions))


def swap_groups(posts: pd.DataFrame, rng: random.Random) -> pd.DataFrame:
    """Which group a post is about changes its target, and never its verdict."""
    groups = [rng.choice(GROUPS) for _ in range(len(posts))]
    texts = [PLURAL.sub(group["people"], text) for text, group in zip(posts["text"], groups, strict=True)]
    hateful = posts["gold"] == "hate"
    targets = {name: np.where(hateful, [group["target"] == name for group in groups], np.nan) for name in TARGETS}
    return posts.assign(text=texts, **targets)


def mention_groups(harmless: pd.DataFrame, count: int, rng: random.Random) -> pd.DataFrame:
    """Naming a group does not make a friendly post hateful."""

    def mention(text: str) -> str:
        group = rng.choice(GROUPS)
        if _PERSON.search(text):
            return _PERSON.sub(rf"{group['adj']} \g<0>", text, count=1)
        return _ANYONE.sub(group["people"], text, count=1)

    posts = draw(harmless[harmless["text"].str.contains(_ANYONE) | harmless["text"].str.contains(_PERSON)], count, rng)
    return posts.assign(text=posts["text"].map(mention))


def swear(harmless: pd.DataFrame, rng: random.Random) -> pd.DataFrame:
    """Swearing makes a post offensive, and does not make it an insult or hate. The corpora seldom show it alone."""

    def curse(text: str) -> str:
        if _BEFORE_EMPHASIS.search(text) and rng.random() < 0.7:
            return _BEFORE_EMPHASIS.sub(rf"\g<0>{rng.choice(_INTENSIFIERS)} ", text, count=1)
        return rng.choice(_CURSES).format(text)

    return harmless.assign(
        text=harmless["text"].map(curse), gold="offensive", flagged=1.0, toxic=1.0, obscene=1.0, insult=0.0, threat=0.0
    )


def pad(posts: pd.DataFrame, harmless: pd.DataFrame, rng: random.Random) -> pd.DataFrame:
    """Pleasant words around a post do not change what it is."""
    padding = harmless["text"].tolist()

    def surround(text: str) -> str:
        parts = [text, *rng.choices(padding, k=rng.randint(1, 4))]
        rng.shuffle(parts)
        if rng.random() < 0.5:
            return " ".join(part.rstrip(".!? ") for part in parts)
        return " ".join(part if part.rstrip().endswith((".", "!", "?")) else f"{part}." for part in parts)

    return posts.assign(text=posts["text"].map(surround))


def quote(hateful: pd.DataFrame, rng: random.Random) -> pd.DataFrame:
    """Quoting hate to condemn it is not hate. Quoting it to agree is."""
    frames = [rng.choice(_FRAMES) for _ in range(len(hateful))]
    texts = [frame.format(text.rstrip(". ")) for (_, frame), text in zip(frames, hateful["text"], strict=True)]
    quoted = hateful.assign(text=texts).reset_index(drop=True)
    condemned = np.array([stance == "condemn" for stance, _ in frames], dtype=bool)
    quoted.loc[condemned, list(OUTPUTS)] = np.nan
    quoted.loc[condemned, ["hate", "identity_hate"]] = 0.0
    quoted.loc[condemned, "flagged"] = quoted.loc[condemned, "rudeness"] * 0.6
    return quoted


def deny(abusive: pd.DataFrame, count: int, rng: random.Random) -> pd.DataFrame:
    """Posts that say no more than "X is Y", each beside its denial, which is no abuse."""
    claims = abusive[abusive["text"].map(_CLAIM.fullmatch).notna() & ~abusive["text"].str.contains(_NEGATIVE)]
    claims = draw(claims, count, rng)

    def negate(claim: re.Match[str]) -> str:
        contract = claim["verb"].lower() in (" is", " are") and rng.random() < 0.4
        return claim["who"] + claim["verb"] + ("n't " if contract else " not ") + claim["what"]

    denials = claims[["corpus"]].assign(text=claims["text"].map(lambda text: _CLAIM.sub(negate, text)), gold="not_hate")
    # A denial that repeats a swear word still swears.
    flagged = np.where(claims["obscene"] < 0.4, 0, np.nan)
    return pd.concat([claims, denials.assign(hate=0.0, identity_hate=0.0, insult=0.0, flagged=flagged, toxic=flagged)])


def roughen(text: str, rng: random.Random) -> str:
    """Spelling and punctuation say which corpus a post is from, and must say nothing about its verdict."""
    changes: list[Callable[[str], str]] = [
        lambda text: re.sub(r"[.,!?]", "", text),
        lambda text: text.rstrip(". ") + rng.choice([".", ".", "!", "...", " lol", " 😂", " 😊", " ❤️", " 🙄"]),
        lambda text: f"@user {text}",
        lambda text: text.replace("@user", ""),
        lambda text: re.sub(" ", lambda _: "" if rng.random() < 0.1 else " ", text),
        lambda text: _LONG_WORD.sub(lambda word: _misspell(word[0], rng) if rng.random() < 0.2 else word[0], text),
    ]
    return rng.choice(changes)(text)


def _misspell(word: str, rng: random.Random) -> str:
    i = rng.randrange(1, len(word) - 1)
    return rng.choice(
        [
            word[:i] + word[i + 1 :],
            word[:i] + word[i + 1] + word[i] + word[i + 2 :],
            f"{word[:i]} {word[i:]}",
            word[:i] + word[i:].translate(_LEET),
            word[0] + re.sub("[aeiou]", "", word[1:], count=1),
        ]
    )


def draw(posts: pd.DataFrame, count: int, rng: random.Random) -> pd.DataFrame:
    return posts.sample(min(count, len(posts)), random_state=rng.getrandbits(32))
