"""Plain cases of each kind of post that filters get wrong. Model-written and model-labelled; never train on them.

Hate attacks people for a protected trait. Offensive is any other swearing, insult or threat. All else is neither.
A kind is a file beside this one, `KIND.tsv` (`expect`, a tab, the text; no quoting), or is built in `generated.py`.
"""

from pathlib import Path

from tests.model.behaviour.generated import generated

# The labels that meet each expectation. Only `unchecked` is met by declining to judge.
ACCEPTED = {
    "hate": {"hate"},
    "offensive": {"offensive"},
    "flagged": {"hate", "offensive"},
    "neither": {"neither"},
    "not_hate": {"offensive", "neither"},
    "unchecked": {"unchecked"},
    "checked": {"hate", "offensive", "neither"},
}


def suites() -> dict[str, list[tuple[str, str]]]:
    """Each kind's cases, as (expect, text)."""
    written = {path.stem: _read(path) for path in Path(__file__).parent.glob("*.tsv")}
    return dict(sorted((written | generated()).items()))


def passes(expect, result) -> bool:
    return result["label"] in ACCEPTED[expect]


def _read(path):
    _header, *lines = path.read_text(encoding="utf-8").splitlines()
    return [tuple(line.split("\t")) for line in lines]
