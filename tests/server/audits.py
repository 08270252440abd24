"""Fills audits through the real server's API."""

import csv
import io
import json
import uuid

import pytest
import requests

from feedveil_server.audits import access

START = 1_790_000_000_000


def seen(number, text, **fields):
    return {
        "key": str(number),
        "site": "x.com",
        "id": str(number),
        "link": f"https://x.com/Wren_Alder/status/{number}",
        "author": "@Wren_Alder",
        "position": number + 1,
        "time": START + number * 60_000,
        "text": text,
        **fields,
    }


def new_code(server):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FEEDVEIL_HOME", str(server.home))
        return access.new_code()


class Client:
    """Paired with the server, as the extension is."""

    def __init__(self, server):
        self.server = server
        self.token = server.request("/v1/pair", {"code": new_code(server)})["token"]

    def call(self, method, path, body=None):
        headers = {"Authorization": f"Bearer {self.token}"}
        return requests.request(method, f"{self.server.url}/v1{path}", json=body, headers=headers)

    def start(self, texts=(), name=None, **options):
        audit_id = self.call("POST", "/audits", {"name": name or uuid.uuid4().hex, **options}).json()["id"]
        self.send(audit_id, [seen(number, text) for number, text in enumerate(texts)]).raise_for_status()
        return audit_id

    def send(self, audit_id, posts, **fields):
        return self.call("POST", f"/audits/{audit_id}/posts", {"posts": posts, **fields})

    def audits(self):
        return {audit["id"]: audit for audit in self.call("GET", "/audits").json()["audits"]}

    def rows(self, audit_id):
        lines = self.call("GET", f"/audits/{audit_id}/export/posts.jsonl").content.splitlines()
        return [json.loads(line) for line in lines]

    def table(self, audit_id, part):
        text = self.call("GET", f"/audits/{audit_id}/export/{part}").content.decode("utf-8-sig")
        return list(csv.DictReader(io.StringIO(text, newline="")))

    def file(self, audit_id):
        return self.server.home / "audits" / f"{audit_id}.sqlite"
