"""Real policies in Chromium. The browser gets a view of /etc and /opt of its own, so the system is never touched."""

import json
import re
import shlex
import shutil
import subprocess

import pytest
from click.testing import CliRunner
from playwright.sync_api import Error, expect

from feedveil_server.cli import main
from feedveil_server.policy.browsers import BROWSERS
from feedveil_server.policy.rules import own_id
from tests.browser.accessibility import assert_accessible
from tests.browser.pages import X_HOME, row_text, timeline
from tests.browser.parent import PIN, refusal, settings, status
from tests.support.posts import HARMLESS, OFFENSIVE

POLICY_FOLDER = "/etc/chromium/policies/managed"


class Sandbox:
    """Runs programs in a mount namespace in which writes to /etc and /opt land in `folder`."""

    def __init__(self, folder):
        self._folder = folder
        mounts = []
        for name in ("etc", "opt"):
            upper, work = folder / f"{name}-upper", folder / f"{name}-work"
            upper.mkdir(parents=True)
            work.mkdir()
            options = f"lowerdir=/{name},upperdir={upper},workdir={work}"
            mounts.append(shlex.join(["mount", "-t", "overlay", "overlay", "-o", options, f"/{name}"]))
        script = " && ".join([*mounts, 'exec "$@"'])
        self._enter = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh"]
        # Folders of our own in the upper layer are writable even where the system's are not.
        for path in (POLICY_FOLDER, "/opt/feedveil"):
            self.path(path).mkdir(parents=True)

    def path(self, system_path):
        _, top, rest = system_path.split("/", 2)
        return self._folder / f"{top}-upper" / rest

    def run(self, *command):
        return subprocess.run([*self._enter, *command], capture_output=True, check=False).returncode

    def launcher(self, program):
        """A script for Playwright to start, less its switch that would stop a policy from installing anything."""
        path = self._folder / "launch"
        path.write_text(
            "#!/bin/sh\n"
            'for arg; do shift; [ "$arg" = --disable-background-networking ] || set -- "$@" "$arg"; done\n'
            f'exec {shlex.join([*self._enter, program])} "$@"\n'
        )
        path.chmod(0o755)
        return path


@pytest.fixture
def sandbox(tmp_path):
    if not (shutil.which("unshare") and shutil.which("chromium")):
        pytest.skip("needs unshare and the system's Chromium")
    sandbox = Sandbox(tmp_path / "sandbox")
    if sandbox.run("true") != 0:
        pytest.skip("this system does not allow a private mount namespace")
    return sandbox


def install_policy(sandbox, files):
    """Returns the set-up code."""
    printed = CliRunner().invoke(main, ["policy", "--browser", "chromium", "--output", str(files)]).output
    assert sandbox.run("sh", files / "install.sh") == 0
    return re.search(r"Set-up code: (\S+)", printed)[1]


def expect_child_preset(browser):
    page = browser.open(X_HOME, timeline([OFFENSIVE[0], HARMLESS[0]]))
    expect(row_text(page, 0)).to_have_attribute("data-feedveil", "offensive")
    expect(row_text(page, 0)).to_be_hidden()
    expect(row_text(page, 1)).to_be_visible()


def test_a_bare_preset_overrides_local_settings_and_cannot_be_unlocked(launch_browser, sandbox):
    launcher = sandbox.launcher("chromium")
    browser = launch_browser(executable=launcher)
    loose = {"offensive": {"action": "leave"}, "pausedUntil": 2**50, "sites": {"x.com": {"enabled": False}}}
    browser.configure(**loose, server="127.0.0.1:9", trustedAuthors=[{"site": "x.com", "author": "pal"}])
    browser.close()

    policy = {"3rdparty": {"extensions": {own_id(BROWSERS["chromium"]): {"preset": "child"}}}}
    sandbox.path(f"{POLICY_FOLDER}/feedveil.json").write_text(json.dumps(policy))
    browser = launch_browser(executable=launcher)
    expect_child_preset(browser)
    in_force = settings(browser)
    assert (in_force["unchecked"], in_force["failClosed"], in_force["trustedAuthors"]) == ("blur", True, [])
    assert refusal(browser, "settings.reset") == "locked"
    assert refusal(browser, "parent.setUp", pin=PIN, patch={}) == "locked"
    assert refusal(browser, "parent.recover", code="", newPin=PIN) == "wrong-code"
    assert refusal(browser, "parent.unlock", pin=PIN) == "no-pin"
    window = browser.open_extension_page("ui/parent/unlock.html")
    expect(window.get_by_text("There is no PIN")).to_be_visible()
    assert_accessible(window)


def test_the_written_policy_installs_the_extension_for_good(launch_browser, sandbox, tmp_path):
    files = tmp_path / "policy"
    code = install_policy(sandbox, files)
    # Playwright drives the browser through the developer tools, so that one policy is lifted. The last file wins.
    sandbox.path(f"{POLICY_FOLDER}/z-automation.json").write_text('{"DeveloperToolsAvailability": 1}')

    browser = launch_browser(executable=sandbox.launcher("chromium"), extension_dir=None)
    expect_child_preset(browser)
    assert status(browser)["managed"] and status(browser)["locked"]

    manager = browser.open("chrome://extensions")
    for attempt in ("chrome.management.setEnabled(id, false)", "chrome.management.uninstall(id)"):
        with pytest.raises(Error, match="cannot be modified by user"):
            manager.evaluate(f"id => {attempt}", browser.id)
    with pytest.raises(Error, match="Incognito mode is disabled"):
        browser.control.evaluate("chrome.windows.create({incognito: true})")
    with pytest.raises(Error, match="ERR_BLOCKED_BY_ADMINISTRATOR"):
        browser.open(f"view-source:{X_HOME}")

    listing = browser.open("chrome://policy")
    for name in json.loads(sandbox.path(f"{POLICY_FOLDER}/feedveil.json").read_bytes()).keys() - {"3rdparty"}:
        verdict = listing.locator("policy-row").filter(has_text=name).locator(".messages").first
        expect(verdict).to_contain_text("Conflict" if name == "DeveloperToolsAvailability" else "OK")

    browser.send("parent.recover", code=code, newPin=PIN)
    assert refusal(browser, "parent.recover", code=code, newPin=PIN) == "wrong-code"
    browser.send("parent.unlock", pin=PIN)
    assert refusal(browser, "settings.update", patch={"offensive": {"action": "leave"}}) == "managed"
    assert refusal(browser, "parent.turnOff", pin=PIN) == "managed"
    assert refusal(browser, "settings.update", patch={"mutedWords": [{"word": "spoiler"}]}) is None
    browser.close()

    assert sandbox.run("sh", files / "uninstall.sh") == 0
    assert not sandbox.path(f"{POLICY_FOLDER}/feedveil.json").exists()
