"""Policies as JSON files, a signed package for the browsers to install, and the scripts that put them in place."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

from feedveil import FeedveilError
from feedveil_server.extension_files import package, store_manifest
from feedveil_server.policy.browsers import FIREFOX, Policies
from feedveil_server.policy.crx import Signer
from feedveil_server.policy.rules import Rules, Source, with_managed_storage

INSTALL = "install.sh"
UNINSTALL = "uninstall.sh"
SYSTEM_ROOT = Path("/")

_PACKAGE = PurePosixPath("/opt/feedveil/feedveil.crx")
_UPDATE_MANIFEST = PurePosixPath("/opt/feedveil/update.xml")
_FIREFOX_BACKUP = f"{FIREFOX.linux_file}.before-feedveil"
_SCRIPT_START = ["#!/bin/sh", "set -eu", "umask 022", 'cd "$(dirname "$0")"']


def own_source(signer: Signer) -> Source:
    return Source(signer.extension_id, f"file://{_UPDATE_MANIFEST}")


def files(all_rules: Sequence[Rules], signer: Signer | None) -> dict[str, bytes]:
    """Each file lies at its path in the system, below the output folder."""
    placed = {rules.browser.linux_file: json.dumps(_content(rules), indent=2).encode() + b"\n" for rules in all_rules}
    if signer:
        placed[_PACKAGE] = signer.pack(package("chromium"))
        placed[_UPDATE_MANIFEST] = _update_manifest(signer.extension_id).encode()

    install = [f"install -D -m 644 .{path} {path}" for path in placed]
    uninstall = [f"rm -f {path}" for path in placed if path != FIREFOX.linux_file]
    if FIREFOX.linux_file in placed:
        # Firefox has one file for everyone's policies, so what it held is set aside once and put back at the end.
        current = FIREFOX.linux_file
        install = [
            f"mkdir -p {current.parent}",
            f"[ -e {current} ] || echo '{{\"policies\": {{}}}}' > {current}",
            f"[ -e {_FIREFOX_BACKUP} ] || cp {current} {_FIREFOX_BACKUP}",
            *install,
        ]
        uninstall.append(f"[ ! -e {_FIREFOX_BACKUP} ] || mv {_FIREFOX_BACKUP} {current}")
    return {
        **{str(path.relative_to("/")): content for path, content in placed.items()},
        INSTALL: _script(install, "The policy is installed. Restart the browser."),
        UNINSTALL: _script(uninstall, "The policy is removed. Restart the browser."),
    }


def clashes(all_rules: Sequence[Rules]) -> Iterator[str]:
    """A Chromium browser takes each policy from one file alone, so two files that set it cannot both hold."""
    for rules in all_rules:
        ours = _on_this_system(rules.browser.linux_file)
        others = [] if rules.browser is FIREFOX else sorted(set(ours.parent.glob("*.json")) - {ours})
        for other in others:
            if shared := [name for name in rules.policies if f'"{name}"'.encode() in other.read_bytes()]:
                yield f"{other} also sets {', '.join(shared)}. {rules.browser.name} obeys only one file: merge the two."


def _content(rules: Rules) -> Policies:
    policies = with_managed_storage(rules)
    return _merged(_firefox_policies_in_place(), {"policies": policies}) if rules.browser is FIREFOX else policies


def _firefox_policies_in_place() -> Policies:
    path = _on_this_system(FIREFOX.linux_file)
    if not path.exists():
        return {}
    try:
        content = json.loads(path.read_bytes())
    except ValueError:
        content = None
    if not isinstance(content, dict):
        raise FeedveilError(f"{path} is not a JSON object, so Feedveil's policies cannot be added to it.")
    return content


def _merged(theirs: Policies, ours: Policies) -> Policies:
    """An extension's entry is replaced whole, so that no value of an earlier run lingers in it."""
    merged = theirs | ours
    for key, value in ours.items():
        if isinstance(value, dict) and isinstance(theirs.get(key), dict) and "@" not in key:
            merged[key] = _merged(theirs[key], value)
    return merged


def _on_this_system(path: PurePosixPath) -> Path:
    return SYSTEM_ROOT / path.relative_to("/")


def _update_manifest(extension_id: str) -> str:
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<gupdate xmlns="http://www.google.com/update2/response" protocol="2.0">
  <app appid="{extension_id}">
    <updatecheck codebase="file://{_PACKAGE}" version="{store_manifest("chromium")["version"]}"/>
  </app>
</gupdate>
"""


def _script(commands: list[str], done: str) -> bytes:
    return "\n".join([*_SCRIPT_START, *commands, f'echo "{done}"', ""]).encode()
