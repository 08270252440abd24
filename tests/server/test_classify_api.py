"""The open routes of the real server."""

import html
import http.client
import json
import re
import shlex
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil
import pytest
import requests

from feedveil.classifier import MAX_TEXT_LENGTH
from feedveil_server.web.limits import MAX_BODY_BYTES, MAX_FORM_BYTES, MAX_TEXTS
from tests.support.posts import HARMLESS, HATE, OFFENSIVE

JSON = {"Content-Type": "application/json"}


def classify(server, texts, headers=None, **options):
    return requests.post(f"{server.url}/v1/classify", json={"texts": texts, **options}, headers=headers)


def test_health_names_the_product_and_model(server, classifier):
    health = requests.get(f"{server.url}/v1/health").json()
    assert (health["product"], health["model"]) == ("feedveil", classifier.info)


def test_labels_come_in_order(server, classifier):
    answer = classify(server, [HATE[0], HARMLESS[0], OFFENSIVE[0]]).json()
    assert [result["label"] for result in answer["results"]] == ["hate", "neither", "offensive"]
    assert answer["model"] == classifier.info["hash"]


def test_a_request_cut_into_slices_equals_the_library(server, classifier):
    texts = [f"{post} {number}" for number in range(86) for post in (HATE[0], HARMLESS[0], OFFENSIVE[0])]
    assert classify(server, texts, preset="strict").json()["results"] == classifier.classify(texts, preset="strict")


@pytest.mark.parametrize("texts", [[], [""], ["\ud83d cut", "\0"], ["a calm word " * 3400]], ids=lambda _: "")
def test_odd_texts_get_a_result(server, texts):
    assert len(classify(server, texts).json()["results"]) == len(texts)


def test_spans_count_code_points_and_utf16(server):
    spans = classify(server, [f"\U0001f686\ud83d {OFFENSIVE[0]}"], explain=True).json()["results"][0]["spans"]
    assert spans[-1]["end_utf16"] == spans[-1]["end"] + 1


