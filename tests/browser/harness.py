"""Chromium with the real extension, showing invented pages at the real sites' addresses."""

import json
import re
import shutil
import time
from pathlib import Path
from urllib.parse import urldefrag

EXTENSION_DIR = Path(__file__).parents[2] / "extension"
DEFAULT_SERVER_PORT = 8737
TIMEOUT_S = 30

_THE_INTERNET = re.compile(r"^https?://(?!127\.0\.0\.1[:/])")
# Scripts and styles only by nonce, Trusted Types, and no connections at all.
STRICT_CSP = (
    "default-src 'none'; script-src 'nonce-fixture'; style-src 'nonce-fixture'; img-src data:; frame-src https:; "
    "require-trusted-types-for 'script'; trusted-types 'none'"
)
# Playwright would wait for ever on a promise that never settles.
_SEND = """([message, timeout]) => Promise.race([
    chrome.runtime.sendMessage(message),
    new Promise((_, reject) => setTimeout(reject, timeout, new Error(`No answer to ${message.type}`))),
])"""


class Refused(Exception):
    """The background's error answer to a message."""

    def __init__(self, code, message):
        super().__init__(message)
        self.code = code


class Browser:
    """The extension keeps its default server address, which the browser maps to `server_port`."""

    def __init__(self, playwright, profile, server_port, extension_dir=EXTENSION_DIR, executable=None, args=()):
        executable = executable or shutil.which("chromium") or shutil.which("chromium-browser")
        hosts = f"MAP 127.0.0.1:{DEFAULT_SERVER_PORT} 127.0.0.1:{server_port}, MAP 127.0.0.1 127.0.0.1, MAP * ~NOTFOUND"
        load = [f"--disable-extensions-except={extension_dir}", f"--load-extension={extension_dir}"]
        self.context = playwright.chromium.launch_persistent_context(
            profile,
            **({"executable_path": executable} if executable else {"channel": "chromium"}),
            args=[f"--host-resolver-rules={hosts}", "--no-proxy-server", *(load if extension_dir else []), *args],
            ignore_default_args=["--disable-extensions"],
            viewport={"width": 1000, "height": 800},
        )
        self.context.set_default_timeout(TIMEOUT_S * 1000)
        self._served = {}
        self.context.route(_THE_INTERNET, self._answer)
        worker = next(iter(self.context.service_workers), None) or self.context.wait_for_event("serviceworker")
        self.id = worker.url.split("/")[2]
        # Any document of the extension's origin may send what the popup sends; this one runs no code of its own.
        self.control = self.open_extension_page("manifest.json")
        self.wait_until(lambda: self.control.evaluate("chrome.storage.session.get('started')"))

    def close(self):
        self.context.close()

    def serve(self, url, html, csp=STRICT_CSP):
        self._served[urldefrag(url).url] = (html, csp)

    def open(self, url, html=None, csp=STRICT_CSP):
        if html is not None:
            self.serve(url, html, csp)
        page = self.context.new_page()
        page.goto(url)
        return page

    def open_extension_page(self, path):
        return self.open(f"chrome-extension://{self.id}/{path}")

    def send(self, type, **fields):
        answer = self.control.evaluate(_SEND, [{**fields, "type": type}, TIMEOUT_S * 1000])
        if "error" in answer:
            raise Refused(**answer["error"])
        return answer.get("value")

    def configure(self, **patch):
        self.send("settings.update", patch=patch)

    def tab_id(self, page):
        page.bring_to_front()
        return self.control.evaluate("async () => (await chrome.tabs.query({active: true}))[0].id")

    def tab_status(self, page):
        return self.send("tab.status", tabId=self.tab_id(page))

    def grant(self, *origins):
        """Allow hosts as the browser's prompt would: that cannot be clicked without a display."""
        with self.open("chrome://extensions") as manager:
            for origin in origins:
                manager.evaluate("args => chrome.developerPrivate.addHostPermission(...args)", [self.id, origin])
        assert self.control.evaluate("origins => chrome.permissions.request({origins})", list(origins))

    def enable_site(self, host):
        self.grant(f"https://{host}/*", f"http://{host}/*", f"https://www.{host}/*", f"http://www.{host}/*")
        self.configure(sites={host: {"enabled": True}})
        registered = "() => chrome.scripting.getRegisteredContentScripts()"
        self.wait_until(lambda: host in json.dumps(self.control.evaluate(registered)))

    def stop_worker(self):
        """Stop the background worker, as the browser does when it is idle."""
        session = self.context.new_cdp_session(self.control)
        session.send("ServiceWorker.enable")
        session.send("ServiceWorker.stopAllWorkers")
        session.detach()

    def wait_until(self, condition):
        """Poll until `condition()` is truthy, and return it. Unlike `wait_for_function`, this works under any CSP."""
        deadline = time.monotonic() + TIMEOUT_S
        while not (value := condition()):
            assert time.monotonic() < deadline, "the condition never held"
            self.control.wait_for_timeout(50)
        return value

    def reset(self):
        for page in self.context.pages:
            if page != self.control:
                page.close()
        self._served.clear()
        self.send("settings.reset")
        self.send("corrections.clear")

    def _answer(self, route):
        if route.request.url not in self._served:
            return route.abort()
        html, csp = self._served[route.request.url]
        headers = {"Content-Security-Policy": csp} if csp else {}
        return route.fulfill(body=html, content_type="text/html; charset=utf-8", headers=headers)
