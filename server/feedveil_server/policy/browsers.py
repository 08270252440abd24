"""Where each browser looks for policies, and what it calls them."""

from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

Policies = dict[str, Any]


@dataclass(frozen=True)
class Browser:
    name: str
    linux_file: PurePosixPath
    macos_domain: str
    registry_key: str
    policy_page: str
    restrictions: Policies
    """They close each way to a window or a tool in which covered posts could be read."""


_CHROMIUM_TOOLS: Policies = {
    "BrowserGuestModeEnabled": False,
    "DeveloperToolsAvailability": 2,
    # Source view shows a page's text as sent, and the policy above removes only its menu entry.
    "URLBlocklist": ["view-source:*"],
}
_CHROME_RESTRICTIONS: Policies = {"IncognitoModeAvailability": 1, "BrowserAddPersonEnabled": False, **_CHROMIUM_TOOLS}

FIREFOX = Browser(
    name="Firefox",
    linux_file=PurePosixPath("/etc/firefox/policies/policies.json"),
    macos_domain="org.mozilla.firefox",
    registry_key=r"Mozilla\Firefox",
    policy_page="about:policies",
    restrictions={
        "DisablePrivateBrowsing": True,
        "DisableSafeMode": True,
        "DisableProfileRefresh": True,
        "BlockAboutConfig": True,
        "BlockAboutProfiles": True,
    },
)

BROWSERS = {
    "chrome": Browser(
        name="Chrome",
        linux_file=PurePosixPath("/etc/opt/chrome/policies/managed/feedveil.json"),
        macos_domain="com.google.Chrome",
        registry_key=r"Google\Chrome",
        policy_page="chrome://policy",
        restrictions=_CHROME_RESTRICTIONS,
    ),
    "chromium": Browser(
        name="Chromium",
        linux_file=PurePosixPath("/etc/chromium/policies/managed/feedveil.json"),
        macos_domain="org.chromium.Chromium",
        registry_key="Chromium",
        policy_page="chrome://policy",
        restrictions=_CHROME_RESTRICTIONS,
    ),
    "edge": Browser(
        name="Edge",
        linux_file=PurePosixPath("/etc/opt/edge/policies/managed/feedveil.json"),
        macos_domain="com.microsoft.Edge",
        registry_key=r"Microsoft\Edge",
        policy_page="edge://policy",
        restrictions={"InPrivateModeAvailability": 1, "BrowserAddProfileEnabled": False, **_CHROMIUM_TOOLS},
    ),
    "firefox": FIREFOX,
}
