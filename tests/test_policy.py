import hashlib
import io
import json
import plistlib
import re
import struct
import sys
import zipfile

import pytest
from click.testing import CliRunner

from feedveil_server.cli import main
from feedveil_server.extension_files import extension_dir
from feedveil_server.policy import linux
from feedveil_server.policy.browsers import BROWSERS
from feedveil_server.policy.rules import own_id

UNPACKED_ID = own_id(BROWSERS["chrome"])
FIREFOX_ID = own_id(BROWSERS["firefox"])
STORE_ID = "abcdefghijklmnop" * 2
XPI = "https://example.org/feedveil.xpi"
CHROMIUM_FILE = "etc/chromium/policies/managed/feedveil.json"
FIREFOX_FILE = "etc/firefox/policies/policies.json"


@pytest.fixture(autouse=True)
def system_root(tmp_path, monkeypatch):
    """Stands for the computer's own /etc, which the command reads."""
    monkeypatch.setattr(linux, "SYSTEM_ROOT", tmp_path / "root")
    return tmp_path / "root"


@pytest.fixture
def output(tmp_path):
    return tmp_path / "policy files"


@pytest.fixture
def policy(output):
    def run(*arguments, exit_code=0):
        result = CliRunner().invoke(main, ["policy", "--output", str(output), *arguments])
        assert result.exit_code == exit_code, result.output
        return result.output

    return run


def read_json(path):
    return json.loads(path.read_bytes())


