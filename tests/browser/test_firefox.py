"""The same extension, end to end in real Firefox. Playwright cannot load extensions there, so Selenium drives it."""

import datetime
import json
import os
import shutil
import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.harness import DEFAULT_SERVER_PORT, EXTENSION_DIR, STRICT_CSP, TIMEOUT_S
from tests.browser.pages import X_HOME, fixture, frame_check, timeline
from tests.support.posts import HARMLESS, HATE, OFFENSIVE

UUID = "6f1c2b0e-3d4a-4c58-9b7e-0a1f2e3d4c5b"
PAGES = {
    "/home": timeline([HATE[0], OFFENSIVE[0], HARMLESS[0], HARMLESS[1]] * 10).replace(
        "<body>", f'<script nonce="fixture">{frame_check()}</script><body>'
    ),
    "/i/chat": fixture("x-chat"),
}


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200 if self.path in PAGES else 404)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Security-Policy", STRICT_CSP)
        self.end_headers()
        self.wfile.write(PAGES.get(self.path, "").encode())

    def log_message(self, *_):
        pass


def self_signed(path):
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=x.com")
    now, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(days=1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number(), now - day, now + day)
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(private + builder.sign(key, hashes.SHA256()).public_bytes(pem))
    return path


@pytest.fixture(scope="module")
def site_port(tmp_path_factory):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(self_signed(tmp_path_factory.mktemp("tls") / "site.pem"))
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as site:
        site.socket = tls.wrap_socket(site.socket, server_side=True, do_handshake_on_connect=False)
        site.handle_error = lambda *_: None
        threading.Thread(target=site.serve_forever, daemon=True).start()
        yield site.server_port
        site.shutdown()


@pytest.fixture(scope="module")
def programs():
    prefix = os.environ.get("FEEDVEIL_FIREFOX_PREFIX")
    # conda's bin/firefox is a wrapper that geckodriver refuses.
    path = os.pathsep.join(str(Path(prefix, part)) for part in ("bin/FirefoxApp", "bin")) if prefix else None
    found = [shutil.which(name, path=path) for name in ("firefox", "geckodriver")]
    if not all(found):
        pytest.skip("needs firefox and geckodriver on PATH, or in the conda environment FEEDVEIL_FIREFOX_PREFIX")
    return found


@pytest.fixture(scope="module")
def firefox(programs, site_port, _session_relay):
    options = webdriver.FirefoxOptions()
    options.binary_location, geckodriver = programs
    options.accept_insecure_certs = True
    options.add_argument("-headless")
    manifest = json.loads((EXTENSION_DIR / "manifest.json").read_text())
    preferences = {
        # Every name and port leads to this test's own servers.
        "network.dns.forceResolve": "127.0.0.1",
        "network.socket.forcePort": f"80={site_port};443={site_port};{DEFAULT_SERVER_PORT}={_session_relay.port}",
        "network.proxy.type": 0,
        "extensions.webextensions.uuids": json.dumps({manifest["browser_specific_settings"]["gecko"]["id"]: UUID}),
    }
    for name, value in preferences.items():
        options.set_preference(name, value)
    # Scripting an extension's page counts as system access.
    service = webdriver.FirefoxService(geckodriver, service_args=["--allow-system-access"])
    with webdriver.Firefox(options, service) as driver:
        driver.install_addon(str(EXTENSION_DIR), temporary=True)
        # The welcome page shows that the background has started.
        wait(driver, lambda: len(driver.window_handles) == 2)
        yield driver


def wait(driver, condition):
    return WebDriverWait(driver, TIMEOUT_S, poll_frequency=0.05).until(lambda _: condition())


def configure(driver, **patch):
    tab = driver.current_window_handle
    driver.switch_to.new_window("tab")
    driver.get(f"moz-extension://{UUID}/ui/options.html")
    message = {"type": "settings.update", "patch": patch}
    assert "error" not in driver.execute_script("return chrome.runtime.sendMessage(arguments[0])", message)
    driver.close()
    driver.switch_to.window(tab)


def text_of(driver, index, label):
    selector = f'[data-index="{index}"] [data-feedveil="{label}"]'
    return wait(driver, lambda: driver.find_element(By.CSS_SELECTOR, selector))


def is_blurred(element):
    return "blur" in element.value_of_css_property("filter")


def control(driver, kind, selector):
    host = wait(driver, lambda: driver.find_element(By.CSS_SELECTOR, f'[data-feedveil-control="{kind}"]'))
    return host.shadow_root.find_element(By.CSS_SELECTOR, selector)


def test_a_timeline_is_filtered(firefox, relay):
    firefox.get(X_HOME)
    for first in (0, 20, 0):
        firefox.execute_script("scrollTo(0, arguments[0] * 140)", first)
        assert is_blurred(text_of(firefox, first, "hate"))
        assert text_of(firefox, first + 1, "offensive").get_dom_attribute("data-feedveil-action") == "tag"
        assert not is_blurred(text_of(firefox, first + 2, "neither"))
    frames = firefox.execute_script("return frameCounts")
    assert frames["withHate"] > 0
    assert frames["uncovered"] == 0
    assert not firefox.execute_script("return find(arguments[0])", HATE[0])

    show = control(firefox, "cover", "button")
    assert show.value_of_css_property("position") == "absolute"
    show.click()
    wait(firefox, lambda: not is_blurred(text_of(firefox, 0, "hate")))
    assert firefox.execute_script("return opened") == []


def test_a_correction_and_a_change_of_settings_reach_the_open_tab(firefox, relay):
    firefox.get(X_HOME)
    webdriver.ActionChains(firefox).move_to_element(text_of(firefox, 3, "neither")).perform()
    control(firefox, "menu", ".toggle").click()
    control(firefox, "menu", ".item").click()
    assert is_blurred(text_of(firefox, 3, "offensive"))

    configure(firefox, offensive={"action": "mask"})
    wait(firefox, lambda: firefox.execute_script("return CSS.highlights.get('feedveil-mask')?.size"))
    configure(firefox, offensive={"action": "tag"})


def test_a_shadow_root_is_covered(firefox, relay):
    configure(firefox, privateMessages=True)
    firefox.get("https://x.com/i/chat")
    chat = firefox.find_element(By.CSS_SELECTOR, '[data-testid="xchatEmbedRoute"]').shadow_root
    assert is_blurred(wait(firefox, lambda: chat.find_element(By.CSS_SELECTOR, '[data-feedveil="hate"]')))
