"""What scoring a batch of texts means, wherever it runs."""

from dataclasses import dataclass
from typing import Protocol

from feedveil import ModelInfo, Result

FLAGGED = ("hate", "offensive")


@dataclass(frozen=True)
class Settings:
    engine: str
    preset: str
    explain: bool = False


class Classifies(Protocol):
    """A classifier, or something that stands in front of one."""

    info: ModelInfo

    def classify(self, texts: list[str], *, explain: bool = ..., preset: str = ...) -> list[Result]: ...


def score(classifier: Classifies, settings: Settings, texts: list[str]) -> list[Result]:
    results = classifier.classify(texts, preset=settings.preset)
    if settings.explain:
        # Explaining costs several verdicts, and only a flagged post has anything to explain.
        flagged = [index for index, result in enumerate(results) if result["label"] in FLAGGED]
        explained = classifier.classify([texts[index] for index in flagged], explain=True, preset=settings.preset)
        for index, result in zip(flagged, explained, strict=True):
            results[index]["spans"] = result.get("spans", [])
    return results
