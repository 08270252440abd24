"""Policies as registry files."""

from collections.abc import Iterator, Sequence

from feedveil_server.policy.browsers import FIREFOX, Policies
from feedveil_server.policy.rules import Rules, with_managed_storage

INSTALL = "feedveil.reg"
UNINSTALL = "remove-feedveil.reg"

# A list is a key of numbered values. Starting high leaves the entries of other tools in place.
_FIRST_LIST_ENTRY = 8737

_Values = dict[str, str | int]


def files(all_rules: Sequence[Rules]) -> dict[str, bytes]:
    keys = [
        key
        for rules in all_rules
        for key in _keys(rf"HKEY_LOCAL_MACHINE\SOFTWARE\Policies\{rules.browser.registry_key}", _tree(rules))
    ]
    removals = [_removal(key, values) for key, values in keys]
    entries = [(key, [f'"{name}"={_literal(value)}' for name, value in values.items()]) for key, values in keys]
    # Removing first leaves nothing of an earlier run behind.
    own_keys = [removal for removal in removals if removal[0].startswith("-")]
    return {INSTALL: _registry_file([*own_keys, *entries]), UNINSTALL: _registry_file(removals)}


def _tree(rules: Rules) -> Policies:
    if rules.browser is FIREFOX:
        return with_managed_storage(rules)
    extensions = {extension: {"policy": values} for extension, values in rules.managed_storage.items()}
    return {**rules.policies, "3rdparty": {"extensions": extensions}}


def _keys(key: str, tree: Policies) -> Iterator[tuple[str, _Values]]:
    if values := {name: value for name, value in tree.items() if isinstance(value, str | int)}:
        yield key, values
    for name, value in tree.items():
        if isinstance(value, list):
            yield rf"{key}\{name}", {str(number): item for number, item in enumerate(value, _FIRST_LIST_ENTRY)}
        elif isinstance(value, dict):
            yield from _keys(rf"{key}\{name}", value)


def _removal(key: str, values: _Values) -> tuple[str, list[str]]:
    """A key named after the extension goes whole; from a key that others may use, only our values go."""
    if "\\3rdparty\\" in key or "\\ExtensionSettings\\" in key:
        return f"-{key}", []
    return key, [f'"{name}"=-' for name in values]


def _literal(value: str | int) -> str:
    if isinstance(value, int):
        return f"dword:{value:08x}"
    return '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _registry_file(sections: list[tuple[str, list[str]]]) -> bytes:
    lines = ["\ufeffWindows Registry Editor Version 5.00", ""]
    for key, entries in sections:
        lines += [f"[{key}]", *entries, ""]
    return "\r\n".join([*lines, ""]).encode("utf-16-le")
