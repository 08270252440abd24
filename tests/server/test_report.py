"""`feedveil report` and `feedveil audit`, on files from the real `feedveil scan`."""

import csv
import errno
import json
import re
from datetime import UTC, datetime
from pathlib import Path
from unittest.mock import Mock

import pandas as pd
import pytest
from click.testing import CliRunner

from feedveil import FeedveilError
from feedveil_server.audits import review
from feedveil_server.audits.dates import DateReader
from feedveil_server.audits.store import Store
from feedveil_server.cli import main
from feedveil_server.dashboard.summary import summarise
from feedveil_server.files.scored import read_results
from tests.support.posts import HARMLESS, HATE, OFFENSIVE

TEXTS = [HATE[0], OFFENSIVE[0], *HARMLESS[:2]]


def feedveil(*arguments, fails=False, **options):
    result = CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False, **options)
    assert bool(result.exit_code) == fails, result.output
    return result.output


@pytest.fixture(scope="module")
def scans(tmp_path_factory, engine):
    folder = tmp_path_factory.mktemp("scans")
    with (folder / "posts.csv").open("w", newline="") as file:
        posts = [(text, "Wren_Alder", f"{12 + day}/04/2026", "forum") for day, text in enumerate(TEXTS)]
        csv.writer(file).writerows([("Text", "User Name", "Date", "Platform"), *posts])
    for suffix in ("csv", "jsonl", "parquet"):
        feedveil("scan", folder / "posts.csv", "--output", folder / f"scored.{suffix}", "--engine", engine)
    return folder


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_each_format_gives_the_same_report(scans, tmp_path, home):
    reports = set()
    for suffix in ("csv", "jsonl", "parquet"):
        feedveil("report", scans / f"scored.{suffix}", "--overwrite")
        reports.add(re.sub(rf"scored\.{suffix}|author-\w+", "", (tmp_path / "report.html").read_text("utf-8")))
    (report,) = reports
    assert all(part in report for part in ("4 scored", "25.0%", "2026-04-12", "forum", "Muslims"))
    assert re.search(r"data-searched>[^\n]*<mark>", report)
    assert "Wren" not in report
    assert not list(home.rglob("*.sqlite"))


def test_a_report_can_hold_counts_alone(scans, tmp_path):
    feedveil("report", scans / "scored.csv", "--rows", 0)
    assert "Muslims" not in (tmp_path / "report.html").read_text("utf-8")


def test_a_report_replaces_nothing_unasked(scans, tmp_path):
    (tmp_path / "report.html").write_text("mine")
    assert "exists already" in feedveil("report", scans / "scored.csv", fails=True)
    assert "input" in feedveil("report", scans / "scored.csv", "-o", scans / "scored.csv", "--overwrite", fails=True)
    assert (tmp_path / "report.html").read_text() == "mine"


def test_a_scan_saved_again_by_a_spreadsheet_reads_the_same(scans, tmp_path):
    table = pd.read_csv(scans / "scored.csv").astype({"line": float})
    table.columns = [name.replace("_", " ").title() for name in table.columns]
    table.to_csv("saved.csv", index=False, sep=";", decimal=",")
    original, saved = (
        [(row["line"], row["text"], row["label"], row["scores"]) for row in read_results(path)]
        for path in (scans / "scored.csv", tmp_path / "saved.csv")
    )
    assert saved == original


def test_a_spoiled_score_is_named(scans):
    pd.read_csv(scans / "scored.csv").assign(score_hate="#REF!").to_csv("saved.csv", index=False)
    assert "Line 2 of saved.csv has '#REF!' for score_hate" in feedveil("report", "saved.csv", fails=True)


def test_a_full_disk_is_blamed_on_the_output_not_the_audit(scans, monkeypatch):
    monkeypatch.setattr("os.fsync", Mock(side_effect=OSError(errno.ENOSPC, "No space left on device")))
    assert "Cannot write to report.html" in feedveil("report", scans / "scored.csv", fails=True)


def test_bad_input_is_named(scans, tmp_path):
    assert "feedveil scan" in feedveil("report", scans / "posts.csv", fails=True)
    assert "no file called 'week 9'" in feedveil("report", "week 9", fails=True)
    (tmp_path / "edited.jsonl").write_text(json.dumps({"label": "hate", "scores": {"hate": 7}}))
    assert "Row 1 of edited.jsonl has a bad scores.hate" in feedveil("report", "edited.jsonl", fails=True)


def test_the_guides_pandas_example_gives_the_dashboards_prevalence(client, monkeypatch, capsys):
    audit_id = client.start([f"{text} {number}" for number in range(5) for text in TEXTS], keep_text=True)
    monkeypatch.setenv("FEEDVEIL_HOME", str(client.server.home))
    with Store.of_user().open(audit_id) as audit:
        for number in range(14):
            review.set_review(audit, review.next_post(audit, "random")["number"], "neither" if number % 3 else "hate")
        prevalence = summarise(audit).findings.prevalence["hate"].value
    feedveil("audit", "export", audit_id, "--output", "home.csv")

    guide = (Path(__file__).parents[2] / "docs" / "researchers.md").read_text("utf-8")
    exec(re.search(r"```python\n(.*?)```", guide, re.DOTALL)[1], {})
    assert float(capsys.readouterr().out.splitlines()[-1]) == pytest.approx(prevalence)


def test_import_rescore_compare_export_and_delete(scans, tmp_path):
    feedveil("audit", "import", scans / "scored.jsonl", "--name", "Forum")
    feedveil("audit", "rescore", "forum", "--engine", "classic")
    assert re.findall(r"4 posts  (.*)", feedveil("audit", "list")) in (
        ["Forum", "Forum (classic)"],
        ["Forum (classic)", "Forum"],
    )

    feedveil("report", "Forum", "Forum (classic)")
    assert "agree on 100.0% of the 4 posts" in (tmp_path / "report.html").read_text("utf-8")

    feedveil("audit", "export", "Forum", "--output", "forum.csv")
    assert pd.read_csv("forum.csv")["label"].tolist() == ["hate", "offensive", "neither", "neither"]
    feedveil("report", "forum.csv", "--output", "again.html")

    feedveil("audit", "delete", "Forum", input="n", fails=True)
    feedveil("audit", "delete", "Forum", input="y")
    assert len(feedveil("audit", "list").splitlines()) == 1


@pytest.mark.parametrize(
    "column",
    [
        ["2026-04-03"],
        ["2026/04/03"],
        ["20260403"],
        ["2026-04-03T02:00:00+02:00"],
        ["3 April 2026"],
        ["Apr 3, 2026 12:00 AM"],
        ["Fri Apr 03 00:00:00 +0000 2026"],
        [1775174400],
        ["1775174400000"],
        [46115],
        ["46115.00"],
        ["46115,0"],
        ["03/04/2026", "25/04/2026"],
        ["03.04.2026 00:00", "25.04.2026 10:00"],
        ["4/3/26", "4/25/26"],
    ],
)
def test_any_spelling_of_a_date_is_the_same_day(column):
    assert (
        DateReader(lambda: column, None).milliseconds(column[0]) == datetime(2026, 4, 3, tzinfo=UTC).timestamp() * 1000
    )


@pytest.mark.parametrize("value", ["", None, "yesterday", "14:30", "17", "1e400", "nan", "3.5"])
def test_what_is_not_a_date_is_left_out(value):
    assert DateReader(list, None).milliseconds(value) is None


def test_a_date_that_reads_two_ways_asks_which():
    with pytest.raises(FeedveilError, match="--day-first"):
        DateReader(lambda: ["03/04/2026"], None).milliseconds("03/04/2026")
