"""Detoxify's original model, as the baseline for accuracy and speed."""

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from feedveil.results import Result, Scores, Thresholds, label_for

MODEL = "unitary/toxic-bert"
THRESHOLDS: Thresholds = {"hate": 0.5, "offensive": 0.5}
_BATCH = 16


class Detoxify:
    def __init__(self) -> None:
        self._tokenizer = AutoTokenizer.from_pretrained(MODEL)
        self._model = AutoModelForSequenceClassification.from_pretrained(MODEL).eval()

    def classify(self, texts: list[str]) -> list[Result]:
        """As published, in PyTorch, in batches of like length so that little is padding."""
        tokens = self._tokenizer(texts, truncation=True)["input_ids"]
        order = sorted(range(len(texts)), key=lambda index: len(tokens[index]))
        results: dict[int, Result] = {}
        for start in range(0, len(order), _BATCH):
            indices = order[start : start + _BATCH]
            batch = self._tokenizer.pad({"input_ids": [tokens[index] for index in indices]}, return_tensors="pt")
            with torch.inference_mode():
                rows = self._model(**batch).logits.sigmoid().tolist()
            results.update(zip(indices, map(self._result, rows), strict=True))
        return [results[index] for index in range(len(texts))]

    def _result(self, row: list[float]) -> Result:
        toxicity = {self._model.config.id2label[column]: value for column, value in enumerate(row)}
        hate = toxicity["identity_hate"]
        flagged = max(hate, toxicity["toxic"])
        scores: Scores = {"hate": hate, "offensive": flagged - hate, "neither": 1 - flagged}
        return {"label": label_for(scores, THRESHOLDS), "scores": scores, "toxicity": toxicity}
