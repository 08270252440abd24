"""Runs a study and writes what it found: results.json, tables and plots."""

import json
import logging
from dataclasses import asdict
from pathlib import Path

from feedveil import studies
from feedveil.classifier import Classifier
from feedveil.errors import FeedveilError
from feedveil.studies import STUDY_FILE, Findings
from feedveil.studies.claims_plot import plot_claims
from feedveil.studies.run import Run
from feedveil.studies.tables import Table
from feedveil.training import plots

FORMAT_VERSION = 1
RESULTS = "results.json"
_OUTPUTS = (RESULTS, "results.md", "errors.json", "claims.png", "confusion.png", "model")
_log = logging.getLogger(__name__)


def reproduce(run: Run) -> str:
    """Gives the tables that it wrote."""
    study = studies.load(run.study)
    default_model = Classifier.load(threads=run.jobs)
    _refuse_other_work(run)
    findings = study.reproduce(run)
    # Kept apart so that results.json holds no corpus text, and can be shared.
    if errors := findings.pop("errors", None):
        write_json(run.output / "errors.json", errors)

    _log.info("Scoring the saved model and the default one on the test split")
    results = {
        "version": FORMAT_VERSION,
        "study": run.study,
        "quick": run.quick,
        "findings": findings,
        "saved_model": study.examine(run, Classifier.load(run.model)),
        "default_model": examine_default(run, default_model),
    }
    claims = [(f"{table.title}. {name}", figure) for table in tables(results) for name, figure in table.claims()]
    results["claims"] = [{"figure": name, **asdict(figure)} for name, figure in claims]
    write_json(run.output / RESULTS, results)

    title = f"{run.study} (quick run on a sample: not comparable with the claims)" if run.quick else run.study
    plot_claims(claims, title, run.output / "claims.png")
    if "confusion" in findings:
        plots.confusion(findings["confusion"], run.output / "confusion.png")
    page = f"# {title}\n\n{markdown(results)}\n"
    (run.output / "results.md").write_text(page, encoding="utf-8")
    return page


def examine_default(run: Run, classifier: Classifier) -> Findings:
    return {"hash": classifier.info["hash"], **studies.load(run.study).examine(run, classifier)}


def tables(results: Findings) -> list[Table]:
    engines = {"Saved model": results["saved_model"], "Default model": results["default_model"]}
    return studies.load(results["study"]).tables(results["findings"], engines)


def markdown(results: Findings) -> str:
    return "\n\n".join(table.markdown() for table in tables(results))


def write_json(path: Path, value: object) -> None:
    path.write_text(json.dumps(value, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


def _refuse_other_work(run: Run) -> None:
    """A run replaces only its own earlier output, and a full run a quick one's."""
    stamp = run.output / "checkpoints" / STUDY_FILE
    full, quick = run.study, f"{run.study} --quick"
    earlier = stamp.read_text(encoding="utf-8") if stamp.exists() else None
    taken = [name for name in _OUTPUTS if (run.output / name).exists()]
    if taken and earlier != quick and (run.quick or earlier != full):
        whose = f"`feedveil reproduce {earlier}`" if earlier else "something else"
        raise FeedveilError(f"{run.output / taken[0]} is from {whose}. Choose another --output.")
    stamp.parent.mkdir(parents=True, exist_ok=True)
    stamp.write_text(quick if run.quick else full, encoding="utf-8")
