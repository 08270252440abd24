"""A model on disk: a folder of weights, and `model.json` with its format version, kind, thresholds and checksums."""

import hashlib
import json
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from feedveil.errors import FeedveilError
from feedveil.results import DEFAULT_PRESET, ModelInfo

SHIPPED = Path(__file__).parent / "weights"
MANIFEST = "model.json"
FORMAT_VERSION = 1

Kind = Literal["encoder", "classic", "study"]


class _Versioned(BaseModel):
    version: int


class Manifest(_Versioned):
    name: str
    kind: Kind
    thresholds: dict[str, dict[Literal["hate", "offensive"], float]]
    files: dict[str, str]

    def info(self) -> ModelInfo:
        return {
            "name": self.name,
            "hash": hashlib.sha256(self.model_dump_json().encode()).hexdigest()[:16],
            "thresholds": {
                preset: {"hate": limits["hate"], "offensive": limits["offensive"]}
                for preset, limits in self.thresholds.items()
            },
            "default_preset": DEFAULT_PRESET,
        }


def find(engine: str | Path) -> Path:
    """The folder of a shipped model's name, or of a path."""
    shipped = sorted(manifest.parent.name for manifest in SHIPPED.glob(f"*/{MANIFEST}"))
    folder = SHIPPED / engine if engine in shipped else Path(engine)
    if not (folder / MANIFEST).is_file():
        raise FeedveilError(
            f"No engine called '{engine}'. Use {', '.join(shipped)}, or a folder written by `feedveil train`."
        )
    return folder


def read_manifest(folder: Path) -> Manifest:
    """Checks every file too, since damaged weights can load without an error and score nonsense."""
    advice = "Install Feedveil again, or train the model again."
    try:
        raw = (folder / MANIFEST).read_bytes()
        if _Versioned.model_validate_json(raw).version > FORMAT_VERSION:
            raise FeedveilError(f"The model in {folder} is from a newer Feedveil. Upgrade Feedveil to use it.")
        manifest = Manifest.model_validate_json(raw)
    except ValidationError as error:
        raise FeedveilError(f"{folder / MANIFEST} is damaged. {advice}") from error
    for name, checksum in manifest.files.items():
        if not (folder / name).is_file() or _checksum(folder / name) != checksum:
            raise FeedveilError(f"{folder / name} is missing or damaged. {advice}")
    return manifest


def write_manifest(folder: Path, *, name: str, kind: Kind, thresholds: object, files: list[str]) -> None:
    checksums = {file: _checksum(folder / file) for file in sorted(files)}
    manifest = Manifest.model_validate(
        {"version": FORMAT_VERSION, "name": name, "kind": kind, "thresholds": thresholds, "files": checksums}
    )
    (folder / MANIFEST).write_text(json.dumps(manifest.model_dump(), indent=2) + "\n", encoding="utf-8")


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
