import csv
import gzip
import json
import os

import pyarrow.parquet as pq
import pytest
from filelock import FileLock

from feedveil_server.files.scored import read_results
from feedveil_server.scan.output import Output
from tests.support.posts import HARMLESS, HATE, OFFENSIVE

TEXTS = [
    HATE[0],
    OFFENSIVE[0],
    HARMLESS[0],
    '=HYPERLINK("x")',
    "@ann café\u2028☕",
    "Das Wetter ist heute sehr schön",
    "",
]
ROWS = [{"id": 1790000000000000000 + n, "Label": "mine", "score": -n, "body": text} for n, text in enumerate(TEXTS)]


def rows_of(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def test_each_line_has_what_the_http_api_gives(save, scan, server, tmp_path):
    result = scan(save("posts.jsonl", ROWS), tmp_path / "out.jsonl")
    answer = server.request("/v1/classify", {"texts": TEXTS})
    rows = rows_of(tmp_path / "out.jsonl")

    assert result.exit_code == 0
    assert [row["label"] for row in rows[:3]] == ["hate", "offensive", "neither"]
    for number, (row, expected) in enumerate(zip(rows, answer["results"], strict=True)):
        assert {key: row[key] for key in expected} == expected
        assert (row["line"], row["id"], row["input_Label"]) == (number + 1, str(ROWS[number]["id"]), "mine")
        assert (row["text"], row["body"], row["model"]) == (TEXTS[number], TEXTS[number], answer["model"])
    assert "empty: 1, the first at line 7" in result.stderr
    assert HATE[0] not in result.output
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out.jsonl", "posts.jsonl"]


def test_every_output_format_reads_back_alike(save, scan, tmp_path):
    source = save("posts.jsonl", [*ROWS, {"id": 9}, {"body": "Late", "new": {"a": 1}}])
    read_back = {}
    for name in ("out.jsonl", "out.csv", "out.parquet"):
        assert scan(source, tmp_path / name, "--explain").exit_code == 0
        keys = ("line", "label", "scores", "toxicity", "targets", "reason", "spans", "thresholds", "model")
        read_back[name] = [[row["text"] or "", *map(row.get, keys)] for row in read_results(tmp_path / name)]
    assert read_back["out.csv"] == read_back["out.jsonl"] == read_back["out.parquet"]
    assert [bool(row.get("spans")) for row in rows_of(tmp_path / "out.jsonl")[:3]] == [True, True, False]

    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        cells = list(csv.DictReader(file))
    assert (cells[3]["text"], cells[3]["score"], cells[-1]["new"]) == ('\'=HYPERLINK("x")', "-3", '{"a": 1}')
    schema = pq.read_schema(tmp_path / "out.parquet")
    assert [str(schema.field(name).type) for name in ("id", "score", "score_hate")] == ["string", "int64", "double"]

    scan(tmp_path / "out.csv", tmp_path / "again.jsonl")
    assert [row["text"] for row in rows_of(tmp_path / "again.jsonl")][: len(TEXTS)] == TEXTS


def test_a_bad_row_keeps_its_place(save, scan, tmp_path):
    result = scan(save("posts.jsonl", '{"text": "one"}\n{oops\n{"text": "two"}\n'), tmp_path / "out.jsonl", "--quiet")
    assert result.exit_code == 0
    assert "Bad row at line 2: it is not valid JSON" in result.stderr
    assert [row["label"] == "failed" for row in rows_of(tmp_path / "out.jsonl")] == [False, True, False]


def test_a_file_that_breaks_off_fails_and_keeps_its_rows(save, scan, tmp_path):
    result = scan(save("posts.txt.gz", gzip.compress(b"one\ntwo\n")[:-4]), tmp_path / "out.jsonl")
    assert result.exit_code == 1
    assert "cut short" in result.stderr
    assert [row["text"] for row in rows_of(tmp_path / "out.jsonl")] == ["one", "two", None]


def test_a_table_with_no_rows_gives_a_header(save, scan, tmp_path):
    assert scan(save("posts.csv", "id,text\n"), tmp_path / "out.csv").exit_code == 0
    assert "score_hate" in (tmp_path / "out.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize("link", [None, os.symlink, os.link])
def test_the_input_is_never_overwritten(link, save, scan, tmp_path):
    source = save("posts.csv", "text\nhello\n")
    if link:
        link(source, tmp_path / "alias.csv")
    result = scan(source, tmp_path / "alias.csv" if link else source, "--overwrite")
    assert result.exit_code == 1
    assert "would overwrite the input" in result.stderr
    assert source.read_text() == "text\nhello\n"


def test_a_file_in_the_outputs_place_is_kept(save, scan, tmp_path):
    source, output = save("posts.txt", "hello\n"), save("out.csv", "a week of work")
    assert "kept as out.csv.old1" in scan(source, output).stderr
    scan(source, output)
    scan(source, output, "--preset", "strict", "--overwrite")
    assert {path.name: path.read_text() for path in tmp_path.glob("out.csv.*")} == {"out.csv.old1": "a week of work"}


@pytest.mark.parametrize(
    ("output", "options", "message"),
    [
        ("out.xlsx", [], "must end in"),
        ("posts.txt/out.csv", [], "Cannot write"),
        ("out.csv", ["--text-column", "body"], "no column called 'body'"),
        ("out.csv", ["--encoding", "klingon"], "No encoding called"),
    ],
)
def test_a_mistake_is_explained_and_leaves_nothing(output, options, message, save, scan, tmp_path):
    result = scan(save("posts.txt", "hello\n"), tmp_path / output, *options)
    assert result.exit_code == 1
    assert message in result.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["posts.txt"]


def test_two_scans_cannot_share_an_output(save, scan, tmp_path):
    with FileLock(save("out.csv.partial/rows.jsonl", "").with_name("lock")):
        assert "Another scan" in scan(save("posts.txt", "hello\n"), tmp_path / "out.csv").stderr


@pytest.mark.parametrize(
    ("edited", "options", "kept"),
    [(None, [], 4), (2, [], 2), (None, ["--preset", "strict"], 0), (None, ["--explain"], 0)],
)
def test_only_rows_that_still_hold_are_resumed(edited, options, kept, save, scan, tmp_path):
    scan(save("posts.jsonl", ROWS), tmp_path / "first.jsonl")
    lines = (tmp_path / "first.jsonl").read_bytes().splitlines(keepends=True)
    save("out.jsonl.partial/rows.jsonl", b"".join(lines[:4]) + lines[4][:-1])
    source = save("posts.jsonl", [row | {"body": "Edited"} if n == edited else row for n, row in enumerate(ROWS)])

    result = scan(source, tmp_path / "out.jsonl", *options)
    scan(source, tmp_path / "fresh.jsonl", *options)
    assert (tmp_path / "out.jsonl").read_bytes() == (tmp_path / "fresh.jsonl").read_bytes()
    assert f"Resuming after {kept} rows" in result.stderr if kept else "Resuming" not in result.stderr


def test_a_full_disk_at_the_end_loses_no_scores(save, scan, tmp_path, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    source = save("posts.jsonl", ROWS)
    with monkeypatch.context() as patch:
        patch.setattr(Output, "_flat_rows", full)
        assert "No space left" in scan(source, tmp_path / "out.csv").stderr
    assert f"Resuming after {len(ROWS)} rows" in scan(source, tmp_path / "out.csv").stderr
