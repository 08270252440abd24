"""What classifying gives back. Plain dictionaries, the same in Python and in JSON."""

from typing import Literal, NotRequired, TypedDict

Label = Literal["hate", "offensive", "neither", "unchecked"]

CLASSES = ("hate", "offensive", "neither")
TOXICITY = ("toxic", "severe_toxic", "obscene", "threat", "insult", "identity_hate")
TARGETS = ("ethnicity", "religion", "gender", "sexuality", "age", "disability", "origin", "other")
BULLYING = ("age", "ethnicity", "gender", "religion", "other", "none")
PRESETS = ("lenient", "balanced", "strict")
DEFAULT_PRESET = "balanced"


class Scores(TypedDict):
    """Probabilities that sum to 1."""

    hate: float
    offensive: float
    neither: float


class Span(TypedDict):
    """A word that drove a verdict. `start` and `end` count code points, as Python does; JavaScript counts UTF-16."""

    start: int
    end: int
    start_utf16: int
    end_utf16: int
    weight: float


class Result(TypedDict):
    label: Label
    scores: Scores
    reason: NotRequired[str]
    language: NotRequired[str]
    toxicity: NotRequired[dict[str, float]]
    targets: NotRequired[dict[str, float]]
    cyberbullying: NotRequired[dict[str, float]]
    spans: NotRequired[list[Span]]


class Thresholds(TypedDict):
    hate: float
    offensive: float


class ModelInfo(TypedDict):
    name: str
    hash: str
    thresholds: dict[str, Thresholds]
    default_preset: str


def label_for(scores: Scores, thresholds: Thresholds) -> Label:
    """Hate is offensive too, so a post torn between the two is still flagged."""
    if scores["hate"] >= thresholds["hate"]:
        return "hate"
    if scores["hate"] + scores["offensive"] >= thresholds["offensive"]:
        return "offensive"
    return "neither"
