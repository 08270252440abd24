"""A fine-tuned transformer, as int8 ONNX."""

from functools import reduce
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

MAX_TOKENS = 128
_OVERLAP_TOKENS = 24


class Encoder:
    def __init__(self, model: Path) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        # Callers run posts side by side, which is faster than sharing one post out, and leaves no thread spinning.
        options.intra_op_num_threads = 1
        # The fused operator is not vectorised, and would take a third of the time.
        self._session = onnxruntime.InferenceSession(
            model, options, providers=["CPUExecutionProvider"], disabled_optimizers=["SkipLayerNormFusion"]
        )

    def logits(self, ids: list[int]) -> NDArray[np.float32]:
        """One text a call: int8 scales are chosen over the whole input, so neighbours would move its score."""
        first, *tokens, last = ids
        starts = range(0, max(len(tokens) - _OVERLAP_TOKENS, 1), MAX_TOKENS - _OVERLAP_TOKENS)
        inputs = (np.array([[first, *tokens[start : start + MAX_TOKENS], last]], np.int64) for start in starts)
        worst: NDArray[np.float32] = reduce(
            np.maximum, (self._session.run(None, {"ids": window})[0][0] for window in inputs)
        )
        return worst
