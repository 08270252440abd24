"""Rewrites the tables in docs/studies.md from the results saved in docs/studies/."""

import json
import re
from pathlib import Path

import click

from feedveil import Classifier
from feedveil.studies import report
from feedveil.studies.run import Run
from feedveil.training import plots

DOCS = Path(__file__).parents[1] / "docs"
PAGE = DOCS / "studies.md"
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_TABLES = re.compile(r"(<!-- tables: (\S+) -->\n).*?(<!-- end -->)", re.DOTALL)


def _saved(study: str) -> Path:
    return DOCS / "studies" / f"{study}.json"


def with_tables(page: str) -> str:
    def tables(block: re.Match[str]) -> str:
        return f"{block[1]}{report.markdown(json.loads(_saved(block[2]).read_bytes()))}\n{block[3]}"

    return _TABLES.sub(tables, page)


@click.command(help=__doc__)
@click.argument("outputs", type=FOLDER, nargs=-1)
@click.option("--data", type=FOLDER, help="First score the default model again, on the corpora in this folder.")
def main(outputs: tuple[Path, ...], data: Path | None) -> None:
    for output in outputs:
        results = json.loads((output / report.RESULTS).read_bytes())
        if results["quick"]:
            raise click.ClickException(f"{output} is from a quick run.")
        report.write_json(_saved(results["study"]), results)
        if results["study"] in ("ensemble", "cyberbullying"):
            plots.confusion(results["findings"]["confusion"], DOCS / "images" / f"study-{results['study']}.png")
    page = PAGE.read_text(encoding="utf-8")
    if data:
        classifier = Classifier.load()
        for _, study, _ in _TABLES.findall(page):
            click.echo(f"Scoring the default model for {study}")
            results = json.loads(_saved(study).read_bytes())
            results["default_model"] = report.examine_default(Run(study, data, DOCS), classifier)
            report.write_json(_saved(study), results)
    PAGE.write_text(with_tables(page), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
