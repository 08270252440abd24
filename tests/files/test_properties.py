import csv
import io
import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from feedveil import FeedveilError
from feedveil_server.files.formats import json_entries
from feedveil_server.files.labelled import read_labelled
from feedveil_server.files.safe_csv import guard, unguard, write_csv
from feedveil_server.scan.output import serialise

quick = settings(max_examples=60)
awkward = st.text(st.sampled_from(list("ab1 ,;|\"'\r\n=+-@＝#\\{}[]é😀\u2028")), max_size=20)
post_lists = st.lists(awkward.map(lambda text: text + "x"), min_size=1, max_size=8)

PLATFORM_KEYS = (
    "id text data includes users tweets referenced_tweets type note_tweet created_at legacy full_text caption "
    "commit record collection payload object content to published body title selftext created_utc permalink"
)
keys = st.sampled_from(PLATFORM_KEYS.split())
values = st.recursive(
    st.none()
    | st.integers()
    | st.floats()
    | st.sampled_from(["", "retweeted", "app.bsky.feed.post", "<![x", "\ud83d"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(keys, inner, max_size=3),
    max_leaves=6,
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("properties")


@given(awkward | st.text())
def test_the_guard_is_reversible_and_leaves_no_formula(text):
    assert unguard(guard(text)) == text
    if guard(text).lstrip().startswith(("=", "+", "-", "@", "＝")):
        assert float(text) <= 0


@quick
@given(texts=post_lists)
def test_a_safe_csv_gives_its_texts_back(folder, texts):
    write_csv(folder / "safe.csv", ["text", "label"], [{"text": text, "label": "hate"} for text in texts])
    assert read_labelled(folder / "safe.csv") == [(text, "hate") for text in texts]


@quick
@given(texts=post_lists, separator=st.sampled_from(",;\t|"), encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_any_texts_survive_a_table(folder, read, texts, separator, encoding):
    table = io.StringIO()
    csv.writer(table, delimiter=separator).writerows([("id", "text"), *enumerate(texts)])
    (folder / "posts.csv").write_bytes(table.getvalue().encode(encoding))
    assert read(folder / "posts.csv").texts == texts


@quick
@given(texts=post_lists, indent=st.sampled_from([None, 0, 2]), chunk=st.integers(20, 60))
def test_a_document_reads_the_same_in_pieces_of_any_size(folder, read, texts, indent, chunk):
    document = {"total": 1234.5e-7, "posts": [{"text": text} for text in texts]}
    (folder / "posts.json").write_text(json.dumps(document, indent=indent), encoding="utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(json_entries, "_CHUNK", chunk)
        assert read(folder / "posts.json").texts == texts


@quick
@given(lines=st.lists(st.text('a,"', min_size=1, max_size=6).map(lambda text: f"1,{text}\n"), max_size=8))
def test_every_line_of_a_broken_csv_is_accounted_for(folder, read, lines):
    (folder / "broken.csv").write_text("id,text\n1,a\n" + "".join(lines), encoding="utf-8", newline="")
    posts = read(folder / "broken.csv").posts
    assert sum(1 + json.dumps(post.fields).count("\\n") for post in posts) == 1 + len(lines)


@pytest.mark.parametrize(
    "marks",
    [
        {"__twarc": {}, "text": "a"},
        {"source_platform": "x.com", "data": {}},
        {"source_platform": "gab.com", "data": {}},
        {"did": "a", "commit": {}},
        {"type": "Create", "object": {}},
        {"subreddit": "a", "body": "a"},
    ],
)
@settings(max_examples=30)
@given(oddities=st.lists(st.dictionaries(keys, values, max_size=4), max_size=4))
def test_an_odd_export_never_crashes_a_reader(folder, read, marks, oddities):
    rows = [marks, *(marks | oddity for oddity in oddities)]
    (folder / "odd.jsonl").write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
    result = read(folder / "odd.jsonl")
    assert len(result.posts) + result.reading.passed_over.total() >= len(rows)
    for post in result.posts:
        assert json.loads(serialise(post.fields)) == post.fields


@quick
@given(
    content=st.binary(max_size=40),
    start=st.sampled_from([b"", b"text\n", b'{"text"', b"\xff\xfe"]),
    suffix=st.sampled_from(["csv", "json", "txt"]),
)
def test_any_bytes_give_posts_or_a_message(folder, read, content, start, suffix):
    (folder / f"bytes.{suffix}").write_bytes(start + content)
    with suppress(FeedveilError):
        assert all(post.problem or post.text is not None for post in read(folder / f"bytes.{suffix}").posts)
