"""How the members' logits become one calibrated logit an output."""

import re
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from feedveil.outputs import FLAGGED, HATE

Floats = NDArray[np.floating]

_DENIAL = re.compile(r"\b(?:am|is|are|was|were|'[msr]e?|ur|youre|im) (?:not|no|never)\b|\b(?:is|are|ai|was|were)n'?t\b")


@dataclass
class Blend:
    # Lexical logits for hate and flagged. Below both, a passage is plainly harmless and skips the encoder.
    gate: Floats
    # Rows: the encoder's weight, the lexical member's, and the bias.
    both: Floats
    # The same, for a passage that denies something ("is not ..."): counting words cannot tell it from the claim.
    denial: Floats
    # Rows: the lexical member's weight and the bias, for passages that skip the encoder.
    alone: Floats
    # Logits taken off a lone sentence, and off any passage for each e-fold in a post's windows, since the worst of
    # many passages rises with their number.
    discounts: Floats

    @classmethod
    def read(cls, path: Path) -> Self:
        with np.load(path) as file:
            return cls(**file)

    def write(self, path: Path) -> None:
        np.savez(path, **asdict(self))

    def needs_encoder(self, lexical: Floats) -> bool:
        return bool(lexical[HATE] > self.gate[0] or lexical[FLAGGED] > self.gate[1])

    def logits(self, passage: str, lexical: Floats, encoder: Floats | None) -> Floats:
        if encoder is None:
            return np.asarray(self.alone[0] * lexical + self.alone[1])
        weights = self.denial if _DENIAL.search(passage) else self.both
        return np.asarray(weights[0] * encoder + weights[1] * lexical + weights[2])
