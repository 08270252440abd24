"""What a policy says to each browser, whichever file format will carry it."""

import base64
import hashlib
import secrets
from dataclasses import dataclass

from feedveil_server.extension_files import read_manifest
from feedveil_server.policy.browsers import FIREFOX, Browser, Policies
from feedveil_server.policy.crx import extension_id

# The same form as the extension's recovery code: five groups of four, 100 bits.
_CODE_ALPHABET = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"


@dataclass(frozen=True)
class Source:
    """Where a browser fetches the extension from, in order to install it for good."""

    extension_id: str
    url: str


@dataclass(frozen=True)
class Rules:
    browser: Browser
    policies: Policies
    managed_storage: dict[str, Policies]
    """By extension id."""
    prevents_removal: bool


def new_setup_code() -> str:
    return "-".join("".join(secrets.choice(_CODE_ALPHABET) for _ in range(4)) for _ in range(5))


def setup_code_hash(code: str) -> str:
    return hashlib.sha256(code.replace("-", "").encode()).hexdigest()


def own_id(browser: Browser) -> str:
    """The id that the extension's manifest gives it."""
    manifest = read_manifest()
    if browser is FIREFOX:
        return str(manifest["browser_specific_settings"]["gecko"]["id"])
    return extension_id(base64.b64decode(manifest["key"]))


def rules_for(browser: Browser, values: Policies, source: Source | None) -> Rules:
    """`values` reach the extension as managed storage. Without a `source`, its removal cannot be prevented."""
    policies = dict(browser.restrictions)
    managed_storage = {own_id(browser): values}
    if source:
        managed_storage[source.extension_id] = values
        policies |= _forced_firefox(source) if browser is FIREFOX else _forced_chromium(source)
    if browser is not FIREFOX:
        # An extension that is loaded unpacked runs only while developer mode is allowed (0).
        policies["ExtensionDeveloperModeSettings"] = 1 if source else 0
    return Rules(browser, policies, managed_storage, prevents_removal=source is not None)


def _forced_chromium(source: Source) -> Policies:
    settings = {"installation_mode": "force_installed", "update_url": source.url, "override_update_url": True}
    return {"ExtensionSettings": {source.extension_id: settings}}


def _forced_firefox(source: Source) -> Policies:
    return {
        "ExtensionSettings": {source.extension_id: {"installation_mode": "force_installed", "install_url": source.url}},
        # The add-ons page can take a site's permission away even from a forced add-on.
        "BlockAboutAddons": True,
        # Set only here, because an add-on that is not forced is loaded through the developer tools.
        "DisableDeveloperTools": True,
    }


def with_managed_storage(rules: Rules) -> Policies:
    """The policies with the extension's values under `3rdparty`, as JSON files and all of Firefox's formats have it."""
    section = "Extensions" if rules.browser is FIREFOX else "extensions"
    return {**rules.policies, "3rdparty": {section: rules.managed_storage}}
