import bz2
import gzip
import json
import lzma
from datetime import UTC, datetime
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from feedveil import FeedveilError

ROWS = [{"id": 1790000000000000001, "text": "café ☕"}, {"id": 2, "text": "two\nlines"}]
LINES = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS)
SAVED = {
    "posts.jsonl": LINES,
    "lines.json": LINES,
    "lines.txt": LINES,
    "windows.ndjson": LINES.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
    "powershell.jsonl": LINES.encode("utf-16"),
    "list.json": json.dumps(ROWS),
    "list.jsonl": json.dumps(ROWS, indent=2),
    "wrapped.json": json.dumps({"count": 2, "posts": ROWS}, indent=1),
    "jq.jsonl": "\n".join(json.dumps(row, indent=2) for row in ROWS),
    "posts.jsonl.gz": gzip.compress(LINES.encode()),
    "posts.bz2": bz2.compress(LINES.encode()),
    "posts.xz": lzma.compress(LINES.encode()),
}


@pytest.mark.parametrize("name", SAVED)
def test_json_reads_the_same_however_it_was_saved(name, save, read):
    result = read(save(name, SAVED[name]))
    assert (result.texts, result.problems) == (["café ☕", "two\nlines"], {})
    assert result.column("id") == ["1790000000000000001", "2"]


def test_bad_lines_are_reported_and_the_rest_read(save, read):
    lines = [
        b'{"text": "cut sho',
        b'{"text": "fine"}',
        b"[1, 2]",
        b'{"text": null}',
        b'{"text": "\xff"}',
        b"[" * 100_000,
        b'{"text": "deep", "a": ' + b"[" * 200 + b"]" * 200 + b"}",
        rb'{"text": "half \ud83d", "rate": NaN}',
    ]
    result = read(save("posts.jsonl", b"\n".join(lines)))
    assert list(result.problems) == [1, 3, 4, 5, 6, 7]
    assert result.texts == ["fine", "half \ufffd"]
    assert result.column("rate") == [None, None]


def test_nested_text_is_found_or_chosen(save, read):
    path = save("posts.jsonl", [{"post": {"body": "the post"}, "user": {"bio": "the writer"}}])
    assert read(path).texts == ["the post"]
    assert read(path, text_column="user.bio").texts == ["the writer"]


def test_a_document_that_breaks_off_keeps_what_came_before(save, read):
    result = read(save("posts.json", '[\n{"text": "one"},\n{"text": "two"},\n{"text": "thr'))
    assert [(post.line, post.text) for post in result.posts[:2]] == [(2, "one"), (3, "two")]
    assert "line 4" in result.reading.damage


@pytest.mark.parametrize("start", [b'{"text": "', b'[{"text": "'])
def test_a_line_or_value_past_the_limit_is_refused(start, save, read):
    with pytest.raises(FeedveilError, match="the limit"):
        read(save("posts.jsonl.gz", gzip.compress(start + b"a" * (17 << 20), 1)))


def test_parquet_values_become_plain(tmp_path, read):
    columns = {
        "user_id": [1790000000000000001, None],
        "Text": ["one", None],
        "when": pa.array([datetime(2024, 3, 1, tzinfo=UTC), None], pa.timestamp("ns", "UTC")),
        "rate": [float("nan"), 0.5],
        "price": [Decimal("1.10"), None],
        "tags": [["a"], []],
    }
    pq.write_table(pa.table(columns), tmp_path / "posts.parquet")
    result = read(tmp_path / "posts.parquet")
    assert result.posts[0].fields == {
        "user_id": "1790000000000000001",
        "Text": "one",
        "when": "2024-03-01T00:00:00+00:00",
        "rate": None,
        "price": "1.10",
        "tags": ["a"],
    }
    assert list(result.problems) == [2]
