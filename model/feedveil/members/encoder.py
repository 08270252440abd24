"""The fine-tuned transformer, as int8 ONNX."""

from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

_MAX_TOKENS = 128
_OVERLAP_TOKENS = 24


class Encoder:
    def __init__(self, model: Path, tokenizer: Path) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        # Callers run posts side by side, which is faster than sharing one post out, and leaves no thread spinning.
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        self._tokenizer = Tokenizer.from_file(str(tokenizer))

    def logits(self, text: str) -> NDArray[np.float32]:
        """One text a call: int8 scales are chosen over the whole input, so neighbours would move its score."""
        first, *tokens, last = self._tokenizer.encode(text).ids
        starts = range(0, max(len(tokens) - _OVERLAP_TOKENS, 1), _MAX_TOKENS - _OVERLAP_TOKENS)
        inputs = (np.array([[first, *tokens[start : start + _MAX_TOKENS], last]], np.int64) for start in starts)
        worst: NDArray[np.float32] = np.max([self._session.run(None, {"ids": ids})[0][0] for ids in inputs], axis=0)
        return worst
