"""The loss that both members train on."""

import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from feedveil.outputs import OUTPUTS

# The verdict comes first; the other outputs must not pull the encoder away from it.
_WEIGHTS = {"hate": 1.0, "flagged": 0.8, "insult": 0.3, "threat": 0.3}
_OUTPUT_WEIGHTS = torch.tensor([_WEIGHTS.get(output, 0.12) for output in OUTPUTS])


def masked_loss(logits: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    """One loss a post. A NaN label means that the corpus is silent, and costs nothing."""
    losses = binary_cross_entropy_with_logits(logits, labels.nan_to_num(), reduction="none")
    return (losses * ~labels.isnan()) @ _OUTPUT_WEIGHTS.to(logits.device, non_blocking=True)
