"""Five published systems, each a module that reruns its method. Needs the `train` extra."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, cast

from feedveil.errors import FeedveilError

if TYPE_CHECKING:
    from feedveil.classifier import Classifier
    from feedveil.results import Result, Thresholds
    from feedveil.studies.run import Run
    from feedveil.studies.tables import Table

NAMES = ("ensemble", "cyberbullying", "hinglish", "toxic-comments", "fused")
# In a saved model, names the study that can read it.
STUDY_FILE = "study.txt"

# Whatever a study measured, as it goes into results.json.
Findings = dict[str, Any]
Judge = Callable[[str, "Thresholds"], "Result"]


class Study(Protocol):
    def reproduce(self, run: "Run") -> Findings:
        """Follows the method, and saves a model that has seen none of the corpora's test splits."""

    def examine(self, run: "Run", classifier: "Classifier") -> Findings:
        """Scores any engine on the study's task, on the corpora's test splits."""

    def tables(self, findings: Findings, engines: dict[str, Findings]) -> "list[Table]":
        """`engines` holds what `examine` found, by column heading."""


class ServedStudy(Protocol):
    """Every study but `ensemble`, whose model the classic engine serves."""

    def load_model(self, folder: Path) -> Judge: ...


def load(name: str) -> Study:
    if name not in NAMES:
        raise FeedveilError(f"No study called '{name}'. Use {', '.join(NAMES)}.")
    try:
        return cast(Study, import_module(f"{__name__}.{name.replace('-', '_')}"))
    except ModuleNotFoundError as error:
        raise FeedveilError(
            f"The {name} study needs the train extra ({error.name} is missing). "
            'Run `make install`, or `pip install ".[train]"` in Feedveil\'s folder.'
        ) from error
