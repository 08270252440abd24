"""Policies as a configuration profile."""

import plistlib
import uuid
from collections.abc import Sequence

from feedveil_server.policy.browsers import FIREFOX, Policies
from feedveil_server.policy.rules import Rules, with_managed_storage

INSTALL = "feedveil.mobileconfig"

# A profile replaces the installed one that has its identifier.
_IDENTIFIER = "feedveil.policy"


def files(all_rules: Sequence[Rules]) -> dict[str, bytes]:
    payloads = [
        _payload(
            "com.apple.ManagedClient.preferences",
            f"{_IDENTIFIER}.{domain}",
            {domain: {"Forced": [{"mcx_preference_settings": preferences}]}},
        )
        for rules in all_rules
        for domain, preferences in _domains(rules).items()
    ]
    profile = _payload("Configuration", _IDENTIFIER, payloads)
    profile |= {"PayloadDisplayName": "Feedveil parent mode", "PayloadScope": "System"}
    return {INSTALL: plistlib.dumps(profile)}


def _domains(rules: Rules) -> dict[str, Policies]:
    domain = rules.browser.macos_domain
    if rules.browser is FIREFOX:
        return {domain: {"EnterprisePoliciesEnabled": True, **with_managed_storage(rules)}}
    extensions = {f"{domain}.extensions.{extension}": values for extension, values in rules.managed_storage.items()}
    return {domain: rules.policies, **extensions}


def _payload(kind: str, identifier: str, content: object) -> Policies:
    return {
        "PayloadType": kind,
        "PayloadIdentifier": identifier,
        "PayloadUUID": str(uuid.uuid5(uuid.NAMESPACE_DNS, identifier)),
        "PayloadVersion": 1,
        "PayloadContent": content,
    }
