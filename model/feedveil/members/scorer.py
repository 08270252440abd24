"""Runs the members over passages: the lexical one on all, and the slow encoder only where it may matter."""

import os
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from feedveil.members.blend import Blend, Floats
from feedveil.members.encoder import Encoder
from feedveil.members.lexical import Lexical

ENCODER, TOKENIZER, LEXICAL, BLEND = "encoder.onnx", "tokenizer.json", "lexical.npz", "blend.npz"


class Scorer:
    def __init__(self, folder: Path, threads: int | None) -> None:
        self.lexical = Lexical.read(folder / LEXICAL)
        self.encoder = Encoder(folder / ENCODER, folder / TOKENIZER)
        self.blend = Blend.read(folder / BLEND)
        self.threads = threads or os.cpu_count() or 1

    def logits(self, passages: Iterable[str], *, gated: bool = True) -> dict[str, Floats]:
        """By normalised passage. The encoder works on other cores while this thread reads on through `passages`."""
        lexical: dict[str, Floats] = {}
        pending = {}
        # A pool a call, so that one caller's passages never queue behind another's.
        with ThreadPoolExecutor(self.threads) as pool:
            for passage in passages:
                if passage not in lexical:
                    lexical[passage] = self.lexical.logits(passage)
                    if not gated or self.blend.needs_encoder(lexical[passage]):
                        pending[passage] = pool.submit(self.encoder.logits, passage)
        encoded = {passage: future.result() for passage, future in pending.items()}
        return {passage: self.blend.logits(passage, row, encoded.get(passage)) for passage, row in lexical.items()}
