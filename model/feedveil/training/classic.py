"""Trains the classic engine on Davidson, and writes it as a model folder that holds no pickle."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from onnxmltools import convert_xgboost
from onnxmltools.convert.common.data_types import FloatTensorType as BoosterInput
from skl2onnx import convert_sklearn
from skl2onnx.common.data_types import FloatTensorType
from sklearn.metrics import fbeta_score
from sklearn.pipeline import Pipeline

from feedveil import model_folder
from feedveil.engines.classic import FEATURES_FILE, VOTERS, ClassicEngine
from feedveil.results import CLASSES, Thresholds
from feedveil.training import corpora, ensemble

# For each preset: how many times worse missed hate is than a false flag, and the share of harmless posts it may flag.
_PRESET_GOALS = {"lenient": (0.5, 0.025), "balanced": (1.0, 0.05), "strict": (2.0, 0.1)}
# Class weights give even an empty post a hate score near 0.25, so lower thresholds mean nothing.
_HATE_THRESHOLDS = [step / 20 for step in range(7, 19)]


def train(data: Path, output: Path) -> None:
    """Fits on the train split and chooses the presets' thresholds on dev. The test split is not read."""
    corpus = corpora.load(data, "davidson")
    training, dev = corpus[corpus["split"] == "train"], corpus[corpus["split"] == "dev"]
    fitted = ensemble.pipeline().fit(training["text"].tolist(), training["gold"].map(CLASSES.index))
    files = export(fitted, output)
    probabilities = ClassicEngine(output).probabilities(dev["text"].tolist())
    thresholds = {
        preset: _choose_thresholds(probabilities, dev["gold"].to_numpy(), *goals)
        for preset, goals in _PRESET_GOALS.items()
    }
    model_folder.write_manifest(output, name="classic", kind="classic", thresholds=thresholds, files=files)


def export(fitted: Pipeline, output: Path) -> list[str]:
    """Writes a fitted `ensemble.pipeline()`, whose labels are indices into CLASSES, and names the files."""
    output.mkdir(parents=True, exist_ok=True)
    tfidf, word2vec = fitted["features"]["tfidf"], fitted["features"]["word2vec"]
    np.savez_compressed(
        output / FEATURES_FILE,
        terms=tfidf.get_feature_names_out().astype(str),
        idf=tfidf.idf_.astype(np.float32),
        word_vectors=word2vec.vectors_,
    )
    shape = [None, len(tfidf.idf_) + word2vec.size]
    for name, voter in fitted["vote"].named_estimators_.items():
        if name == "xgboost":
            graph = convert_xgboost(voter.get_booster(), name, [("features", BoosterInput(shape))])
        else:
            graph = convert_sklearn(voter, name, [("features", FloatTensorType(shape))], options={"zipmap": False})
        (output / f"{name}.onnx").write_bytes(graph.SerializeToString())
    return [FEATURES_FILE, *(f"{name}.onnx" for name in VOTERS)]


def _choose_thresholds(
    probabilities: NDArray[np.float64], gold: NDArray[np.str_], beta: float, false_flag_rate: float
) -> Thresholds:
    hate, flagged = probabilities[:, 0], 1 - probabilities[:, 2]
    return {
        "hate": max(_HATE_THRESHOLDS, key=lambda limit: fbeta_score(gold == "hate", hate >= limit, beta=beta)),
        # Not by F-score: five of Davidson's posts in six are abusive, so that would flag far too much of a real feed.
        "offensive": round(float(np.quantile(flagged[gold == "neither"], 1 - false_flag_rate)), 2),
    }
