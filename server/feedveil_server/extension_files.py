"""Where the browser extension is, and its packages for the browsers' stores."""

import io
import json
import zipfile
from pathlib import Path
from typing import Any, Literal

Browser = Literal["both", "chromium", "firefox"]

# A store gives out the extension's id, so it wants no fixed "key". Each browser warns about the other's keys.
_UNWANTED_KEYS: dict[Browser, tuple[tuple[str, ...], ...]] = {
    "both": (("key",),),
    "chromium": (("key",), ("browser_specific_settings",), ("background", "scripts")),
    "firefox": (("key",), ("minimum_chrome_version",), ("storage",), ("background", "service_worker")),
}


def extension_dir() -> Path:
    """The folder to load unpacked: inside the installed package, or at the top of a checkout."""
    package_dir = Path(__file__).resolve().parent
    installed = package_dir / "extension"
    return installed if installed.is_dir() else package_dir.parents[1] / "extension"


def read_manifest() -> dict[str, Any]:
    return dict(json.loads((extension_dir() / "manifest.json").read_bytes()))


def store_manifest(browser: Browser) -> dict[str, Any]:
    manifest = read_manifest()
    for *parents, key in _UNWANTED_KEYS[browser]:
        section = manifest
        for parent in parents:
            section = section[parent]
        section.pop(key, None)
    return manifest


def package(browser: Browser) -> bytes:
    """A zip for that browser's store. The same source gives the same bytes."""
    root = extension_dir()
    files = {
        path.relative_to(root).as_posix(): path.read_bytes()
        for path in root.rglob("*")
        if path.is_file() and not path.name.startswith(".") and not path.name.endswith(".d.ts")
    }
    files["manifest.json"] = json.dumps(store_manifest(browser), indent=2).encode()
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
