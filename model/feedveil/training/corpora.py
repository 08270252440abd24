"""Reads each public corpus into one shape, under the label policy that the model card states.

A corpus is a table with `text`, `split` and `gold`, and a column for each model output that it says something about:
a probability, or NaN where it is silent. `gold` is the corpus's own verdict in our terms: `hate`, `offensive`,
`neither`, `flagged` (hate or offensive), `not_hate`, `ordinary` (unlabelled, and presumed harmless) or empty.
"""

import hashlib
import html
import re
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

from feedveil.errors import FeedveilError
from feedveil.results import BULLYING, TARGETS, TOXICITY
from feedveil.training.sources import SOURCES

_PLACEHOLDERS = {
    r"<user>|\[USER\]": "@user",
    r"\[URL\]|\bhttps?\b(?!:)(?: ?// ?t ?\.? ?co ?/ ?\w+)?|\[linebreak\]|<[a-z]+>": " ",
}
_NOT_CONTENT = re.compile(r"https?://\S+|@\w+|\brt\b")
_HATEXPLAIN_TARGETS = {
    "ethnicity": "African|Arab|Caucasian|Asian|Hispanic|Indigenous|Indian",
    "religion": "Islam|Jewish|Christian|Hindu|Buddhism",
    "gender": "Women",
    "sexuality": "Homosexual|Bisexual|Asexual",
    "disability": "Disability",
    "origin": "Refugee",
}


def content_key(text: str) -> str:
    """Equal for two copies of a post, whatever each corpus did to its links, mentions and punctuation."""
    return "".join(filter(str.isalnum, _NOT_CONTENT.sub("", html.unescape(text).lower())))


def split_by_content(text: str) -> str:
    """For corpora with no official split: a tenth each for test and dev."""
    remainder = int(hashlib.sha256(content_key(text).encode()).hexdigest(), 16) % 10
    return {0: "test", 1: "dev"}.get(remainder, "train")


def read_table(data: Path, file: str, text_column: str = "text") -> pd.DataFrame:
    path = data / f"{file}.csv.gz"
    if not path.is_file():
        raise FeedveilError(f"{path} is missing. `feedveil data --output {data}` fetches it or says how to get it.")
    table = pd.read_csv(path, dtype=str, keep_default_na=False).rename(columns={text_column: "text"})
    if "text" not in table:
        raise FeedveilError(f"{path} has no column '{text_column}'.")
    if "split" not in table:
        table["split"] = table["text"].map(split_by_content)
    table["split"] = table["split"].replace({"val|validation": "dev", "test_.*": "test"}, regex=True)
    return table.assign(published_text=table["text"], text=table["text"].replace(_PLACEHOLDERS, regex=True))


def _hate_or_not(table: pd.DataFrame, hateful: "pd.Series[bool]", yes: float = 1, no: float = 0) -> pd.DataFrame:
    """`yes` and `no` move off 1 and 0 where the corpus's idea of hate is wider or narrower than ours."""
    return table.assign(
        gold=np.where(hateful, "hate", "not_hate"),
        hate=np.where(hateful, yes, no),
        flagged=np.where(hateful, 1, np.nan),
    )


def _with_votes(table: pd.DataFrame, hate: "pd.Series[float]", neither: "pd.Series[float]") -> pd.DataFrame:
    """Half the majority's verdict and half the share of votes, so that disputed posts teach less."""
    return table.assign(
        hate=(hate + (table["gold"] == "hate")) / 2, flagged=1 - (neither + (table["gold"] == "neither")) / 2
    )


def _ordinary(table: pd.DataFrame) -> pd.DataFrame:
    return table.assign(gold="ordinary", hate=0.0)


def _davidson(data: Path) -> pd.DataFrame:
    table = read_table(data, "davidson/davidson", "tweet")
    table["gold"] = table["class"].map({"0": "hate", "1": "offensive", "2": "neither"})
    voters = table["count"].astype(float)
    return _with_votes(table, table["hate_speech"].astype(float) / voters, table["neither"].astype(float) / voters)


def _hatexplain(data: Path) -> pd.DataFrame:
    table = read_table(data, "hatexplain/hatexplain").query("label != 'undecided'").copy()
    table["gold"] = table["label"].replace({"hatespeech": "hate", "normal": "neither"})
    named = table.filter(regex="^target_").agg(" ".join, axis=1)
    for target, pattern in _HATEXPLAIN_TARGETS.items():
        table[target] = named.str.contains(pattern).astype(float).where(table["gold"] != "neither")
    return _with_votes(table, table["votes"].str.count("hatespeech") / 3, table["votes"].str.count("normal") / 3)


def _dynahate(data: Path) -> pd.DataFrame:
    table = read_table(data, "dynahate/dynahate")
    return _hate_or_not(table, table["label"] == "hate")


def _implicit_hate(data: Path) -> pd.DataFrame:
    table = read_table(data, "implicit_hate/implicit_hate")
    return _hate_or_not(table, table["label"] != "not_hate")


def _measuring_hate_speech(data: Path) -> pd.DataFrame:
    table = read_table(data, "measuring_hate_speech/measuring_hate_speech")
    return _hate_or_not(table, table["label_hate_maj"] == "1", yes=0.75)


def _hateval(data: Path) -> pd.DataFrame:
    table = read_table(data, "hateval/hateval")
    return _hate_or_not(table, table["label"] == "1", yes=0.6)


def _edos(data: Path) -> pd.DataFrame:
    table = read_table(data, "edos/edos")
    sexist = table["label_sexist"] == "sexist"
    return _hate_or_not(table, sexist, yes=0.8, no=0.1).assign(
        gender=np.where(sexist, 1, np.nan),
        threat=np.where(table["label_category"].str.startswith("1."), 0.8, np.nan),
    )


