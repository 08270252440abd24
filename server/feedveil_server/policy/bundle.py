"""One system's policy files for a set of browsers, and the steps that put them to work."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from feedveil_server.home import data_folder
from feedveil_server.policy import linux, macos, windows
from feedveil_server.policy.browsers import BROWSERS, FIREFOX, Policies
from feedveil_server.policy.crx import Signer
from feedveil_server.policy.rules import Rules, Source, new_setup_code, own_id, rules_for, setup_code_hash
from feedveil_server.saving import save

_CHROME_STORE = "https://clients2.google.com/service/update2/crx"
_STORES = {
    "chrome": _CHROME_STORE,
    "chromium": _CHROME_STORE,
    "edge": "https://edge.microsoft.com/extensionwebstorebase/v1/crx",
}


@dataclass(frozen=True)
class Bundle:
    rules: list[Rules]
    steps: str
    warnings: list[str]
    setup_code: str
    """Lets the parent choose a PIN. The files hold only its hash."""


def write_bundle(
    output: Path, system: str, browsers: Sequence[str], values: Policies, published: Mapping[str, str | None]
) -> Bundle:
    """`published` has, by browser, the id of a store's copy of the extension or, for Firefox, a signed copy's URL."""
    code = new_setup_code()
    values = {**values, "setupCodeHash": setup_code_hash(code)}
    sources = {name: _published_source(name, published.get(name)) for name in browsers}
    # Only on Linux do Chromium browsers accept a forced install from outside a store on a home computer.
    unsourced = [name for name in browsers if system == "linux" and name in _STORES and not sources[name]]
    signer = Signer(data_folder() / "policy-key.pem") if unsourced else None
    if signer:
        sources |= dict.fromkeys(unsourced, linux.own_source(signer))
    rules = [rules_for(BROWSERS[name], values, source) for name, source in sources.items()]
    if system == "linux":
        files, warnings = linux.files(rules, signer), list(linux.clashes(rules))
    else:
        files, warnings = (macos if system == "macos" else windows).files(rules), []
    for name, content in files.items():
        save(output / name, [content])
    return Bundle(rules, _steps(system, output), warnings, code)


def _published_source(browser: str, published: str | None) -> Source | None:
    if not published:
        return None
    return Source(published, _STORES[browser]) if browser in _STORES else Source(own_id(FIREFOX), published)


def _steps(system: str, output: Path) -> str:
    if system == "linux":
        install, uninstall = (shlex.quote(str(output / name)) for name in (linux.INSTALL, linux.UNINSTALL))
        return f"To apply it:  sudo sh {install}\nTo undo it:   sudo sh {uninstall}"
    if system == "macos":
        return (
            f"To apply it, open {output / macos.INSTALL} and approve it in System Settings, under Device Management.\n"
            "To undo it, remove the profile there."
        )
    return (
        f"To apply it, double-click {output / windows.INSTALL} and confirm as an administrator.\n"
        f"To undo it, do the same with {output / windows.UNINSTALL}."
    )
