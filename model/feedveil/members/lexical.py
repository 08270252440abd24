"""TF-IDF over hashed words, word pairs and character n-grams, with a linear layer. Needs only NumPy."""

import re
from pathlib import Path
from typing import Self
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

HASH_BITS = 22
_TOKEN = re.compile(rb"[a-z0-9]+(?:'[a-z]+)?|[^\sa-z0-9]")
_MIX = np.uint32(2654435761)
# Words are far fewer than character n-grams, and would be drowned out at equal weight.
WORD_WEIGHT = 2.0


def hashed_features(text: str) -> NDArray[np.uint32]:
    """Distinct feature hashes, sorted. Words and word pairs are odd; character 3- to 5-grams are even."""
    tokens = _TOKEN.findall(text.encode("ascii"))
    words = np.fromiter(map(crc32, tokens), np.uint32, len(tokens))
    characters = np.frombuffer(b" %b " % b" ".join(tokens), np.uint8).astype(np.uint32)
    grams = [characters]
    for offset in range(1, 5):
        grams.append(grams[-1][:-1] * _MIX + characters[offset:])
    pairs = words[:-1] * _MIX + words[1:]
    hashes = (np.concatenate([words, pairs, *grams[2:]]) * _MIX) >> np.uint32(33 - HASH_BITS) << np.uint32(1)
    hashes[: len(words) + len(pairs)] |= np.uint32(1)
    hashes.sort()
    distinct: NDArray[np.uint32] = np.concatenate([hashes[:1], hashes[1:][hashes[1:] != hashes[:-1]]])
    return distinct


class Lexical:
    """Row 0 of `idf` and `weights` is zero, and stands for every feature that training did not keep."""

    def __init__(
        self,
        hashes: NDArray[np.uint32],
        idf: NDArray[np.float32],
        weights: NDArray[np.float32],
        bias: NDArray[np.float32],
    ) -> None:
        self.hashes, self.idf, self.weights, self.bias = hashes, idf, weights, bias
        self._rows = np.zeros(1 << HASH_BITS, np.int32)
        self._rows[hashes] = np.arange(1, len(hashes) + 1)

    @classmethod
    def read(cls, path: Path) -> Self:
        with np.load(path) as file:
            return cls(file["hashes"], file["idf"], file["weights"].astype(np.float32), file["bias"])

    def write(self, path: Path) -> None:
        weights = self.weights.astype(np.float16)
        np.savez(path, hashes=self.hashes, idf=self.idf, weights=weights, bias=self.bias)

    def vectorise(self, hashes: NDArray[np.uint32]) -> tuple[NDArray[np.int32], NDArray[np.float32]]:
        rows = self._rows.take(hashes)
        values = self.idf.take(rows)
        return rows, values / (np.sqrt(values @ values) + np.float32(1e-6))

    def logits(self, text: str) -> NDArray[np.float32]:
        rows, values = self.vectorise(hashed_features(text))
        return values @ self.weights.take(rows, axis=0) + self.bias
