"""Builds the default model from a folder of corpora."""

import shutil
from collections.abc import Sequence
from pathlib import Path

import torch

from feedveil import model_folder
from feedveil.engines.encoder import LEXICON
from feedveil.members.scorer import BLEND, ENCODER, LEXICAL, TOKENIZER
from feedveil.training import calibrate, lexical
from feedveil.training.export import export
from feedveil.training.fine_tune import fine_tune
from feedveil.training.network import Network
from feedveil.training.workspace import Workspace


def train(data: Path, output: Path, *, base: str, rounds: int, own_posts: Sequence[tuple[str, str]] = ()) -> None:
    """Run again with the same arguments, it carries on from its checkpoints in `output`."""
    dev_posts = calibrate.dev_posts(data)
    work = Workspace(output / "checkpoints", data, base, own_posts)
    work.claim(rounds)
    torch.manual_seed(0)
    network = Network(base, work.tokenizer)
    fine_tune(network, work.tokenizer, work.rounds.posts, rounds, work.folder / "checkpoint.pt")
    stages = {
        ENCODER: work.stage(ENCODER, lambda path: export(network, path)),
        LEXICAL: work.stage(LEXICAL, lambda path: lexical.fit(work.rounds.for_lexical_model()).write(path)),
        LEXICON: work.lexicon_file,
        TOKENIZER: work.tokenizer_file,
    }
    for name, path in stages.items():
        shutil.copyfile(path, output / name)
    thresholds = calibrate.calibrate(output, dev_posts)
    model_folder.write_manifest(
        output, name=output.resolve().name, kind="encoder", thresholds=thresholds, files=[*stages, BLEND]
    )
