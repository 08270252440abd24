"""Model-written posts and model-made labels, which cover what the public corpora leave out."""

import csv
import random
import re
from pathlib import Path

import pandas as pd

from feedveil.results import TARGETS
from feedveil.training import corpora
from feedveil.training.groups import GROUPS, WRITTEN

_GROUP_SLOTS = ("people", "adj", "log", "logon")
_SLOT = re.compile(r"\{(\w+)\}")
_A_BEFORE_VOWEL = re.compile(r"\b([Aa]) (?=[AEIOUaeio])")


def lines(name: str) -> list[str]:
    return (WRITTEN / name).read_text(encoding="utf-8").splitlines()


_FILLERS = {"name": lines("names.txt"), "insult": lines("insults.txt"), "others": lines("others.txt")}


def with_verdicts(table: pd.DataFrame) -> pd.DataFrame:
    """Adds the two verdict outputs that `gold` implies."""
    return table.assign(
        hate=table["gold"].map({"hate": 1.0, "offensive": 0.0, "neither": 0.0, "not_hate": 0.0}),
        flagged=table["gold"].map({"hate": 1.0, "offensive": 1.0, "neither": 0.0, "flagged": 1.0}),
    )


def written(rng: random.Random, copies: int) -> pd.DataFrame:
    """Each post `copies` times, its slots filled afresh. All copies of a post share a split; there is no test split."""
    rows = []
    for path in sorted(WRITTEN.glob("??_*.tsv")):
        for post in csv.DictReader(lines(path.name), delimiter="\t", quoting=csv.QUOTE_NONE):
            split = "dev" if corpora.split_by_content(post["text"]) == "dev" else "train"
            for _ in range(copies):
                text, target = _fill(post["text"], rng)
                rows.append((text, post["label"], f"{post['tags']},{target}", split, path.stem))
    table = with_verdicts(pd.DataFrame(rows, columns=["text", "gold", "tags", "split", "kind"]))
    for label in ("obscene", "insult", "threat"):
        table[label] = table["tags"].str.contains(label).astype(float)
    # Hate need not be tagged as an insult to be one.
    table["insult"] = table["insult"].mask((table["gold"] == "hate") & (table["insult"] == 0))
    return _with_targets(table).assign(corpus="written", toxic=table["flagged"], identity_hate=table["hate"])


def model_labelled(data: Path) -> pd.DataFrame:
    """Real Hinglish posts, from corpora that have no labels for hate."""
    tables = [
        corpora.load(data, name)[["id", "text", "split"]].merge(pd.read_csv(path, dtype=str, keep_default_na=False))
        for name in corpora.available(data)
        if (path := WRITTEN / f"labels_{name}.csv").exists()
    ]
    table = pd.concat(tables) if tables else pd.DataFrame(columns=["text", "split", "label", "tags"], dtype=str)
    return _with_targets(with_verdicts(table.rename(columns={"label": "gold"}))).assign(corpus="model_labelled")


def _with_targets(table: pd.DataFrame) -> pd.DataFrame:
    hateful = table["gold"] == "hate"
    return table.assign(**{name: (table["tags"].str.contains(name) & hateful).astype(float) for name in TARGETS})


def _fill(template: str, rng: random.Random) -> tuple[str, str]:
    slots = [slot for slot in _SLOT.findall(template) if slot in _GROUP_SLOTS]
    group = rng.choice([group for group in GROUPS if all(group[slot] for slot in slots)])
    text = _SLOT.sub(lambda slot: group[slot[1]] if slot[1] in slots else rng.choice(_FILLERS[slot[1]]), template)
    return _A_BEFORE_VOWEL.sub(r"\1n ", text) if "a {" in template.lower() else text, group["target"] if slots else ""