def put(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def import_registry_file(path, registry):
    """Applies a .reg file as regedit does, to {key: {name: value}}."""
    header, *lines = path.read_bytes().decode("utf-16").split("\r\n")
    assert header == "Windows Registry Editor Version 5.00"
    for line in filter(None, lines):
        if line.startswith("[-"):
            registry.pop(line[2:-1], None)
        elif line.startswith("["):
            values = registry.setdefault(line[1:-1], {})
        else:
            name, value = re.fullmatch(r'"(\w+)"=(-|dword:[0-9a-f]{8}|".*")', line).groups()
            if value == "-":
                values.pop(name, None)
            else:
                values[name] = int(value[6:], 16) if value.startswith("dword") else json.loads(value)
    return {
        key.removeprefix("HKEY_LOCAL_MACHINE\\SOFTWARE\\Policies\\"): kept for key, kept in registry.items() if kept
    }


@pytest.mark.parametrize(
    ("file", "private_windows", "new_profiles"),
    [
        ("etc/opt/chrome/policies/managed/feedveil.json", "IncognitoModeAvailability", "BrowserAddPersonEnabled"),
        (CHROMIUM_FILE, "IncognitoModeAvailability", "BrowserAddPersonEnabled"),
        ("etc/opt/edge/policies/managed/feedveil.json", "InPrivateModeAvailability", "BrowserAddProfileEnabled"),
    ],
)
def test_linux_forces_the_install_and_closes_other_windows(policy, output, file, private_windows, new_profiles):
    policy("--os", "linux")
    policies = read_json(output / file)
    [(forced_id, forced)] = policies["ExtensionSettings"].items()
    assert forced["installation_mode"] == "force_installed"
    assert forced_id in (output / forced["update_url"].removeprefix("file:///")).read_text()
    assert {values["preset"] for values in policies["3rdparty"]["extensions"].values()} == {"child"}
    assert set(policies["3rdparty"]["extensions"]) == {forced_id, UNPACKED_ID}
    assert (policies[private_windows], policies[new_profiles], policies["BrowserGuestModeEnabled"]) == (1, False, False)
    assert policies["DeveloperToolsAvailability"] == 2


def test_the_package_holds_the_extension_and_keeps_its_id_from_run_to_run(policy, output, home):
    policy("--os", "linux")
    first = read_json(output / CHROMIUM_FILE)["ExtensionSettings"]
    policy("--os", "linux", "--preset", "teen")
    assert read_json(output / CHROMIUM_FILE)["ExtensionSettings"] == first

    crx = (output / "opt/feedveil/feedveil.crx").read_bytes()
    magic, version, header_length = struct.unpack_from("<4sII", crx)
    assert (magic, version) == (b"Cr24", 3)
    assert "managed-schema.json" in zipfile.ZipFile(io.BytesIO(crx[12 + header_length :])).namelist()
    assert sys.platform == "win32" or (home / "policy-key.pem").stat().st_mode & 0o077 == 0


def test_every_option_gives_a_value_that_the_schema_declares(policy, output):
    policy("--os", "linux", "--preset", "Teen", "--everywhere", "--other-languages", "cover", "--port", "9000")
    values = read_json(output / CHROMIUM_FILE)["3rdparty"]["extensions"][UNPACKED_ID]
    declared = read_json(extension_dir() / "managed-schema.json")["properties"]
    types = {"string": str, "boolean": bool, "integer": int}
    assert {name: type(value) for name, value in values.items()} == {n: types[d["type"]] for n, d in declared.items()}
    assert (values["preset"], values["allSites"], values["coverUnchecked"]) == ("teen", True, True)


def test_the_setup_code_is_printed_and_only_its_hash_is_written(policy, output):
    code = re.search(r"Set-up code: (\S+)", policy("--os", "linux"))[1]
    values = read_json(output / CHROMIUM_FILE)["3rdparty"]["extensions"][UNPACKED_ID]
    assert values["setupCodeHash"] == hashlib.sha256(code.replace("-", "").encode()).hexdigest()
    assert not any(code.encode() in path.read_bytes() for path in output.rglob("*") if path.is_file())
    assert code not in policy("--os", "linux")


def test_firefox_keeps_the_policies_that_it_had(policy, output, system_root):
    theirs = {"DisableTelemetry": True, "ExtensionSettings": {"other@example.org": {"installation_mode": "allowed"}}}
    earlier_run = {"3rdparty": {"Extensions": {FIREFOX_ID: {"preset": "teen", "allSites": False}}}}
    put(system_root / FIREFOX_FILE, json.dumps({"policies": theirs | earlier_run}))
    policy("--os", "linux", "--browser", "firefox", "--firefox-xpi", XPI)

    policies = read_json(output / FIREFOX_FILE)["policies"]
    assert policies["DisableTelemetry"] and policies["DisablePrivateBrowsing"] and policies["DisableSafeMode"]
    assert policies["ExtensionSettings"] == {
        **theirs["ExtensionSettings"],
        FIREFOX_ID: {"installation_mode": "force_installed", "install_url": XPI},
    }
    assert set(policies["3rdparty"]["Extensions"][FIREFOX_ID]) == {"preset", "setupCodeHash"}


def test_a_clash_with_another_chromium_policy_file_is_named(policy, system_root):
    assert "Warning" not in policy("--os", "linux")
    put(system_root / "etc/chromium/policies/managed/school.json", '{"URLBlocklist": ["example.org"]}')
    assert "school.json also sets URLBlocklist" in policy("--os", "linux")


def test_windows_applies_and_removes_only_its_own_values(policy, output):
    blocklist = r"HKEY_LOCAL_MACHINE\SOFTWARE\Policies\Google\Chrome\URLBlocklist"
    registry = {blocklist: {"1": "example.org"}}
    policy("--os", "windows", "--everywhere")
    import_registry_file(output / "feedveil.reg", registry)
    policy("--os", "windows", "--preset", "teen", "--edge-store-id", STORE_ID, "--firefox-xpi", XPI)
    applied = import_registry_file(output / "feedveil.reg", registry)

    assert applied[r"Google\Chrome"]["IncognitoModeAvailability"] == 1
    assert applied["Chromium"]["BrowserGuestModeEnabled"] == 0
    assert set(applied[r"Google\Chrome\URLBlocklist"].values()) == {"example.org", "view-source:*"}
    assert set(applied[rf"Google\Chrome\3rdparty\extensions\{UNPACKED_ID}\policy"]) == {"preset", "setupCodeHash"}
    assert applied[rf"Microsoft\Edge\3rdparty\extensions\{STORE_ID}\policy"]["preset"] == "teen"
    assert "edge.microsoft.com" in applied[rf"Microsoft\Edge\ExtensionSettings\{STORE_ID}"]["update_url"]
    assert applied[rf"Mozilla\Firefox\3rdparty\Extensions\{FIREFOX_ID}"]["preset"] == "teen"
    assert applied[rf"Mozilla\Firefox\ExtensionSettings\{FIREFOX_ID}"]["install_url"] == XPI

    left = import_registry_file(output / "remove-feedveil.reg", registry)
    assert left == {r"Google\Chrome\URLBlocklist": {"1": "example.org"}}


def test_macos_has_a_preference_domain_for_each_browser_and_extension(policy, output):
    policy("--os", "macos", "--chrome-store-id", STORE_ID)
    profile = plistlib.loads((output / "feedveil.mobileconfig").read_bytes())
    payloads = profile["PayloadContent"]
    assert len({payload["PayloadUUID"] for payload in [profile, *payloads]}) == len(payloads) + 1
    domains = {
        domain: content["Forced"][0]["mcx_preference_settings"]
        for payload in payloads
        for domain, content in payload["PayloadContent"].items()
    }
    assert domains["com.google.Chrome"]["ExtensionSettings"][STORE_ID]["installation_mode"] == "force_installed"
    assert domains[f"com.google.Chrome.extensions.{STORE_ID}"]["preset"] == "child"
    assert domains[f"com.microsoft.Edge.extensions.{UNPACKED_ID}"]["preset"] == "child"
    assert domains["org.mozilla.firefox"]["EnterprisePoliciesEnabled"]
    assert domains["org.mozilla.firefox"]["3rdparty"]["Extensions"][FIREFOX_ID]["preset"] == "child"


def test_it_says_where_removal_is_not_prevented_and_lets_the_unpacked_copy_run(policy, output):
    printed = policy("--os", "windows", "--browser", "chrome", "--browser", "edge", "--edge-store-id", STORE_ID)
    assert re.search(r"Chrome +does NOT", printed) and re.search(r"Edge +installs", printed)
    applied = import_registry_file(output / "feedveil.reg", {})
    assert applied[r"Google\Chrome"]["ExtensionDeveloperModeSettings"] == 0
    assert applied[r"Microsoft\Edge"]["ExtensionDeveloperModeSettings"] == 1


@pytest.mark.parametrize(
    "arguments", [("--preset", "adult"), ("--chrome-store-id", "short"), ("--firefox-xpi", "http://a.test/\n[x]")]
)
def test_a_bad_option_is_named_and_nothing_is_written(policy, output, arguments):
    assert arguments[0] in policy(*arguments, exit_code=2)
    assert not output.exists()


def test_damaged_files_get_a_clear_error_and_are_left_alone(policy, output, home, system_root):
    put(system_root / FIREFOX_FILE, "{broken")
    assert "policies.json is not a JSON object" in policy("--os", "linux", exit_code=1)
    put(home / "policy-key.pem", "broken")
    assert "policy-key.pem is damaged" in policy("--os", "linux", exit_code=1)
    assert (home / "policy-key.pem").read_text() == "broken"
    assert not output.exists()
