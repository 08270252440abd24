"""From posts to rows of output, in order."""

import json
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from more_itertools import constrained_batches

from feedveil import ModelInfo
from feedveil_server.files.records import Fields, Post, beside
from feedveil_server.files.results import FAILED, RESULT_COLUMNS, RESULT_KEYS
from feedveil_server.scan.output import Output, serialise
from feedveil_server.scan.scorer import Pending, Scorer
from feedveil_server.scoring import FLAGGED, Settings

BATCH_POSTS = 500
_BATCH_CHARACTERS = 500_000
_RESERVED = frozenset({"line", "text", *RESULT_KEYS, *RESULT_COLUMNS})


@dataclass
class Pipeline:
    settings: Settings
    model: ModelInfo
    output: Output
    on_row: Callable[[Fields], None]

    def resume(self, posts: Iterator[Post]) -> tuple[Iterator[Post], bool]:
        """The posts still to score, and whether any saved rows were of no use.

        A saved row is kept if this run would write it again, given its scores. So there is no checkpoint to go stale:
        an edited input, another model or preset, and a line torn by a kill all show as a row that differs.
        """
        size = 0
        for line, post in zip(self.output.saved(), posts, strict=False):
            row = self._saved_row(line, post)
            if row is None:
                posts = chain([post], posts)
                break
            size += len(line)
            self._count(row)
        return posts, self.output.keep(size)

    def run(self, posts: Iterable[Post], scorer: Scorer) -> None:
        under_way: deque[tuple[Sequence[Post], Pending]] = deque()
        for batch in _batches(posts):
            under_way.append((batch, scorer.submit([post.text or "" for post in batch if not post.problem])))
            while len(under_way) > scorer.capacity():
                self._write(*under_way.popleft())
        while under_way:
            self._write(*under_way.popleft())

    def _write(self, batch: Sequence[Post], pending: Pending) -> None:
        results = iter(pending())
        rows = [self._row(post, {} if post.problem else next(results)) for post in batch]
        self.output.append(rows)
        for row in rows:
            self._count(row)

    def _count(self, row: Fields) -> None:
        self.output.note(row)
        self.on_row(row)

    def _row(self, post: Post, result: Mapping[str, Any]) -> Fields:
        fields = {name: value for name, value in post.fields.items() if value != post.text or name.lower() != "text"}
        if post.problem:
            result = {"label": FAILED, "scores": None, "reason": post.problem}
        return {
            "line": post.line,
            **beside(fields, _RESERVED),
            "text": post.text,
            **{key: result[key] for key in RESULT_KEYS if key in result},
            "thresholds": self.model["thresholds"][self.settings.preset],
            "engine": self.model["name"],
            "model": self.model["hash"],
        }

    def _saved_row(self, line: bytes, post: Post) -> Fields | None:
        try:
            saved = json.loads(line)
            usable = (saved["label"] == FAILED) == bool(post.problem)
        except (ValueError, KeyError, TypeError):
            return None
        explained = self.settings.explain and saved["label"] in FLAGGED
        row = self._row(post, saved)
        return row if usable and ("spans" in saved) == explained and serialise(row) == line else None


def _batches(posts: Iterable[Post]) -> Iterator[Sequence[Post]]:
    def weight(post: Post) -> int:
        # The other fields take memory, though no time to score.
        return len(post.text or "") + len(repr(post.fields)) // 10

    return constrained_batches(posts, _BATCH_CHARACTERS, BATCH_POSTS, weight, strict=False)
