"""Lays posts end to end in rows of one width, so that a batch mixes all lengths and wastes little on padding."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
import torch
from tokenizers import Tokenizer

from feedveil.members.encoder import MAX_TOKENS

ROW_TOKENS = MAX_TOKENS


class Batch(NamedTuple):
    ids: torch.Tensor
    # Each token's place in its own post.
    positions: torch.Tensor
    # Each token's post, counted from 0 in this batch. Padding belongs to one post more.
    owners: torch.Tensor
    posts: range


class Packed:
    def __init__(self, texts: Sequence[str], tokenizer: Tokenizer, device: torch.device) -> None:
        tokens = [encoding.ids for encoding in tokenizer.encode_batch_fast(list(texts))]
        tokens = [ids if len(ids) <= MAX_TOKENS else [*ids[: MAX_TOKENS - 1], ids[-1]] for ids in tokens]
        lengths = np.array([len(ids) for ids in tokens])
        starts = np.fromiter(_starts(lengths.tolist()), int)
        self.rows = int(starts[-1]) // ROW_TOKENS + 1
        self._first_posts = np.searchsorted(starts, np.arange(self.rows + 1) * ROW_TOKENS).tolist()
        self._width = min(ROW_TOKENS, int(lengths.sum()))
        owners = np.repeat(np.arange(len(tokens)), lengths)
        positions = np.arange(len(owners)) - (lengths.cumsum() - lengths)[owners]
        cells = np.zeros((3, self.rows * ROW_TOKENS), np.int32)
        cells[2] = len(tokens)
        cells[:, starts[owners] + positions] = np.fromiter(chain.from_iterable(tokens), int), positions, owners
        self._cells = torch.from_numpy(cells).view(3, self.rows, ROW_TOKENS).to(device)

    def batch(self, first_row: int, rows: int) -> Batch:
        end = min(first_row + rows, self.rows)
        posts = range(self._first_posts[first_row], self._first_posts[end])
        ids, positions, owners = self._cells[:, first_row:end, : self._width].long()
        return Batch(ids, positions, owners.clamp(max=posts.stop) - posts.start, posts)


def _starts(lengths: list[int]) -> Iterator[int]:
    start = 0
    for length in lengths:
        if length > (room := -start % ROW_TOKENS):
            start += room
        yield start
        start += length