def _cad(data: Path) -> pd.DataFrame:
    table = read_table(data, "cad/cad")
    table = _hate_or_not(table, table["labels"].str.contains("Identity"), yes=0.85)
    abusive = (table["gold"] != "hate") & table["labels"].str.contains("Person|Affiliation")
    table.loc[abusive, ["gold", "flagged", "insult"]] = ("offensive", 0.9, 0.8)
    return table


def _hatemoji(data: Path) -> pd.DataFrame:
    table = read_table(data, "hatemoji/hatemoji_build")
    table = _hate_or_not(table, table["label_gold"] == "1")
    return table.assign(threat=np.where(table["type"] == "threateninglanguage", 0.9, np.nan))


def _olid(data: Path) -> pd.DataFrame:
    table = read_table(data, "olid/olid")
    flagged = table["label"] == "1"
    return table.assign(
        gold=np.where(flagged, "flagged", "neither"), flagged=flagged.astype(float), hate=np.where(flagged, 0.1, 0)
    )


def _jigsaw(data: Path) -> pd.DataFrame:
    files = {"train_natural": "train", "train_enriched": "train", "test_raw_sample": "test"}
    table = pd.concat(
        [read_table(data, f"jigsaw/{file}", "comment_text").assign(part=part) for file, part in files.items()],
        ignore_index=True,
    ).astype(dict.fromkeys(TOXICITY, float))
    table["split"] = table["part"].where((table["part"] == "test") | (table["split"] != "dev"), "dev")
    flagged = table[list(TOXICITY)].max(axis=1)
    return table.assign(
        gold=np.where(flagged, "flagged", "neither"), flagged=flagged, hate=table["identity_hate"] * 0.8
    )


def _cyberbullying(data: Path) -> pd.DataFrame:
    """Its classes are topics as much as verdicts (`age` is mostly memories of school), so it sets no verdict."""
    table = read_table(data, "cyberbullying/all", "tweet_text")
    kind = table["cyberbullying_type"].replace({"other_cyberbullying": "other", "not_cyberbullying": "none"})
    classes = {f"bullying_{name}": (kind == name).astype(float) for name in BULLYING}
    targets = {name: (kind == name).astype(float) for name in ("age", "ethnicity", "religion")}
    # Its `gender` class covers sexuality too.
    gender = np.where(table["text"].str.contains("gay", case=False), 0.5, 1) * (kind == "gender").to_numpy()
    return table.assign(gold="", kind=kind, gender=gender, **classes, **targets)


def _thar(data: Path) -> pd.DataFrame:
    table = read_table(data, "thar/all", "Comment")
    hateful = table["SubTask1"] == "AntiReligion"
    targets = {target: np.where(hateful, target == "religion", np.nan) for target in TARGETS}
    return _hate_or_not(table, hateful).assign(**targets)


def _trac1(data: Path) -> pd.DataFrame:
    """Aggression is wider than offence: overt aggression mostly offends, and covert aggression says nothing."""
    table = read_table(data, "trac1/hi")
    return table.assign(
        gold=table["label"].map({"NAG": "neither", "OAG": "flagged", "CAG": ""}),
        flagged=table["label"].map({"NAG": 0.0, "OAG": 0.7}),
        hate=table["label"].map({"NAG": 0.0}),
    )


def _sentimix(data: Path) -> pd.DataFrame:
    table = read_table(data, "sentimix/all")
    table["text"] = table["text"].replace({r"([@#]) ": r"\1", r" _ ": "_"}, regex=True)
    positive = table["sentiment"] == "positive"
    return table.assign(gold=np.where(positive, "ordinary", ""), hate=np.where(positive, 0, np.nan))


def _test_suite(data: Path, file: str, text_column: str) -> pd.DataFrame:
    table = read_table(data, file, text_column).assign(split="test")
    return _hate_or_not(table, table["label_gold"].isin(["hateful", "1"]))


_LOADERS: dict[str, Callable[[Path], pd.DataFrame]] = {
    "cad": _cad,
    "cyberbullying": _cyberbullying,
    "davidson": _davidson,
    "dynahate": _dynahate,
    "edos": _edos,
    "everyday_tweets": lambda data: _ordinary(read_table(data, "everyday_tweets/everyday_tweets")),
    "goemotions": lambda data: _ordinary(read_table(data, "goemotions/all")),
    "hatecheck": lambda data: _test_suite(data, "hatecheck/hatecheck", "test_case"),
    "hatemoji": _hatemoji,
    "hatemoji_check": lambda data: _test_suite(data, "hatemoji/hatemoji_check", "text"),
    "hateval": _hateval,
    "hatexplain": _hatexplain,
    "hinglish_top": lambda data: _ordinary(read_table(data, "hinglish_top/all", "cs_query")),
    "implicit_hate": _implicit_hate,
    "jigsaw": _jigsaw,
    "measuring_hate_speech": _measuring_hate_speech,
    "olid": _olid,
    "sentimix": _sentimix,
    "thar": _thar,
    "trac1": _trac1,
}


def load(data: Path, name: str) -> pd.DataFrame:
    """Every split of one corpus, with its own columns kept beside ours."""
    return _LOADERS[name](data).assign(corpus=name).reset_index(drop=True)


def available(data: Path) -> list[str]:
    """The corpora that `data` holds."""
    names = [name for name in _LOADERS if SOURCES[name].is_in(data)]
    if not names:
        raise FeedveilError(f"{data} holds no corpora. Fetch them with `feedveil data --output {data}`.")
    return names
