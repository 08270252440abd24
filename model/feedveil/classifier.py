"""The library's entry point."""

from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import Self

from feedveil import model_folder
from feedveil.engines import Engine
from feedveil.errors import FeedveilError
from feedveil.results import DEFAULT_PRESET, ModelInfo, Result

MAX_TEXT_LENGTH = 200_000


class Classifier:
    def __init__(self, engine: Engine, info: ModelInfo) -> None:
        self._engine = engine
        self.info = info

    @classmethod
    def load(cls, engine: str | Path = "default", *, threads: int | None = None) -> Self:
        """Load `default`, `classic` or a folder written by `feedveil train`. It uses every core unless told."""
        folder = model_folder.find(engine)
        manifest = model_folder.read_manifest(folder)
        return cls(import_module(f"feedveil.engines.{manifest.kind}").load(folder, threads), manifest.info())

    def classify(self, texts: Iterable[str], *, explain: bool = False, preset: str = DEFAULT_PRESET) -> list[Result]:
        """One result a text, in order. A text scores the same alone or in any batch."""
        if isinstance(texts, str):
            raise TypeError("classify() takes a list of texts: use classify([text]).")
        if preset not in self.info["thresholds"]:
            raise FeedveilError(f"No preset called '{preset}'. Use {', '.join(self.info['thresholds'])}.")
        texts = list(texts)
        for index, text in enumerate(texts):
            if not isinstance(text, str):
                raise TypeError(f"Text {index} is {type(text).__name__}, not str.")
            if len(text) > MAX_TEXT_LENGTH:
                raise FeedveilError(f"Text {index} has {len(text):,} characters; the limit is {MAX_TEXT_LENGTH:,}.")
        return self._engine.classify(texts, self.info["thresholds"][preset], explain=explain)
