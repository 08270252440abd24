"""Each fault ends in a message that names it, and loses nothing that was acknowledged."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count
from threading import Event

import psutil
import pytest
import requests

from feedveil_server.audits import rows, store
from feedveil_server.audits.faults import StoreError
from feedveil_server.audits.store import Store
from tests.server.audits import Client, new_code, seen
from tests.support.posts import HARMLESS


def batch(number, size=5):
    return [seen(size * number + index, f"{HARMLESS[0]} {index}") for index in range(size)]


def test_killing_the_server_loses_and_repeats_nothing(make_server):
    client = Client(make_server())
    audit_id = client.start()
    under_way = Event()

    def record_until_killed():
        for number in count():
            try:
                client.send(audit_id, batch(number)).raise_for_status()
            except (requests.ConnectionError, requests.exceptions.ChunkedEncodingError):
                return number
            if number == 5:
                under_way.set()
        return None

    with ThreadPoolExecutor() as pool:
        recording = pool.submit(record_until_killed)
        assert under_way.wait(60)
        client.server.kill()
        unanswered = recording.result()
    client.server.start()
    assert len(client.rows(audit_id)) in (5 * unanswered, 5 * unanswered + 5)
    client.send(audit_id, batch(unanswered))
    assert [row["id"] for row in client.rows(audit_id)] == [str(number) for number in range(5 * unanswered + 5)]


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs a limit on another process's file size")
def test_recording_goes_on_once_there_is_room_again(client):
    audit_id = client.start([HARMLESS[0]], keep_text=True)
    process = psutil.Process(client.server.process.pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (client.file(audit_id).stat().st_size, usual[1]))
    try:
        refused = client.send(audit_id, batch(1, size=50))
        assert len(client.rows(audit_id)) == 1
    finally:
        process.rlimit(psutil.RLIMIT_FSIZE, usual)
    assert (refused.status_code, refused.json()["error"]["code"]) == (507, "disk_full")
    assert client.send(audit_id, batch(1, size=50)).json()["posts"] == 51


def test_an_import_that_fills_the_disk_leaves_no_audit():
    audits = Store.of_user()
    with (
        pytest.raises(StoreError, match="disk is full"),
        audits.create("Big", source="file", keep_text=True, keep_authors=False) as audit,
    ):
        audit.db.execute("PRAGMA max_page_count = 8")
        rows.insert(audit, [rows.row_of(audit, rows.Post(b"key", text="a" * 100_000), {"label": "failed"})])
    assert not list(audits.folder.iterdir())


def test_a_locked_audit_says_so_and_recovers(client, monkeypatch):
    monkeypatch.setattr(store, "_LOCK_WAIT_S", 0.01)
    audit_id = client.start([HARMLESS[0]])
    with closing(sqlite3.connect(client.file(audit_id))) as other_program:
        other_program.execute("BEGIN EXCLUSIVE")
        with pytest.raises(StoreError, match="is locked"), Store(client.file(audit_id).parent).open(audit_id):
            pass
        with pytest.raises(StoreError, match="is locked"):
            Store(client.file(audit_id).parent).find("its name")
        assert client.send(audit_id, batch(1)).status_code == 503
    assert client.send(audit_id, batch(1)).json()["posts"] == 6


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda whole: b"not a database" * 100, "damaged"),
        (lambda whole: whole[: len(whole) // 2], "damaged"),
        (lambda whole: b"", "damaged"),
        (lambda whole: whole[:60] + (99).to_bytes(4) + whole[64:], "newer"),
    ],
    ids=["overwritten", "cut short", "emptied", "a later user_version"],
)
def test_an_unreadable_audit_is_named_and_left_alone(client, spoil, code):
    good, bad = client.start([HARMLESS[0]]), client.start([HARMLESS[0]])
    spoiled = spoil(client.file(bad).read_bytes())
    client.file(bad).write_bytes(spoiled)

    for response in (client.send(bad, batch(1)), client.call("GET", f"/audits/{bad}/export/posts.csv")):
        assert response.json()["error"]["code"] == code
    audits = client.audits()
    assert code in audits[bad]["problem"]
    assert audits[good]["posts"] == 1
    assert client.file(bad).read_bytes() == spoiled
    assert client.call("DELETE", f"/audits/{bad}").ok


def test_the_dashboard_names_a_damaged_audit(client):
    audit_id = client.start([HARMLESS[0]])
    client.file(audit_id).write_bytes(b"not a database" * 100)
    with requests.Session() as browser:
        browser.headers["Accept"] = "text/html"
        index = browser.get(f"{client.server.url}/dashboard/sign-in", params={"code": new_code(client.server)})
        page = browser.get(f"{client.server.url}/dashboard/audits/{audit_id}")
    assert (index.status_code, page.status_code) == (200, 409)
    assert all(f"{audit_id}.sqlite is damaged" in response.text for response in (index, page))
    assert client.call("DELETE", f"/audits/{audit_id}").ok


@pytest.mark.parametrize(("whole", "spoiled"), [(b"private", b"priv\xffte"), (b'"toxicity":', b'"toxicity"?')])
def test_a_damaged_row_is_named_and_never_logged(client, whole, spoiled):
    audit_id = client.start(["Some private words"], keep_text=True)
    client.file(audit_id).write_bytes(client.file(audit_id).read_bytes().replace(whole, spoiled))
    assert client.call("GET", f"/audits/{audit_id}/export/posts.csv").json()["error"]["code"] == "damaged"
    assert "Some priv" not in client.server.output
