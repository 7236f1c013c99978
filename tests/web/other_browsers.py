"""WebKit and Firefox play each game to its end, through plain WebDriver: make browsers-check"""

import base64
import json
import os
import signal
import socket
import subprocess
import urllib.request
from contextlib import suppress
from pathlib import Path
from shutil import which
from urllib.error import URLError

import pytest

from tests.tmux import until

PLAIN_HTTP_HOST = "parlour.test"  # unlike 127.0.0.1, a browser does not take it for secure
_PRESS = ("pointerDown", "pointerUp")
_MIDDLE_OF = """
    const element = document.querySelector(SELECTOR);
    if (!element) return null;
    element.scrollIntoView({ block: "center" });
    const box = element.getBoundingClientRect();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
    return element.contains(document.elementFromPoint(x, y)) ? { x, y } : null;
"""
_NO_PROXY = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def settings_of(engine):
    if engine == "firefox":
        prefs = {"network.dns.localDomains": PLAIN_HTTP_HOST, "network.proxy.type": 0}
        options = {"binary": which("firefox-esr"), "args": ["-headless"], "prefs": prefs}
        return ["geckodriver"], {"moz:firefoxOptions": options}
    [binary] = Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")
    options = {"binary": str(binary), "args": ["--automation"]}
    return ["xvfb-run", "-a", "WebKitWebDriver"], {"webkitgtk:browserOptions": options}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Browser:
    def __init__(self, port, capabilities):
        self._url = f"http://127.0.0.1:{port}"
        until(self._is_ready, "the driver")
        session = self.call("/session", {"capabilities": {"alwaysMatch": capabilities}})
        self._url += f"/session/{session['sessionId']}"

    def call(self, path, body=None, method=None):
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(
            self._url + path, data, {"Content-Type": "application/json"}, method=method
        )
        with _NO_PROXY.open(request, timeout=90) as response:
            return json.load(response)["value"]

    def run(self, script):
        return self.call("/execute/sync", {"script": script, "args": []})

    def has(self, selector):
        return self.run(f"return Boolean(document.querySelector({selector!r}))")

    def try_to_click(self, selector):
        """Move the pointer to an element's middle and press, if it is there and nothing covers it."""
        point = self.run(_MIDDLE_OF.replace("SELECTOR", json.dumps(selector)))
        if point:
            steps = [{"type": "pointerMove", **point}, *({"type": way, "button": 0} for way in _PRESS)]
            self.call("/actions", {"actions": [{"type": "pointer", "id": "mouse", "actions": steps}]})
        return bool(point)

    def click(self, selector):
        until(lambda: self.try_to_click(selector), lambda: f"{selector} on {self.text()}")

    def text(self):
        return self.run("return document.body.innerText")

    def keep_picture(self, name):
        if folder := os.environ.get("PARLOUR_PICTURES"):
            Path(folder, f"{name}.png").write_bytes(base64.b64decode(self.call("/screenshot")))

    def _is_ready(self):
        with suppress(URLError, ConnectionError):
            return self.call("/status")


@pytest.fixture(scope="module", params=["webkit", "firefox"])
def browser(request, tmp_path_factory):
    command, capabilities = settings_of(request.param)
    port, home = free_port(), {**os.environ, "HOME": str(tmp_path_factory.mktemp("home"))}
    with subprocess.Popen([*command, f"--port={port}"], env=home, start_new_session=True) as driver:
        try:
            browser = Browser(port, capabilities)
            browser.engine = request.param
            browser.call("/window/rect", {"width": 520, "height": 800})
            yield browser
            browser.call("", method="DELETE")
        finally:
            os.killpg(driver.pid, signal.SIGTERM)


# What to click until the end: the first of these that is there.
MOVES = {
    "hangman": [".letters button:enabled", "[data-action=next]"],
    "robots": ["[data-action=wait]"],
    "dots": [".line[role=button]"],
    "worm": [".cross .left"],
}


@pytest.mark.parametrize("game", MOVES)
def test_a_newcomer_plays_to_the_end(hall, browser, game):
    browser.call("/url", {"url": hall.url})
    browser.click(f"[data-action='more:{game}']")
    if game == "worm":  # so that a wall ends it
        browser.click("[data-action='next mode']")
        until(lambda: "classic" in browser.text())
    browser.click("[data-action=start]")
    browser.click("dialog > button")
    until(lambda: not browser.has("dialog"))
    floor = browser.run("return getComputedStyle(document.documentElement).backgroundColor")
    assert floor in ("rgb(250, 250, 246)", "rgb(24, 24, 28)")

    def play():
        any(map(browser.try_to_click, MOVES[game]))
        return browser.has("#headline")

    until(play, browser.text, seconds=90)
    browser.keep_picture(f"{browser.engine}-{game}")
    browser.click("[data-action=again]")
    until(lambda: browser.has(".board") and not browser.has("#headline"), browser.text)


def test_share_copies_on_plain_http(closed_hall, browser):
    port = free_port()
    host = PLAIN_HTTP_HOST if browser.engine == "firefox" else "127.0.0.1"  # WebKit cannot be told a name
    url = f"http://{host}:{port}"
    closed_hall.start_with_web("--public-url", url, port=port)
    browser.call("/url", {"url": f"{url}/someone"})
    assert browser.run("return isSecureContext") == (browser.engine == "webkit")
    for button in ("[data-action=link]", "[data-action=offer]", "[data-share]"):
        browser.click(button)
    until(lambda: "Copied." in browser.text(), browser.text)
