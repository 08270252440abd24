"""Pairing, recording and exporting, on the real server."""

import os
import stat

import pytest
import requests

from feedveil_server.audits import access
from tests.server.audits import START, new_code, seen
from tests.support.posts import HARMLESS, HATE, OFFENSIVE


@pytest.mark.parametrize("headers", [{}, {"Authorization": "Bearer wrong"}, {"Authorization": "Basic YTpi"}])
def test_stored_data_needs_the_token(server, client, headers):
    audit = f"/audits/{client.start([HATE[0]], keep_text=True)}"
    for method, path in [
        ("GET", "/v1/audits"),
        ("POST", "/v1/audits"),
        ("POST", "/v1/pairing-codes"),
        ("GET", f"/v1{audit}/export/posts.csv"),
        ("POST", f"/v1{audit}/posts"),
        ("DELETE", f"/v1{audit}"),
        ("GET", "/dashboard/"),
        *[("GET", f"/dashboard{audit}{page}") for page in ("", "/rows", "/review", "/report", "/export/posts.csv")],
        *[("POST", f"/dashboard{audit}{page}") for page in ("/review", "/stop", "/delete")],
    ]:
        response = requests.request(method, server.url + path, headers=headers, cookies={"feedveil": "in.a.b"})
        assert response.status_code == 401, path


def test_a_code_works_once_in_any_spelling(server):
    code = new_code(server)
    assert server.request("/v1/pair", {"code": f" {code.lower().replace('-', ' ')} "})["token"]
    assert requests.post(f"{server.url}/v1/pair", json={"code": code}).json()["error"]["code"] == "bad_code"


def test_an_old_code_is_refused(home):
    code = access.new_code()
    os.utime(next(home.glob("access/*.code")), (0, 0))
    assert not access.redeem(code)


def test_revoking_unpairs(client, monkeypatch):
    monkeypatch.setenv("FEEDVEIL_HOME", str(client.server.home))
    access.revoke()
    assert client.call("GET", "/audits").json()["error"]["code"] == "not_paired"


def test_a_row_has_what_a_paper_needs(client, classifier):
    (row,) = client.rows(client.start([HATE[0]]))
    (result,) = classifier.classify([HATE[0]])
    assert {key: row[key] for key in result} == result
    assert (row["site"], row["id"], row["position"], row["status"]) == ("x.com", "0", 1, "scored")
    assert (row["url"], row["seen_at"]) == ("https://x.com/i/status/0", "2026-09-21T14:13:20.000Z")
    assert (row["model"], row["thresholds"]) == (classifier.info["hash"], classifier.info["thresholds"]["balanced"])


def test_by_default_neither_text_nor_author_reaches_the_disk(client):
    first, second = client.start([HATE[0], HARMLESS[0]]), client.start([HATE[0]])
    stored = client.file(first).read_bytes().lower()
    assert not any(word in stored for word in (b"wren", b"muslims", b"weather"))
    authors = [row["author"] for row in client.rows(first) + client.rows(second)]
    assert authors[0] == authors[1] != authors[2]


@pytest.mark.skipif(os.name == "nt", reason="Windows keeps a user's data folder private by other means")
def test_only_the_owner_can_read_what_is_stored(client):
    client.start([HARMLESS[0]])
    paths = [path for path in client.server.home.rglob("*") if path.suffix != ".lock"]
    assert {stat.S_IMODE(path.stat().st_mode) for path in paths} == {0o600, 0o700}


def test_kept_text_and_names_are_exported_but_never_as_formulas(client):
    audit_id = client.start(["=1+1", f"{OFFENSIVE[0]} \ud83d"], keep_text=True, keep_authors=True)
    formula, swearing = client.table(audit_id, "posts.csv")
    assert (formula["text"], formula["author"]) == ("'=1+1", "'@Wren_Alder")
    assert swearing["text"] == f"{OFFENSIVE[0]} \ufffd"
    assert swearing["spans"].startswith('[{"start"')
    assert client.rows(audit_id)[0]["text"] == "=1+1"


def test_a_batch_sent_again_changes_nothing(client):
    audit_id = client.start()
    gap = {"reason": "server_down", "start": START, "end": START + 1000}
    for _ in range(2):
        answer = client.send(audit_id, [seen(0, HATE[0]), seen(1, HATE[0]), seen(0, HATE[0])], gaps=[gap])
        assert answer.json()["posts"] == 2
    assert [gap["reason"] for gap in client.table(audit_id, "gaps.csv")] == ["server_down"]


@pytest.mark.parametrize(
    ("texts", "kept"),
    [
        ([None, HARMLESS[0]], HARMLESS[0]),
        ([HARMLESS[0][:35], HARMLESS[0]], HARMLESS[0]),
        ([HARMLESS[0], HATE[0], OFFENSIVE[0]], HATE[0]),
    ],
    ids=["failed then scored", "show more", "title and body"],
)
def test_a_post_keeps_its_best_text_in_any_order(client, texts, kept):
    for order in (texts, texts[::-1]):
        audit_id = client.start(keep_text=True)
        client.send(audit_id, [seen(0, text, position=place) for place, text in enumerate(order)])
        assert [(row["text"], row["position"]) for row in client.rows(audit_id)] == [(kept, 0)]


def test_a_post_without_usable_text_is_recorded_as_failed(client):
    rows = client.rows(client.start([None, "a" * 200_001]))
    assert [(row["status"], row["scores"]) for row in rows] == [("failed", None)] * 2


def test_a_stopped_audit_takes_only_what_was_seen_before(client):
    audit_id = client.start()
    stopped_at = client.send(audit_id, [], stopped_at=0).json()["stopped_at"]
    answer = client.send(audit_id, [seen(0, "before", time=stopped_at), seen(1, "after", time=stopped_at + 1)]).json()
    assert (answer["posts"], answer["running"]) == (1, False)


def test_a_name_is_used_once(client):
    client.start(name="Week 1")
    assert client.call("POST", "/audits", {"name": " week  1"}).json()["error"]["code"] == "name_taken"


def test_deleting_leaves_nothing(client):
    audit_id = client.start([HATE[0]], keep_text=True)
    assert client.call("DELETE", f"/audits/{audit_id}").status_code == 204
    assert not list(client.server.home.rglob(f"{audit_id}*"))
    assert client.send(audit_id, []).json()["error"]["code"] == "no_such_audit"


def test_a_whole_number_may_have_a_point(client):
    audit_id = client.start()
    assert client.send(audit_id, [seen(0, "hello", time=1.5)]).status_code == 400
    assert client.send(audit_id, [seen(0, "hello", time=1000.0, position=2.0)]).ok
    assert [(row["seen_at"], row["position"]) for row in client.rows(audit_id)] == [("1970-01-01T00:00:01.000Z", 2)]
