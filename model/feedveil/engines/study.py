"""Serves the model that `feedveil reproduce` saved. Each study knows how to read its own."""

from collections.abc import Sequence
from pathlib import Path
from typing import cast

from feedveil import studies
from feedveil.results import Result, Thresholds


class StudyEngine:
    def __init__(self, judge: studies.Judge) -> None:
        self._judge = judge

    def classify(self, texts: Sequence[str], thresholds: Thresholds, *, explain: bool) -> list[Result]:
        # One at a time, so that a text scores exactly the same in any batch.
        results = [self._judge(text, thresholds) for text in texts]
        if explain:
            for result in results:
                result["spans"] = []
        return results


def load(folder: Path, threads: int | None) -> StudyEngine:
    """PyTorch's number of threads is the whole process's, so `threads` is left to OMP_NUM_THREADS."""
    study = studies.load((folder / studies.STUDY_FILE).read_text(encoding="utf-8"))
    return StudyEngine(cast(studies.ServedStudy, study).load_model(folder))
