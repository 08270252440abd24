"""The loss that both members train on."""

import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from feedveil.outputs import FLAGGED, HATE, OUTPUTS

# The verdict comes first; the other outputs must not pull the encoder away from it.
_OUTPUT_WEIGHTS = torch.tensor([{HATE: 1.0, FLAGGED: 0.8}.get(column, 0.12) for column in range(len(OUTPUTS))])


def masked_loss(logits: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    """One loss a post. A NaN label means that the corpus is silent, and costs nothing."""
    losses = binary_cross_entropy_with_logits(logits, labels.nan_to_num(), reduction="none")
    return (losses * ~labels.isnan()) @ _OUTPUT_WEIGHTS
