"""Builds the default model from a folder of corpora."""

import shutil
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import torch

from feedveil import model_folder
from feedveil.engines.encoder import LEXICON
from feedveil.members.scorer import BLEND, ENCODER, LEXICAL, SCREEN, TOKENIZER
from feedveil.training import calibrate, lexical, network
from feedveil.training.export import export
from feedveil.training.fine_tune import Recipe, fine_tune
from feedveil.training.workspace import Workspace


def train(data: Path, output: Path, *, base: str, rounds: int, own_posts: Sequence[tuple[str, str]] = ()) -> None:
    """Run again with the same arguments, it carries on from its checkpoints in `output`."""
    dev_posts = calibrate.dev_posts(data)
    work = Workspace(output / "checkpoints", data, base, own_posts)
    work.claim(rounds)
    recipes = {
        ENCODER: Recipe(rounds, rate=1.3e-4, embedding_rate=6e-4, tokens_a_step=2048),
        SCREEN: Recipe(2 * rounds, rate=1e-3, embedding_rate=1e-3, tokens_a_step=4096),
    }

    def fit_encoder(name: str, path: Path) -> None:
        torch.manual_seed(0)
        encoder = network.pretrained(base, tokenizer=work.tokenizer)
        model = network.Network(network.miniature(encoder) if name == SCREEN else encoder)
        fine_tune(model, work.tokenizer, work.rounds.posts, recipes[name], (work.folder / name).with_suffix(".pt"))
        export(model.cpu(), path)

    stages = {
        **{name: work.stage(name, partial(fit_encoder, name)) for name in recipes},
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
