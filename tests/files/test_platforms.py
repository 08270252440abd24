"""Each platform's export, with invented posts."""

import io
import json
import shutil
import tarfile

import pytest

from feedveil import FeedveilError
from feedveil_server.files.sources import zstd

LONG = "A long post about gardens & ponds. " * 12 + "Its last words."
CUT = LONG[:270].replace("&", "&amp;") + "… https://t.co/abc"
PUBLIC = "https://www.w3.org/ns/activitystreams#Public"


@pytest.fixture
def x_archive(save):
    def script(name, variable, items):
        return save(f"data/{name}.js", f"window.YTD.{variable} = {json.dumps(items, indent=2)}")

    def tweet(number, text):
        return {"tweet": {"id_str": str(number), "full_text": text, "created_at": "Wed Oct 10 20:19:24 +0000 2018"}}

    def note(text):
        return {"noteTweet": {"noteTweetId": "9", "createdAt": "2018-10-10T20:19:24.000Z", "core": {"text": text}}}

    script("tweets-part1", "tweets.part1", [tweet(3, "Fish &amp; chips&not peas")["tweet"]])
    script("note-tweet", "note_tweet.part0", [note("Sent in the same second. " * 20), note(LONG)])
    script("account", "account.part0", [{"account": {"username": "gardener"}}])
    script("direct-messages", "direct_messages.part0", [{"text": "private"}])
    return script("tweets", "tweets.part0", [tweet(1, f"@friend {CUT}"), tweet(2, "A long post")]).parent


def test_an_x_archive_has_whole_posts_and_no_messages(x_archive, read, tmp_path_factory):
    packed = tmp_path_factory.mktemp("packed") / "archive"
    shutil.make_archive(packed, "zip", x_archive.parent)
    for path in (packed.with_suffix(".zip"), x_archive.parent, x_archive):
        result = read(path)
        assert result.texts == [LONG, "A long post", "Fish & chips&not peas"]
        assert result.posts[0].fields == {
            "id": "1",
            "site": "x",
            "author": "gardener",
            "created_at": "2018-10-10T20:19:24Z",
            "url": "https://x.com/i/status/1",
            "repost": False,
        }
    assert read(x_archive / "tweets.js").texts == [LONG, "A long post"]
    with pytest.raises(FeedveilError, match="not the posts"):
        read(x_archive / "direct-messages.js")


RESPONSE = {
    "data": [
        {"id": "1", "author_id": "7", "text": CUT, "note_tweet": {"text": LONG}, "lang": "en"},
        {"id": "2", "text": "RT @a: A long…", "referenced_tweets": [{"type": "retweeted", "id": "5"}]},
    ],
    "includes": {"users": [{"id": "7", "username": "gardener"}], "tweets": [{"id": "5", "text": "The original"}]},
}


def test_twarc_responses_and_flattened_posts(save, read):
    lines = [
        RESPONSE,
        {"errors": [{"title": "Not Found Error"}]},
        {"data": {"id": "3", "text": "From the stream"}},
        {"id": "4", "text": "a &lt; b", "author": {"username": "flat"}, "__twarc": {}},
        {"id": 5, "id_str": "5", "text": CUT, "extended_tweet": {"full_text": LONG}, "user": {"screen_name": "old"}},
    ]
    result = read(save("posts.jsonl", lines))
    assert result.texts == [LONG, "The original", "From the stream", "a < b", LONG]
    assert result.column("author") == ["gardener", None, None, "flat", "old"]
    assert result.column("repost") == [False, True, False, False, False]
    assert result.column("lang")[0] == "en"
    assert result.reading.passed_over.total() == 1
    assert read(save("response.json", json.dumps(RESPONSE, indent=2))).texts == [LONG, "The original"]


def test_anyones_id_and_text_are_not_taken_for_x(save, read):
    result = read(save("posts.jsonl", [{"id": "1", "author_id": "2", "text": "&amp; stays"}]))
    assert (result.texts, result.column("site")) == (["&amp; stays"], [None])


def test_zeeschuimer(save, read):
    long_post = {
        "id": 1790000000000000000,
        "rest_id": "1790000000000000001",
        "legacy": {"full_text": CUT},
        "note_tweet": {"note_tweet_results": {"result": {"text": LONG}}},
        "core": {"user_results": {"result": {"core": {"screen_name": "gardener"}}}},
    }
    repost = {
        "rest_id": "2",
        "legacy": {"full_text": "RT", "retweeted_status_result": {"result": {"tweet": long_post}}},
    }
    captured = [
        ("x.com", long_post),
        ("twitter.com", repost),
        ("threads.net", {"pk": 3, "caption": {"text": "On Threads"}}),
        ("instagram.com", {"edge_media_to_caption": {"edges": [{"node": {"text": "On Instagram"}}]}}),
        ("instagram.com", {"caption": None}),
        ("tiktok.com", {"desc": "On TikTok"}),
        ("tiktok-comments", {"text": "A comment"}),
        ("truthsocial.com", {"content": "<p>It&#39;s HTML</p>"}),
        ("9gag.com", {"title": "Title", "description": "More"}),
        ("unknown.example", {"words": "?"}),
    ]
    result = read(save("capture.ndjson", [{"source_platform": site, "data": data} for site, data in captured]))
    assert result.texts == [
        LONG,
        LONG,
        "On Threads",
        "On Instagram",
        "On TikTok",
        "A comment",
        "It's HTML",
        "Title\n\nMore",
    ]
    assert result.column("id")[:3] == ["1790000000000000001", "2", "3"]
    assert result.column("author")[0] == "gardener"
    assert result.reading.passed_over.total() == 2


