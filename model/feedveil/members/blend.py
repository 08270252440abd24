"""How the members' logits become one calibrated logit an output, and when a slower member is asked."""

import re
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from feedveil.outputs import FLAGGED, HATE

Floats = NDArray[np.floating]

# Quickest first. Each stage blends its own member with those before it.
STAGES = ("lexical", "screen", "encoder")
_DENIAL = re.compile(r"\b(?:am|is|are|was|were|'[msr]e?|ur|youre|im) (?:not|no|never)\b|\b(?:is|are|ai|was|were)n'?t\b")
_DENIAL_WORDS = 14


@dataclass
class Blend:
    # By stage, member and output.
    weights: Floats
    # By stage and output.
    biases: Floats
    # For each stage but the last, logits for hate and flagged. Below both, a passage is harmless and goes no further.
    gates: Floats
    # Weights by member, then biases, for a short denial ("is not ..."). Only the encoder can tell it from the claim.
    denial: Floats

    @classmethod
    def read(cls, path: Path) -> Self:
        with np.load(path) as file:
            return cls(**file)

    def write(self, path: Path) -> None:
        np.savez(path, **asdict(self))

    def logits(self, *members: Floats) -> Floats:
        """From the members that have read one passage, or a row each of several."""
        stage = len(members) - 1
        return _weighted_sum(members, self.weights[stage], self.biases[stage])

    def final_logits(self, passage: str, *members: Floats) -> Floats:
        if passage.count(" ") < _DENIAL_WORDS and _DENIAL.search(passage):
            return _weighted_sum(members, self.denial[:-1], self.denial[-1])
        return self.logits(*members)

    def in_doubt(self, stage: int, logits: Floats) -> NDArray[np.bool_]:
        hate, flagged = self.gates[stage]
        return np.asarray((logits[..., HATE] > hate) | (logits[..., FLAGGED] > flagged))


def _weighted_sum(members: tuple[Floats, ...], weights: Floats, bias: Floats) -> Floats:
    return np.asarray(sum(map(np.multiply, members, weights), bias))
