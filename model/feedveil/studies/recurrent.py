"""The LSTM that two studies share: words in, one sigmoid a label out."""

import logging
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Self

import numpy as np
import torch
from numpy.typing import ArrayLike, NDArray
from pydantic import BaseModel
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer, models, pre_tokenizers, trainers
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits

from feedveil.studies.run import SEED, Run

FILES = _SHAPE, _VOCABULARY, _WEIGHTS = ["shape.json", "tokenizer.json", "weights.safetensors"]
_UNKNOWN = "[UNK]"
_WORDS = 20_000
_MAX_WORDS = 100
_WIDTH = 64
_BATCH_SIZE = 32
_MAX_EPOCHS = 8
_log = logging.getLogger(__name__)


class Shape(BaseModel):
    labels: int
    # Both directions and the maximum over words, rather than one direction's last state.
    bidirectional: bool = False
    # The width of a dense layer, with dropout, before the outputs.
    dense: int | None = None


class _Network(nn.Module):
    def __init__(self, shape: Shape, words: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(words, _WIDTH)
        # PyTorch's unit-variance start would leave rare words as loud noise.
        nn.init.uniform_(self.embedding.weight, -0.05, 0.05)
        self.lstm = nn.LSTM(_WIDTH, _WIDTH, batch_first=True, bidirectional=shape.bidirectional)
        # With the forget gate open from the start, early words reach the last state.
        nn.init.ones_(self.lstm.get_parameter("bias_ih_l0")[_WIDTH : 2 * _WIDTH])
        width = _WIDTH * (1 + shape.bidirectional)
        hidden = [nn.Linear(width, shape.dense), nn.ReLU(), nn.Dropout(0.5)] if shape.dense else []
        self.head = nn.Sequential(*hidden, nn.Linear(shape.dense or width, shape.labels))

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        states, _ = self.lstm(self.embedding(ids))
        logits: torch.Tensor = self.head(states.amax(1) if self.lstm.bidirectional else states[:, -1])
        return logits


class Recurrent:
    """Takes texts that a study has already cleaned, with spaces between their words."""

    def __init__(self, shape: Shape, tokenizer: Tokenizer) -> None:
        self._shape, self._tokenizer = shape, tokenizer
        self._network = _Network(shape, tokenizer.get_vocab_size()).eval()

    @classmethod
    def fit(cls, run: Run, shape: Shape, texts: list[str], labels: ArrayLike) -> Self:
        """`labels` has a row a text. A run that has fitted the same before reads it back."""
        targets = np.array(labels, np.float32).reshape(len(texts), shape.labels)
        folder = run.checkpoint("lstm", (shape.model_dump(), texts, targets.tolist()))
        if not folder.exists():
            torch.manual_seed(SEED)
            model = cls(shape, _vocabulary(texts))
            model._train(texts, torch.from_numpy(targets))
            model.save(folder.with_suffix(".partial"))
            folder.with_suffix(".partial").replace(folder)
        return cls.load(folder)

    @classmethod
    def load(cls, folder: Path) -> Self:
        shape = Shape.model_validate_json((folder / _SHAPE).read_bytes())
        model = cls(shape, Tokenizer.from_file(str(folder / _VOCABULARY)))
        model._network.load_state_dict(load_file(folder / _WEIGHTS))
        return model

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / _SHAPE).write_text(self._shape.model_dump_json(), encoding="utf-8")
        self._tokenizer.save(str(folder / _VOCABULARY), pretty=False)
        save_file(self._network.state_dict(), folder / _WEIGHTS)

    def probabilities(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """A row a text, and a column a label."""
        return self._logits(self._ids(texts)).sigmoid().numpy()

    def _ids(self, texts: Sequence[str]) -> list[list[int]]:
        return [self._tokenizer.encode(text or _UNKNOWN).ids for text in texts]

    @torch.no_grad()
    def _logits(self, ids: list[list[int]]) -> torch.Tensor:
        logits = torch.empty(len(ids), self._shape.labels)
        for batch in _batches(ids, range(len(ids))):
            logits[batch] = self._network(torch.tensor([ids[index] for index in batch]))
        return logits

    def _train(self, texts: list[str], labels: torch.Tensor) -> None:
        """Stops when the loss on a tenth of the posts, kept aside, no longer falls, and keeps the best epoch."""
        rng, ids = random.Random(SEED), self._ids(texts)
        order = rng.sample(range(len(ids)), len(ids))
        aside, training = order[: len(ids) // 10], order[len(ids) // 10 :]
        optimiser = torch.optim.Adam(self._network.parameters(), fused=True)
        best_loss, best_weights = float("inf"), {}
        for epoch in range(1, _MAX_EPOCHS + 1):
            self._network.train()
            batches = list(_batches(ids, rng.sample(training, len(training))))
            for batch in rng.sample(batches, len(batches)):
                logits = self._network(torch.tensor([ids[index] for index in batch]))
                # A fixed divisor, or a post of a rare length would count as much as a full batch.
                loss = binary_cross_entropy_with_logits(logits, labels[batch], reduction="sum") / _BATCH_SIZE
                optimiser.zero_grad()
                torch.autograd.backward(loss)
                optimiser.step()
            self._network.eval()
            loss = binary_cross_entropy_with_logits(self._logits([ids[index] for index in aside]), labels[aside])
            _log.info("LSTM epoch %d: validation loss %.4f", epoch, loss)
            if loss >= best_loss:
                break
            best_loss = loss.item()
            best_weights = {name: weights.clone() for name, weights in self._network.state_dict().items()}
        self._network.load_state_dict(best_weights)


def _vocabulary(texts: list[str]) -> Tokenizer:
    tokenizer = Tokenizer(models.WordLevel(unk_token=_UNKNOWN))
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    trainer = trainers.WordLevelTrainer(
        vocab_size=_WORDS, min_frequency=2, special_tokens=[_UNKNOWN], show_progress=False
    )
    tokenizer.train_from_iterator(texts, trainer)
    tokenizer.enable_truncation(_MAX_WORDS)
    return tokenizer


def _batches(ids: list[list[int]], indices: Sequence[int]) -> Iterator[list[int]]:
    """Posts of equal length go together, so there is no padding to compute or to mask."""
    by_length = defaultdict(list)
    for index in indices:
        by_length[len(ids[index])].append(index)
    for alike in by_length.values():
        yield from (alike[start : start + _BATCH_SIZE] for start in range(0, len(alike), _BATCH_SIZE))