def test_jetstream_in_both_shapes(save, read):
    post = {"operation": "create", "collection": "app.bsky.feed.post", "rkey": "k", "record": {"text": "Hello"}}
    lines = [
        {"did": "did:plc:a", "time_us": 1, "kind": "identity"},
        {"did": "did:plc:a", "commit": post},
        {"did": "did:plc:a", "commit": post | {"collection": "app.bsky.feed.like"}},
        {"did": "did:plc:a", "commit": post | {"operation": "delete", "record": None}},
        {"$type": "message", "payload": post | {"did": "did:plc:b"}},
    ]
    result = read(save("stream.jsonl", lines))
    assert (result.texts, result.problems) == (["Hello", "Hello"], {})
    assert result.column("id") == ["at://did:plc:a/app.bsky.feed.post/k", "at://did:plc:b/app.bsky.feed.post/k"]
    assert result.reading.passed_over == {"likes, follows and other events": 2, "deletions": 1}


def test_a_mastodon_outbox_without_boosts_or_private_messages(save, read, tmp_path):
    content = '<p>Hi <a href="x">@<span>ann</span></a> &amp; all<br>again</p><p>Bye</p>'
    items = [
        {
            "type": "Create",
            "to": [PUBLIC],
            "object": {"id": "https://a.example/1", "content": content, "summary": "CW"},
        },
        {"type": "Announce", "object": "https://a.example/2"},
        {"type": "Create", "to": ["https://a.example/users/ann"], "cc": [], "object": {"content": "private"}},
        {"type": "Create", "to": ["https://a.example/users/me/followers"], "object": {"content": "Followers"}},
    ]
    outbox = save("outbox.json", json.dumps({"@context": ["a", {"b": "c"}], "orderedItems": items}))
    with tarfile.open(tmp_path / "archive.tar.gz", "w:gz") as archive:
        archive.add(outbox, "outbox.json")
        archive.add(save("likes.json", "{}"), "likes.json")
    for path in (outbox, tmp_path / "archive.tar.gz"):
        result = read(path)
        assert result.texts == ["Hi @ann & all\nagain\n\nBye", "Followers"]
        assert result.column("content_warning") == ["CW", None]
        assert result.reading.passed_over == {"boosts": 1, "private messages": 1}


def reddit_dump(rows):
    """Compressed as a stream with the real dumps' window, so that the frame asks for all of it."""
    packed = io.BytesIO()
    with zstd.open(packed, "wb", options={zstd.CompressionParameter.window_log: 31}) as file:
        file.writelines(json.dumps(row).encode() + b"\n" for row in rows)
    return packed.getvalue()


def test_a_reddit_dump(save, read):
    rows = [
        {"id": "a", "subreddit": "ponds", "body": "&gt; Frogs?\n\nYes", "created_utc": "1539202764", "score": -2},
        {"id": "b", "subreddit": "ponds", "body": "[deleted]"},
        {"id": "c", "title": "Newts", "selftext": "Three of them", "permalink": "/r/ponds/c"},
        {"id": "d", "title": "Toads", "selftext": "[removed]"},
    ]
    dump = reddit_dump(rows)
    with pytest.raises(zstd.ZstdError):
        zstd.decompress(dump)
    result = read(save("RC_2018-10.zst", dump))
    assert result.texts == ["> Frogs?\n\nYes", "Newts\n\nThree of them", "Toads"]
    assert (result.column("created_at")[0], result.column("score")[0]) == ("2018-10-10T20:19:24Z", -2)
    assert result.column("url")[1] == "https://www.reddit.com/r/ponds/c"
    assert result.reading.passed_over == {"deleted or removed posts": 1}


def test_an_unfinished_download_does_not_pass_for_whole(save, read):
    dump = reddit_dump({"subreddit": "ponds", "body": f"Frog {number**3}"} for number in range(10_000))
    result = read(save("RC.zst", dump[: len(dump) * 3 // 4]))
    assert 0 < len(result.texts) < 10_000
    assert "cut short" in result.reading.damage
