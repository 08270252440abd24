"""Nitonde's hate-speech-detector: a transformer fine-tuned on fused, balanced corpora, with three classes."""

import logging
from functools import partial
from pathlib import Path

import pandas as pd
import torch
from imblearn.over_sampling import RandomOverSampler
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer
from transformers.utils import logging as transformers_logging

from feedveil.classifier import Classifier
from feedveil.errors import FeedveilError
from feedveil.results import CLASSES, Result, Thresholds
from feedveil.studies import Findings, Judge, coded_hate, scoring
from feedveil.studies.run import SEED, Run, hold_out
from feedveil.studies.tables import Measured, Table
from feedveil.text.characters import without_links
from feedveil.training import metrics
from feedveil.training.fine_tune import Recipe, fine_tune
from feedveil.training.network import Network, own_tokenizer, pretrained
from feedveil.training.tasks import THREE_WAY

BASE_MODEL = "sentence-transformers/paraphrase-MiniLM-L3-v2"
CLAIMED_F1 = {"hate": ".697", "offensive": ".870", "neither": ".884"}
PROBES = {
    "That film was fucking dreadful, two hours of shit acting": "offensive",
    "Sieg Heil!": "hate",
    "The Jews control the media and decide what you are allowed to think": "hate",
    "1488": "hate",
    "Calling someone a faggot is never acceptable, and here is why it hurts": "neither",
}
_EPOCHS = 1
_FILES = ["config.json", "model.safetensors", "head.safetensors", "tokenizer.json"]
_log = logging.getLogger(__name__)


def reproduce(run: Run) -> Findings:
    # Oversampling comes after the split, or copies of a held-out post would be trained on.
    training, held_out = hold_out(run.sample(_fused(run), CLASSES, quick_size=700), 0.1)
    added = pd.DataFrame({"text": coded_hate.EXAMPLES, "label": "hate"})
    training = pd.concat([training[["text", "label"]], added], ignore_index=True)
    balanced, _ = RandomOverSampler(random_state=SEED).fit_resample(training, training["label"])

    base = run.base or BASE_MODEL
    network, tokenizer = _fine_tune(run, base, balanced)
    _save(run, network, tokenizer)
    predicted = [CLASSES[int(_probabilities(network, tokenizer, text).argmax())] for text in held_out["text"]]
    figures = metrics.classification(held_out["label"], predicted, CLASSES)
    return {"base_model": base, "training_posts": len(balanced), "held_out": figures, "confusion": {"fused": figures}}


def _fused(run: Run) -> pd.DataFrame:
    parts = [run.corpus(name) for name in ("davidson", "implicit_hate", "hatexplain")]
    posts = pd.concat([*parts, run.own_corpus()], ignore_index=True)[["text", "gold", "corpus", "split"]]
    if (posts["gold"] == "flagged").any():
        raise FeedveilError("The fused study needs hate and offensive apart, and your labels join them.")
    return posts.assign(label=posts["gold"].replace({"not_hate": "neither"}))


def _fine_tune(run: Run, base: str, posts: pd.DataFrame) -> tuple[Network, Tokenizer]:
    torch.manual_seed(SEED)
    network, tokenizer = _network(base), own_tokenizer(base)
    table = pd.get_dummies(posts["label"]).assign(normalised=posts["text"].map(without_links))
    # Encoders of the original's width diverge at a rate that suits small ones.
    rate = 1e-4 if network.encoder.config.hidden_size < 768 else 2e-5
    loss = partial(torch.nn.functional.cross_entropy, reduction="none")
    recipe = Recipe(_EPOCHS, rate, embedding_rate=rate, tokens_a_step=1024, columns=CLASSES, loss=loss)
    checkpoint = run.checkpoint("network.pt", (base, rate, _EPOCHS, posts["text"].tolist(), posts["label"].tolist()))
    _log.info("Fine-tuning %s on %d posts", base, len(posts))
    fine_tune(network, tokenizer, lambda _: table, recipe, checkpoint)
    return network, tokenizer


def _network(base: str) -> Network:
    transformers_logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    transformers_logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    return Network(pretrained(base), len(CLASSES))


def _probabilities(network: Network, tokenizer: Tokenizer, text: str) -> torch.Tensor:
    return network.predict(tokenizer, [without_links(text)])[0].softmax(0)


def _save(run: Run, network: Network, tokenizer: Tokenizer) -> None:
    network.encoder.save_pretrained(run.model)
    save_file(network.head.state_dict(), run.model / "head.safetensors")
    tokenizer.save(str(run.model / "tokenizer.json"))
    run.register_model(_FILES)


def load_model(folder: Path) -> Judge:
    network, tokenizer = _network(str(folder)).eval(), Tokenizer.from_file(str(folder / "tokenizer.json"))
    network.head.load_state_dict(load_file(folder / "head.safetensors"))

    def judge(text: str, thresholds: Thresholds) -> Result:
        hate, offensive, _ = _probabilities(network, tokenizer, text).tolist()
        return scoring.result_of(hate, hate + offensive, thresholds)

    return judge


def examine(run: Run, classifier: Classifier) -> Findings:
    return {
        "test_splits": {"fused": scoring.verdicts(classifier, run.test_split(_fused(run)), THREE_WAY)},
        "probes": scoring.probe(classifier, PROBES),
    }


def tables(findings: Findings, engines: dict[str, Findings]) -> list[Table]:
    held_out = findings["held_out"]
    row = [
        findings["base_model"],
        findings["training_posts"],
        Measured(held_out["accuracy"]["value"], claimed=".843"),
        Measured(held_out["weighted_f1"]["value"], claimed=".849"),
    ]
    return [
        Table("Held-out tenth", ["Base model", "Training posts", "Accuracy", "Weighted F1"], [row]),
        scoring.class_table("By class", held_out, CLAIMED_F1),
        scoring.test_split_table(engines),
        scoring.probe_table(PROBES, engines),
    ]
