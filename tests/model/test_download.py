"""`feedveil data`, against a loopback server of invented files laid out as the publishers' are."""

import hashlib
import json
import re
import socket
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import unquote

import pandas as pd
import pytest
from click.testing import CliRunner

from feedveil.training import corpora, download
from feedveil.training.releases import RELEASES
from feedveil.training.sources import SOURCES
from feedveil_server.cli import main


def _explained(text, *votes):
    annotators = [{"label": label, "target": targets} for label, *targets in votes]
    return {"post_tokens": text.split(), "annotators": annotators, "rationales": [[0, 1]]}


_TWEETS = ["lovely day \nyou fool \n", "0\n1\n", "one\u2028tweet\rstill \n", "0\n", '\n"unclosed \n', "0\n1\n"]
_EMOJI = "text,type,split,label_gold\n{0} 🌷,none,{0},0\n"
_QUERIES = "en_query\tcs_query\ten_parse\tcs_parse\tdomain\nstop\t{} roko\t[IN]\t[IN]\ttimer\n"
_POSTS = {
    "a": _explained("vile lot", ("hatespeech", "Women", "Islam"), ("hatespeech", "Women"), ("normal", "None")),
    "b": _explained("nice day", *[("normal", "None")] * 3),
    "c": _explained("who knows", ("hatespeech", "None"), ("offensive", "None"), ("normal", "None")),
}
# In the order of each release's files.
FILES = {
    "davidson": [',count,hate_speech,offensive_language,neither,class,tweet\n7,3,0,3,0,1,"you fool,\nreally"\n'],
    "edos": ["rewire_id,text,label_sexist,label_category,label_vector,split\n1,NA,not sexist,none,none,dev\n"],
    "everyday_tweets": ["at the beach \n", "new shoes \n", "match tonight\n"],
    "goemotions": ['"She said ""hi"""\t27\ta\n', "Thanks\t15,18\tb\n"],
    "hatecheck": [",test_case,label_gold,templ_id\n0,odd,hateful,1\n1,even,hateful,2\n2,tenth,non-hateful,10\n"],
    "hatemoji": [_EMOJI.format(split) for split in ("train", "dev", "test")],
    "hatemoji_check": ["case_id,text,label_gold\n1,a flower 🌷,0\n"],
    "hateval": _TWEETS,
    "hatexplain": [json.dumps(_POSTS), json.dumps({"train": [], "val": ["a"], "test": ["b"]})],
    "hinglish_top": [_QUERIES.format(thing) for thing in ("timer", "alarm", "gaana")],
    "olid": _TWEETS,
    "thar": ["Identifier,Comment,SubTask1,SubTask2\n1,नमस्ते dost,Non-AntiReligion,None\n"],
    "trac1": ['f1,"accha, theek",NAG\n', "f2,chup kar,OAG\n"],
}


def _tweets(no, yes):
    return [
        ("lovely day ", "train", no),
        ("you fool ", "train", yes),
        ("one\u2028tweet\rstill ", "dev", no),
        ("", "test", no),
        ('"unclosed ', "test", yes),
    ]


def _split_by_content(text, gold):
    return [(text, corpora.split_by_content(text), gold)]


# Text, split and gold, as training reads them.
LOADED = {
    "davidson": _split_by_content("you fool,\nreally", "offensive"),
    "edos": [("NA", "dev", "not_hate")],
    "everyday_tweets": [
        ("at the beach ", "train", "ordinary"),
        ("new shoes ", "dev", "ordinary"),
        ("match tonight", "dev", "ordinary"),
    ],
    "goemotions": [('She said "hi"', "train", "ordinary"), ("Thanks", "dev", "ordinary")],
    "hatecheck": [("even", "test", "hate"), ("tenth", "test", "not_hate")],
    "hatemoji": [(f"{split} 🌷", split, "not_hate") for split in ("train", "dev", "test")],
    "hatemoji_check": [("a flower 🌷", "test", "not_hate")],
    "hateval": _tweets("not_hate", "hate"),
    "hatexplain": [("vile lot", "dev", "hate"), ("nice day", "test", "neither")],
    "hinglish_top": [
        ("timer roko", "train", "ordinary"),
        ("alarm roko", "dev", "ordinary"),
        ("gaana roko", "test", "ordinary"),
    ],
    "olid": _tweets("neither", "flagged"),
    "thar": _split_by_content("नमस्ते dost", "not_hate"),
    "trac1": [("accha, theek", "train", "neither"), ("chup kar", "dev", "flagged")],
}


