"""Fine-tunes an encoder, with checkpoints to resume from."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import torch
from tokenizers import Tokenizer
from tqdm import tqdm

from feedveil.outputs import OUTPUTS
from feedveil.training.loss import masked_loss
from feedveil.training.network import Network
from feedveil.training.packing import ROW_TOKENS, Packed

_HEAD_RATE = 4e-4
_WARM_UP = 0.05
_FEWEST_STEPS_A_ROUND = 100
_CHECKPOINT_SECONDS = 120


class Recipe(NamedTuple):
    rounds: int
    rate: float
    # Words added to a vocabulary have more to learn than the layers do.
    embedding_rate: float
    tokens_a_step: int
    columns: tuple[str, ...] = OUTPUTS
    # From logits and those columns' values to one loss a post.
    loss: Callable[[torch.Tensor, torch.Tensor], torch.Tensor] = masked_loss


def fine_tune(
    network: Network, tokenizer: Tokenizer, posts_for: Callable[[int], pd.DataFrame], recipe: Recipe, checkpoint: Path
) -> None:
    """Leaves `network` on the GPU, if there is one."""
    device = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
    network.to(device).train()
    embeddings = network.encoder.get_input_embeddings().weight
    body = [weight for weight in network.encoder.parameters() if weight is not embeddings]
    groups = (body, [embeddings], list(network.head.parameters()))
    optimiser = torch.optim.AdamW([{"params": group} for group in groups], betas=(0.9, 0.98), eps=1e-6, fused=True)
    first_round, first_step = _resume(checkpoint, network, optimiser)
    saved_at = time.monotonic()

    for number in range(first_round, recipe.rounds):
        posts = posts_for(number).sample(frac=1, random_state=number)
        packed = Packed(posts["normalised"].tolist(), tokenizer, device)
        labels = torch.tensor(posts[list(recipe.columns)].to_numpy(np.float32), device=device)
        rows = max(min(recipe.tokens_a_step // ROW_TOKENS, packed.rows // _FEWEST_STEPS_A_ROUND), 1)
        steps = packed.rows // rows
        first = first_step if number == first_round else 0
        for step in tqdm(range(first, steps), f"{checkpoint.stem} {number + 1}/{recipe.rounds}", steps, initial=first):
            done = (number + (step + 0.5) / steps) / recipe.rounds
            for group, peak in zip(
                optimiser.param_groups, (recipe.rate, recipe.embedding_rate, _HEAD_RATE), strict=True
            ):
                group["lr"] = peak * min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))
            batch = packed.batch(step * rows, rows)
            torch.autograd.backward(recipe.loss(network(batch), labels[batch.posts.start : batch.posts.stop]).mean())
            torch.nn.utils.clip_grad_norm_([weight for group in groups for weight in group], 1.0)
            optimiser.step()
            optimiser.zero_grad()
            if time.monotonic() - saved_at > _CHECKPOINT_SECONDS:
                _save(checkpoint, network, optimiser, (number, step + 1))
                saved_at = time.monotonic()
        _save(checkpoint, network, optimiser, (number + 1, 0))
    network.eval()


def _save(path: Path, network: Network, optimiser: torch.optim.Optimizer, position: tuple[int, int]) -> None:
    partial = path.with_suffix(".partial")
    torch.save({"network": network.state_dict(), "optimiser": optimiser.state_dict(), "position": position}, partial)
    partial.replace(path)


def _resume(path: Path, network: Network, optimiser: torch.optim.Optimizer) -> tuple[int, int]:
    """The round and step to carry on from."""
    if not path.exists():
        return 0, 0
    saved = torch.load(path, map_location="cpu", weights_only=True)
    network.load_state_dict(saved["network"])
    optimiser.load_state_dict(saved["optimiser"])
    number, step = saved["position"]
    return number, step
