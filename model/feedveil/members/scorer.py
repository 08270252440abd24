"""Runs the members over passages: the lexical one on all, and each slower one only where there is still doubt."""

import os
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tokenizers import Tokenizer

from feedveil.members.blend import Blend, Floats
from feedveil.members.encoder import Encoder
from feedveil.members.lexical import Lexical

LEXICAL, SCREEN, ENCODER = "lexical.npz", "screen.onnx", "encoder.onnx"
TOKENIZER, BLEND = "tokenizer.json", "blend.npz"


class Scorer:
    def __init__(self, folder: Path, threads: int | None) -> None:
        self.lexical = Lexical.read(folder / LEXICAL)
        self.tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        self.screen, self.encoder = Encoder(folder / SCREEN), Encoder(folder / ENCODER)
        self.blend = Blend.read(folder / BLEND)
        self.threads = threads or os.cpu_count() or 1

    def logits(self, passages: Iterable[str], *, gated: bool = True) -> dict[str, Floats]:
        """By normalised passage. The encoders work on other cores while this thread reads on through `passages`."""
        logits: dict[str, Floats] = {}
        pending = {}
        # A pool a call, so that one caller's passages never queue behind another's.
        with ThreadPoolExecutor(self.threads) as pool:
            for passage in passages:
                if passage not in logits:
                    lexical = self.lexical.logits(passage)
                    logits[passage] = self.blend.logits(lexical)
                    if not gated or self.blend.in_doubt(0, logits[passage]):
                        pending[passage] = pool.submit(self._read, passage, lexical, gated)
        return logits | {passage: future.result() for passage, future in pending.items()}

    def _read(self, passage: str, lexical: Floats, gated: bool) -> Floats:
        ids = self.tokenizer.encode(passage).ids
        screen = self.screen.logits(ids)
        if gated and not self.blend.in_doubt(1, screened := self.blend.logits(lexical, screen)):
            return screened
        return self.blend.final_logits(passage, lexical, screen, self.encoder.logits(ids))
