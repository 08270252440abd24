"""A training run's working folder. Each stage is worked out once and kept, so that a stopped run resumes."""

import hashlib
import json
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path

import pandas as pd
from tokenizers import Tokenizer

from feedveil.errors import FeedveilError
from feedveil.text.lexicon import Lexicon
from feedveil.text.normalise import Normaliser
from feedveil.training import corpora, network, pool, written_posts
from feedveil.training.rounds import Rounds


class Workspace:
    def __init__(self, folder: Path, data: Path, base: str, own_posts: Sequence[tuple[str, str]] = ()) -> None:
        self.folder, self.data, self.base, self._own_posts = folder, data, base, own_posts
        folder.mkdir(parents=True, exist_ok=True)

    def claim(self, rounds: int) -> None:
        """Refuses the checkpoints of another run, which would silently stand in for this one's work."""
        settings = json.dumps([corpora.available(self.data), self.base, rounds, self._own_posts])
        fingerprint = hashlib.sha256(settings.encode()).hexdigest()
        if self.stage("settings.sha256", lambda path: path.write_text(fingerprint)).read_text() != fingerprint:
            raise FeedveilError(
                f"{self.folder} is from a run with other data or options. Choose another --output, or delete it."
            )

    def stage(self, name: str, write: Callable[[Path], object]) -> Path:
        path = self.folder / name
        if not path.exists():
            partial = path.with_stem(f"{path.stem}-partial")
            write(partial)
            partial.replace(path)
        return path

    @cached_property
    def _gathered(self) -> tuple[pd.DataFrame, set[str]]:
        return pool.gather(self.data)

    @cached_property
    def lexicon_file(self) -> Path:
        def write(path: Path) -> None:
            pool.count_words(self._gathered[0], network.base_vocabulary(self.base)).write(path)

        return self.stage("lexicon.tsv", write)

    @cached_property
    def normalise(self) -> Normaliser:
        return Normaliser(Lexicon.read(self.lexicon_file))

    @cached_property
    def rounds(self) -> Rounds:
        keys = self.stage("held-out.txt", lambda to: to.write_text("\n".join(self._gathered[1]), encoding="utf-8"))
        held_out = set(keys.read_text(encoding="utf-8").split("\n"))
        labelled = written_posts.model_labelled(self.data).query("split == 'train'")
        labelled = labelled[~labelled["text"].map(corpora.content_key).isin(held_out)]
        own = written_posts.with_verdicts(pd.DataFrame(list(self._own_posts), columns=["text", "gold"], dtype=str))
        extra = pd.concat([labelled, own.assign(corpus="own")], ignore_index=True).reindex(columns=pool.COLUMNS)
        posts = self.stage(
            "posts.parquet", lambda to: pool.complete(self._gathered[0], extra, self.normalise).to_parquet(to)
        )
        return Rounds(pd.read_parquet(posts), extra, held_out, self.normalise)

    @cached_property
    def tokenizer_file(self) -> Path:
        def write(path: Path) -> None:
            network.build_tokenizer(self.base, self.rounds.pool["normalised"]).save(str(path), pretty=False)

        return self.stage("tokenizer.json", write)

    @cached_property
    def tokenizer(self) -> Tokenizer:
        return Tokenizer.from_file(str(self.tokenizer_file))
