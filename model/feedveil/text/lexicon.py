"""Word counts from the training posts, and the spelling repairs that they allow."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import groupby, islice, product
from pathlib import Path
from typing import NamedTuple, Self

COMMON_COUNT = 25
LONGEST_WORD = 20
_MAX_GUESSES = 64
_LEET = {
    "0": "o",
    "1": "il",
    "3": "e",
    "4": "a",
    "5": "s",
    "7": "t",
    "9": "g",
    "@": "ao",
    "$": "s",
    "!": "i",
    "|": "il",
}


class Usage(NamedTuple):
    posts: int
    flagged_posts: int


class Lexicon:
    """Repairs lead only to common words. Callers leave a known word as it is, however much it looks like another."""

    def __init__(self, usage: Mapping[str, Usage]) -> None:
        self._usage = usage
        self._common = {word: use.posts for word, use in usage.items() if use.posts >= COMMON_COUNT}
        self._log_total = math.log(sum(self._common.values()) + 1)
        rarest_first = sorted(self._common, key=self._common.__getitem__)
        self._missing_a_letter = {
            word[:i] + word[i + 1 :]: word for word in rarest_first if len(word) > 5 for i in range(1, len(word) - 1)
        }
        self.rude = frozenset(word for word in self._common if usage[word].flagged_posts > 0.75 * usage[word].posts)
        # People star out rude words above all, so those are tried first.
        self._by_length: dict[int, str] = defaultdict(str)
        for word in sorted(self._common, key=lambda word: (word not in self.rude, -self._common[word])):
            self._by_length[len(word)] += word + "\n"

    @classmethod
    def read(cls, path: Path) -> Self:
        rows = (line.split("\t") for line in path.read_text(encoding="ascii").splitlines())
        return cls({word: Usage(int(posts), int(flagged)) for word, posts, flagged in rows})

    def write(self, path: Path) -> None:
        lines = (f"{word}\t{use.posts}\t{use.flagged_posts}\n" for word, use in sorted(self._usage.items()))
        path.write_text("".join(lines), encoding="ascii", newline="\n")

    def knows(self, word: str) -> bool:
        return word in self._usage

    def is_common(self, word: str) -> bool:
        return word in self._common

    def undisguise(self, word: str) -> str | None:
        """Reads leetspeak, stretched letters and asterisks: `h4te`, `haaaate`, `f**k`."""
        guesses = list(islice(_readings(word), _MAX_GUESSES))
        if "*" not in word:
            return self._likeliest(guesses)
        pattern = re.escape(guesses[0]).replace(r"\*", ".")
        match = re.search(f"^{pattern}$", self._by_length.get(len(guesses[0]), ""), re.MULTILINE)
        return match[0] if match else self._likeliest([guess.replace("*", "") for guess in guesses])

    def respell(self, word: str) -> str | None:
        """Mends two swapped letters, or a doubled or missing one."""
        if len(word) < 4:
            return None
        swaps = [word[:i] + word[i + 1] + word[i] + word[i + 2 :] for i in range(1, len(word) - 1)]
        singles = [word[:i] + word[i + 1 :] for i in range(1, len(word)) if word[i] == word[i - 1]]
        return self._likeliest([*swaps, *singles, self._missing_a_letter.get(word, "")])

    def split(self, joined: str) -> str | None:
        """The likeliest way to read `joined` as common words, if there is one."""
        best: dict[int, tuple[float, str]] = {0: (0.0, "")}
        for end in range(1, len(joined) + 1):
            readings = [
                (best[start][0] + self._log_total - math.log(self._common[word]), f"{best[start][1]} {word}")
                for start in range(max(0, end - LONGEST_WORD), end)
                if start in best and self._can_be_part(word := joined[start:end])
            ]
            if readings:
                best[end] = min(readings)
        return best[len(joined)][1].strip() if len(joined) in best else None

    def _can_be_part(self, word: str) -> bool:
        # Short fragments would let nearly any name fall apart into words.
        needed = {1: 20_000, 2: 5_000, 3: 300}.get(len(word), COMMON_COUNT)
        return self._common.get(word, 0) >= needed and (len(word) > 1 or word in "aiu")

    def _likeliest(self, guesses: list[str]) -> str | None:
        return max(filter(self.is_common, guesses), key=self._common.__getitem__, default=None)


def _readings(word: str) -> Iterator[str]:
    choices = []
    for character, run in groupby(word):
        length = len(list(run))
        lengths = (1, 2) if length > 2 and character != "*" else (length,)
        choices.append([letter * n for letter in _LEET.get(character, character) for n in lengths])
    return map("".join, product(*choices))
