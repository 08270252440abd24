"""Checks the server against the document that it serves."""

import subprocess
import sys

from feedveil_server.web.app import create_app
from tests.server.audits import Client
from tests.support.posts import HARMLESS

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
MORE_CHECKS = "negative_data_rejection,ignored_auth,unsupported_method,use_after_free"


def test_schemathesis_finds_no_fault(make_server, tmp_path):
    client = Client(make_server())
    audit_id = client.start([HARMLESS[0]], keep_text=True)
    (tmp_path / "schemathesis.toml").write_text(
        f'[[operations]]\nexclude-method = "DELETE"\nparameters = {{ "path.id" = "{audit_id}" }}\n'
    )
    run = subprocess.run(
        [
            *(sys.executable, "-m", "schemathesis.cli", "run", f"{client.server.url}/v1/openapi.json"),
            *("--header", f"Authorization: Bearer {client.token}", "--checks", f"{CHECKS},{MORE_CHECKS}"),
            *("--phases", "fuzzing", "--max-examples", "15", "--generation-deterministic"),
            *("--suppress-health-check", "all"),
        ],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout + run.stderr
    assert "Tested: 10" in run.stdout


def test_every_route_is_in_the_document(classifier):
    app = create_app(classifier)
    paths = app.test_client().get("/v1/openapi.json").json["paths"]
    described = {(path, method) for path in paths for method in paths[path] if method != "parameters"}
    routes = {
        (rule.rule.replace("<audit_id>", "{id}").replace("<part>", "{part}"), method.lower())
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if rule.rule.startswith("/v1/")
    }
    assert routes - described == {("/v1/openapi.json", "get")}