def addresses(name):
    release = RELEASES[name]
    return [f"/{release.repository}/{release.commit}/{file}" for file in release.files]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        body = self.server.files.get(unquote(self.path), 404)
        if isinstance(body, int):
            self.send_error(body)
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(body) + self.server.bytes_withheld))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def invented_releases(tmp_path_factory):
    """The real releases, pinned to the invented files in the way that each is pinned to its real ones."""
    folder = tmp_path_factory.mktemp("invented")
    releases = {}
    for name, release in RELEASES.items():
        paths = [folder / f"{name}-{index}" for index in range(len(release.files))]
        files = {}
        for (file, checksum), path, text in zip(release.files.items(), paths, FILES[name], strict=True):
            path.write_bytes(text.encode())
            files[file] = checksum and hashlib.sha256(text.encode()).hexdigest()
        rows = release.rows_sha256 and release.rows_checksum(release.convert(paths))
        releases[name] = replace(release, files=files, rows_sha256=rows)
    return releases


@pytest.fixture(autouse=True)
def publisher(monkeypatch, invented_releases):
    """Used by every test, so that none can reach the real host. `files` holds a body or a status for each address."""
    with HTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.asked, server.bytes_withheld = [], 0
        server.files = {
            address: text.encode() for name in FILES for address, text in zip(addresses(name), FILES[name], strict=True)
        }
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(download, "HOST", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setattr(download, "RELEASES", invented_releases)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def run(*arguments):
    return CliRunner().invoke(main, ["data", *map(str, arguments)], catch_exceptions=False)


def assert_refused(name, folder, message):
    result = run(name, "--output", folder)
    assert result.exit_code == 1
    assert message in result.stderr
    assert list(folder.iterdir()) == []
    return result.stderr


@pytest.mark.parametrize("name", RELEASES)
def test_training_reads_what_is_downloaded(name, tmp_path):
    assert run(name, "--output", tmp_path).exit_code == 0
    table = corpora.load(tmp_path, name)
    assert list(table[["text", "split", "gold"]].itertuples(index=False, name=None)) == LOADED[name]
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [tmp_path / SOURCES[name].files[0]]


def test_hatexplain_targets_need_two_annotators(tmp_path):
    run("hatexplain", "--output", tmp_path)
    post = corpora.load(tmp_path, "hatexplain").iloc[0]
    assert (post["gender"], post["religion"], post["rationales"]) == (1, 0, "[[0, 1]]")


def test_with_no_arguments_it_fills_the_data_folder_and_explains_the_rest(home):
    result = run()
    assert result.exit_code == 0
    assert corpora.available(home / "corpora") == sorted(RELEASES)
    for name in SOURCES.keys() - RELEASES.keys():
        assert f"{name}: get it from {SOURCES[name].home}" in result.stdout
        assert all(str(home / "corpora" / file) in result.stdout for file in SOURCES[name].files)
    assert "hasoc: register at" in result.stdout
    assert "hateday: register at" in result.stdout


@pytest.mark.parametrize("name", ["davidson", "cad"])
def test_a_corpus_that_is_there_is_left_alone(name, tmp_path, publisher):
    path = tmp_path / SOURCES[name].files[0]
    path.parent.mkdir()
    path.write_bytes(b"mine")
    assert run(name.upper(), "--output", tmp_path).stdout.endswith(f"{name}: already there\n")
    assert (path.read_bytes(), publisher.asked) == (b"mine", [])


@pytest.mark.parametrize(
    ("name", "index", "old", "new"),
    [
        ("davidson", 0, b"fool", b"dear"),
        ("hatemoji", 2, b",0", b",1"),
        ("olid", 0, b"fool", b"dear"),
        ("olid", 1, b"1", b"0"),
        ("goemotions", 1, b"Thanks", b"Sorry"),
        ("hatexplain", 0, b"normal", b"offensive"),
    ],
)
def test_a_tampered_file_is_discarded(name, index, old, new, tmp_path, publisher):
    address = addresses(name)[index]
    publisher.files[address] = publisher.files[address].replace(old, new)
    assert_refused(name, tmp_path, "checksum")


@pytest.mark.parametrize("name", ["olid", "hatexplain", "goemotions", "everyday_tweets"])
@pytest.mark.parametrize("body", [b"<html>Sign in to use this network</html>", b"\xff\xfe", b"[]", b""])
def test_junk_in_place_of_a_file_is_discarded(name, body, tmp_path, publisher):
    publisher.files[addresses(name)[0]] = body
    assert_refused(name, tmp_path, "discarded")


@pytest.mark.parametrize("status", [403, 404, 500])
def test_a_missing_or_forbidden_file_is_named(status, tmp_path, publisher):
    publisher.files[addresses("trac1")[1]] = status
    assert "agr_hi_dev.csv" in assert_refused("trac1", tmp_path, f"failed with {status}")


def test_a_refused_connection(tmp_path, monkeypatch):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        monkeypatch.setattr(download, "HOST", f"http://127.0.0.1:{not_listening.getsockname()[1]}")
        assert_refused("edos", tmp_path, "Check the connection")


def test_a_download_that_breaks_off(tmp_path, publisher):
    publisher.bytes_withheld = 10
    assert_refused("edos", tmp_path, "Check the connection")


def test_one_failure_does_not_stop_the_rest_and_a_second_run_completes_it(tmp_path, publisher):
    [address] = addresses("edos")
    body = publisher.files.pop(address)
    assert "Not downloaded: edos." in run("edos", "thar", "--output", tmp_path).stderr
    assert corpora.available(tmp_path) == ["thar"]
    publisher.files[address] = body
    assert run("edos", "thar", "--output", tmp_path).exit_code == 0
    assert corpora.available(tmp_path) == ["edos", "thar"]


def test_a_folder_that_cannot_be_made(tmp_path):
    (tmp_path / "file").touch()
    result = run("edos", "--output", tmp_path / "file" / "corpora")
    assert result.exit_code == 1
    assert "Cannot write" in result.stderr


def test_an_unknown_name_lists_the_known_ones(publisher):
    result = run("edos", "davidsen")
    assert (result.exit_code, publisher.asked) == (2, [])
    assert "davidson" in result.stderr


_BY_HAND = {
    "cad": "text,labels,split\nhello,Neutral,train",
    "cyberbullying": "tweet_text,cyberbullying_type\nhello,not_cyberbullying",
    "dynahate": "text,label,split\nhello,nothate,train",
    "implicit_hate": "text,label\nhello,not_hate",
    "jigsaw": "comment_text,toxic,severe_toxic,obscene,threat,insult,identity_hate\nhello,0,0,0,0,0,0",
    "measuring_hate_speech": "text,label_hate_maj\nhello,0",
    "sentimix": "id,text,sentiment,split\n1,hello,positive,train",
}


@pytest.mark.parametrize("name", sorted(SOURCES.keys() - RELEASES.keys()))
def test_training_reads_a_file_saved_as_instructed(name, tmp_path):
    header, row = (line.split(",") for line in _BY_HAND[name].splitlines())
    assert set(header) <= set(re.findall(r"\w+", SOURCES[name].how_to_get.partition("Columns:")[2]))
    (tmp_path / name).mkdir()
    for file in SOURCES[name].files:
        pd.DataFrame([] if "enriched" in file else [row], columns=header).to_csv(tmp_path / file, index=False)
    assert set(corpora.load(tmp_path, name)["text"]) == {"hello"}


def test_every_download_is_pinned_and_every_other_corpus_explained():
    assert {name for name, source in SOURCES.items() if not source.how_to_get} == RELEASES.keys()
    for release in RELEASES.values():
        assert re.fullmatch("[0-9a-f]{40}", release.commit)
        assert all(re.fullmatch("[0-9a-f]{64}", checksum or release.rows_sha256) for checksum in release.files.values())


@pytest.mark.parametrize("name", [name for name, release in RELEASES.items() if release.rows_sha256])
def test_row_checksums_are_those_of_the_training_data(name, shared_dir):
    table = pd.read_csv(shared_dir / "data" / SOURCES[name].files[0], dtype=str, keep_default_na=False)
    assert RELEASES[name].rows_checksum(table) == RELEASES[name].rows_sha256
