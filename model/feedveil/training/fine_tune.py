"""Fine-tunes the encoder, with checkpoints to resume from."""

import random
import time
from collections import defaultdict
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

_MAX_TOKENS = 64
_TOKENS_A_PASS = 480
# Each step mixes passes of different lengths, since length goes with corpus.
_PASSES_A_STEP = 2
_RATE = 1.3e-4
_EMBEDDING_RATE = 6e-4
_HEAD_RATE = 6e-4
_WARM_UP = 0.03
_CHECKPOINT_SECONDS = 120

Pass = tuple[torch.Tensor, torch.Tensor]


class Objective(NamedTuple):
    columns: tuple[str, ...] = OUTPUTS
    # From logits and those columns' values to one loss a post.
    loss: Callable[[torch.Tensor, torch.Tensor], torch.Tensor] = masked_loss
    rate: float = _RATE


_DEFAULT_OBJECTIVE = Objective()


def fine_tune(
    network: Network,
    tokenizer: Tokenizer,
    posts_for: Callable[[int], pd.DataFrame],
    rounds: int,
    checkpoint: Path,
    objective: Objective = _DEFAULT_OBJECTIVE,
) -> None:
    device = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
    network.to(device).train()
    embeddings = network.encoder.get_input_embeddings().weight
    body = [weight for weight in network.encoder.parameters() if weight is not embeddings]
    head = list(network.head.parameters())
    optimisers = [
        torch.optim.AdamW([{"params": body}, {"params": head}], betas=(0.9, 0.99), fused=True),
        torch.optim.SparseAdam([embeddings]),
    ]
    position = _resume(checkpoint, network, optimisers)
    # After resuming, which replaces the optimisers' groups.
    groups = [group for optimiser in optimisers for group in optimiser.param_groups]
    saved_at = time.monotonic()

    for number in range(position[0], rounds):
        steps = _steps(posts_for(number), tokenizer, random.Random(number), objective)
        first = position[1] if number == position[0] else 0
        progress = tqdm(range(first, len(steps)), f"Round {number + 1} of {rounds}", len(steps), initial=first)
        average_loss = None
        for step in progress:
            done = (number + (step + 0.5) / len(steps)) / rounds
            for group, peak in zip(groups, (objective.rate, _HEAD_RATE, _EMBEDDING_RATE), strict=True):
                group["lr"] = peak * min(done / _WARM_UP, 1, (1 - done) / 0.7)
            loss = _backward(network, steps[step], device, objective)
            torch.nn.utils.clip_grad_norm_(body + head, 2.0)
            for optimiser in optimisers:
                optimiser.step()
                optimiser.zero_grad()
            average_loss = loss if average_loss is None else 0.99 * average_loss + 0.01 * loss
            progress.set_postfix(loss=f"{average_loss:.3f}", refresh=False)
            if time.monotonic() - saved_at > _CHECKPOINT_SECONDS:
                _save(checkpoint, network, optimisers, (number, step + 1))
                saved_at = time.monotonic()
        _save(checkpoint, network, optimisers, (number + 1, 0))
    network.cpu().eval()


def _backward(network: Network, passes: list[Pass], device: torch.device, objective: Objective) -> float:
    posts = sum(len(ids) for ids, _ in passes)
    total = 0.0
    for ids, labels in passes:
        loss = objective.loss(network(ids.to(device)).cpu(), labels).sum()
        # A fixed divisor: dividing by the posts in the step would make long posts count for more than short ones.
        torch.autograd.backward(loss / 32)
        total += loss.item()
    return total / posts


def _steps(posts: pd.DataFrame, tokenizer: Tokenizer, rng: random.Random, objective: Objective) -> list[list[Pass]]:
    labels = torch.tensor(posts[list(objective.columns)].to_numpy(np.float32))
    tokens = [encoding.ids for encoding in tokenizer.encode_batch_fast(posts["normalised"].tolist())]
    tokens = [ids if len(ids) <= _MAX_TOKENS else [*ids[: _MAX_TOKENS - 1], ids[-1]] for ids in tokens]
    by_length = defaultdict(list)
    for index in rng.sample(range(len(tokens)), len(tokens)):
        by_length[len(tokens[index])].append(index)
    passes = [
        (torch.tensor([tokens[index] for index in batch]), labels[batch])
        for length, indices in by_length.items()
        for batch in np.array_split(indices, -(-len(indices) * length // _TOKENS_A_PASS))
    ]
    rng.shuffle(passes)
    return [passes[start : start + _PASSES_A_STEP] for start in range(0, len(passes), _PASSES_A_STEP)]


def _save(path: Path, network: Network, optimisers: list[torch.optim.Optimizer], position: tuple[int, int]) -> None:
    states = [optimiser.state_dict() for optimiser in optimisers]
    partial = path.with_suffix(".partial")
    torch.save({"network": network.state_dict(), "optimisers": states, "position": position}, partial)
    partial.replace(path)


def _resume(path: Path, network: Network, optimisers: list[torch.optim.Optimizer]) -> tuple[int, int]:
    """The round and step to carry on from."""
    if not path.exists():
        return 0, 0
    saved = torch.load(path, map_location="cpu", weights_only=True)
    network.load_state_dict(saved["network"])
    for optimiser, state in zip(optimisers, saved["optimisers"], strict=True):
        optimiser.load_state_dict(state)
    number, step = saved["position"]
    return number, step