@pytest.mark.parametrize(
    ("body", "code", "cause"),
    [
        (b"", "invalid_json", "not valid JSON"),
        (b'{"texts": ["a"', "invalid_json", "line 1"),
        (b'{"texts": ["\xff"]}', "invalid_json", "utf-8"),
        (b"[" * 100_000, "too_deep", "nested"),
        (b'["a"]', "invalid_request", "object"),
        (b'{"text": "a"}', "invalid_request", "texts"),
        (b'{"texts": "a"}', "invalid_request", "list"),
        (b'{"texts": ["a", 1]}', "invalid_request", "texts[1]"),
        (b'{"texts": [], "explain": "yes"}', "invalid_request", "explain"),
        (b'{"texts": [], "presets": "strict"}', "invalid_request", "presets"),
        (b'{"texts": [], "\\ud800": 1}', "invalid_request", "string"),
        (b'{"texts": [], "preset": "harsh"}', "invalid_request", "balanced"),
        (json.dumps({"texts": [""] * (MAX_TEXTS + 1)}), "invalid_request", str(MAX_TEXTS)),
        (json.dumps({"texts": ["a" * (MAX_TEXT_LENGTH + 1), ""]}), "invalid_request", "texts[0]"),
        (json.dumps(dict.fromkeys(range(60_000))), "too_large", "too many values"),
        (b" " * (MAX_BODY_BYTES + 1), "too_large", "16 MiB"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_a_bad_request_is_told_the_cause(server, body, code, cause):
    response = requests.post(f"{server.url}/v1/classify", data=body, headers=JSON)
    assert 400 <= response.status_code < 500
    assert response.json()["error"]["code"] == code
    assert cause in response.json()["error"]["message"]


def test_a_huge_request_is_refused_before_its_body(server):
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    connection.request("POST", "/v1/classify", headers={**JSON, "Content-Length": str(10**10)})
    response = connection.getresponse()
    assert (response.status, json.load(response)["error"]["code"]) == (413, "too_large")


@pytest.mark.parametrize(
    ("method", "path", "status"), [("GET", "/v1/x", 404), ("GET", "/v1/classify", 405), ("POST", "/v1/classify", 415)]
)
def test_other_errors_are_json_too(server, method, path, status):
    response = requests.request(method, server.url + path, data="texts")
    assert (response.status_code, set(response.json()["error"])) == (status, {"code", "message"})


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://feed.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "chrome-extension://abc.feed.example"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"},
        {"Host": "feed.example"},
        {"Host": "localhost.feed.example"},
    ],
)
def test_web_pages_are_refused(server, headers):
    response = classify(server, ["hello"], headers)
    assert response.json()["error"]["code"].startswith("forbidden_")
    assert "Access-Control-Allow-Origin" not in response.headers


@pytest.mark.parametrize("origin", ["chrome-extension://" + "a" * 32, "moz-extension://0a1b2c3d-0000-4000-8000-0a1b"])
def test_extensions_pass_a_preflight(server, origin):
    asking = {"Origin": origin, "Access-Control-Request-Method": "POST"}
    assert (
        requests.options(f"{server.url}/v1/classify", headers=asking).headers["Access-Control-Allow-Origin"] == origin
    )
    assert classify(server, ["hello"], {"Origin": origin}).headers["Access-Control-Allow-Origin"] == origin


def test_classifying_stores_nothing(make_server, home):
    assert classify(make_server(), [HATE[0]]).ok
    assert not list(home.iterdir())


def test_the_front_page_keeps_a_text_as_text(server):
    page = requests.post(server.url, data={"text": f"</textarea><b>{OFFENSIVE[0]}"}).text
    assert 'id="label">offensive<' in page
    assert "</textarea><b>" not in page
    assert "Load unpacked" in page


def test_pages_name_a_command_that_runs(server):
    [command] = re.findall("<code>(.*) service install</code>", requests.get(server.url).text)
    assert b"service" in subprocess.check_output([*shlex.split(html.unescape(command)), "--help"])


def test_a_form_past_its_limit_is_refused(server):
    response = requests.post(server.url, data={"text": "a" * MAX_FORM_BYTES})
    assert (response.status_code, response.json()["error"]["code"]) == (413, "too_large")


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_DATA"), reason="needs a limit on another process's memory")
def test_a_server_short_of_memory_says_so_and_goes_on(make_server):
    server = make_server()
    assert classify(server, [HATE[0]]).ok
    process = psutil.Process(server.process.pid)
    # Room for the body, but not for its text at four bytes a character.
    process.rlimit(psutil.RLIMIT_DATA, (process.memory_info().data + 4 * MAX_BODY_BYTES,) * 2)
    body = json.dumps({"texts": ["a" * (MAX_BODY_BYTES - 100) + "\U0001f686"]})
    response = requests.post(f"{server.url}/v1/classify", data=body, headers=JSON)
    assert (response.status_code, response.json()["error"]["code"]) == (503, "out_of_memory")
    assert classify(server, [HATE[0]]).json()["results"][0]["label"] == "hate"


def test_stalled_and_vanished_clients_hold_nobody_up(server):
    body = json.dumps({"texts": [f"{HARMLESS[0]} {number}" for number in range(MAX_TEXTS)]}).encode()
    head = b"POST /v1/classify HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
    head += b"Content-Length: %d\r\n\r\n" % len(body)
    with ExitStack() as stalled:
        for _ in range(120):
            stalled.enter_context(socket.create_connection(("127.0.0.1", server.port))).sendall(head + body[:10])
        with socket.create_connection(("127.0.0.1", server.port)) as vanishing:
            vanishing.sendall(head + body)
        assert classify(server, [HATE[0]]).json()["results"][0]["label"] == "hate"
    assert "Traceback" not in server.output


def test_a_client_that_never_reads_its_answer_is_let_go(make_server):
    impatient = "from feedveil_server import cli; from feedveil_server.web import connection as c; "
    server = make_server(command=(sys.executable, "-c", f"{impatient}c._UNREAD_ANSWER_SECONDS = 0.5; cli.main()"))
    with socket.socket() as stalled:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        stalled.connect(("127.0.0.1", server.port))
        stalled.sendall(b"GET /v1/openapi.json HTTP/1.1\r\nHost: localhost\r\n\r\n" * 1000)
        assert stalled.recv(12) == b"HTTP/1.1 200"
        deadline = time.monotonic() + 25
        while any(held.raddr == stalled.getsockname() for held in psutil.Process(server.process.pid).net_connections()):
            assert time.monotonic() < deadline
            time.sleep(0.05)
    assert "Traceback" not in server.output


def test_commas_and_quotes_in_texts_are_not_counted_as_values(server):
    assert classify(server, ['\\",[{ and' + "," * 1000] * 120).ok


def test_many_clients_each_get_their_own_results(server, classifier):
    batches = [[f"{post} {client}" for post in (HATE[0], HARMLESS[0])] for client in range(32)]
    with ThreadPoolExecutor(32) as pool:
        answers = list(pool.map(lambda texts: classify(server, texts).json()["results"], batches))
    assert answers == [classifier.classify(texts) for texts in batches]
