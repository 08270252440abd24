"""Fits the lexical member."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
import torch
from numpy.typing import NDArray
from tqdm import tqdm

from feedveil.members.lexical import HASH_BITS, WORD_WEIGHT, Lexical, hashed_features
from feedveil.outputs import OUTPUTS
from feedveil.training.loss import masked_loss

_FEATURES = 250_000
_BATCH = 1024


def fit(posts: pd.DataFrame, *, epochs: int = 3, rate: float = 0.16) -> Lexical:
    """`posts` has `normalised` text, the output columns and a `weight`."""
    features = [hashed_features(text) for text in posts["normalised"]]
    model = _untrained(features)
    labels = torch.tensor(posts[list(OUTPUTS)].to_numpy(np.float32))
    importance = torch.tensor(posts["weight"].to_numpy(np.float32))
    # These share memory with the model's arrays, so the optimiser fills the model in.
    weights, bias = torch.from_numpy(model.weights).requires_grad_(), torch.from_numpy(model.bias).requires_grad_()
    with torch.no_grad():
        bias += labels.nanmean(0).nan_to_num(0.01).logit(1e-3)
    groups: list[dict[str, Any]] = [{"params": [weights], "lr": rate}, {"params": [bias], "lr": 0.1}]
    optimiser = torch.optim.Adagrad(groups, eps=0.02, fused=True)
    rng = np.random.default_rng(0)
    batches = [
        batch
        for _ in range(epochs)
        for batch in np.array_split(rng.permutation(len(posts)), max(len(posts) // _BATCH, 10))
    ]
    for batch in tqdm(batches, desc="Lexical model", disable=None):
        rows, values = zip(*(model.vectorise(features[index]) for index in batch), strict=True)
        offsets = torch.tensor(np.cumsum([0, *map(len, rows[:-1])]), dtype=torch.int32)
        logits = bias + torch.nn.functional.embedding_bag(
            torch.from_numpy(np.concatenate(rows)),
            weights,
            offsets,
            mode="sum",
            per_sample_weights=torch.from_numpy(np.concatenate(values)),
        )
        optimiser.zero_grad()
        torch.autograd.backward(masked_loss(logits, labels[batch]) @ importance[batch])
        optimiser.step()
    return model


def logits(model: Lexical, texts: Iterable[str]) -> NDArray[np.float32]:
    return np.array([model.logits(text) for text in texts], np.float32).reshape(-1, len(OUTPUTS))


def _untrained(features: list[NDArray[np.uint32]]) -> Lexical:
    counts = np.bincount(np.concatenate(features), minlength=1 << HASH_BITS)
    commonest = np.argsort(-counts, kind="stable")[:_FEATURES]
    hashes = np.sort(commonest[counts[commonest] > 1]).astype(np.uint32)
    idf = (np.log(len(features) / counts[hashes]) + 1) * np.where(hashes & 1, WORD_WEIGHT, 1)
    weights = np.zeros((len(hashes) + 1, len(OUTPUTS)), np.float32)
    return Lexical(hashes, np.append(0, idf).astype(np.float32), weights, np.zeros(len(OUTPUTS), np.float32))
