"""A real WebKit, through its WebDriver server. Playwright drives only a patched one."""

import os
import socket
import subprocess
from contextlib import contextmanager, suppress

import httpx

from tests.servers import PATIENCE, eventually

SETTINGS = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "GDK_BACKEND": "x11", "NO_AT_BRIDGE": "1"}
"""No emulated GPU, no window on a developer's own screen, and no wait for a screen reader."""


class WebKit:
    def __init__(self, http):
        self._http, self._session = http, "/session"
        wanted = {"alwaysMatch": {"timeouts": {"implicit": PATIENCE * 1000}}}
        self._session += "/" + self._ask("", capabilities=wanted)["sessionId"]

    def open(self, url):
        self._ask("/url", url=url)

    def find(self, selector):
        """It waits for the element to appear."""
        wanted = {"using": "css selector", "value": selector}

        def look():
            # The driver gives up if the page in which it is waiting makes way for the next.
            answer = self._http.post(f"{self._session}/element", json=wanted)
            return answer.json()["value"].get("error") != "no such frame" and answer

        [id] = _value(eventually(look, selector), selector).values()
        return id

    def click(self, selector):
        self._ask(f"/element/{self.find(selector)}/click")

    def evaluate(self, expression):
        return self._ask("/execute/sync", script=f"return {expression}", args=[])

    def quit(self):
        self._http.delete(self._session)

    def _ask(self, path, **parameters):
        return _value(self._http.post(self._session + path, json=parameters), path)


def _value(answer, asked):
    assert answer.is_success, f"{asked}: {answer.text}"
    return answer.json()["value"]


@contextmanager
def running_webkit(home):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    client = httpx.Client(
        base_url=f"http://127.0.0.1:{port}", timeout=2 * PATIENCE, trust_env=False
    )
    with _display() as display, client as http:
        settings = os.environ | SETTINGS | {"DISPLAY": display, "HOME": str(home)}
        with _running(["WebKitWebDriver", f"--port={port}"], env=settings):
            eventually(lambda: _answers(http), "WebKit's driver")
            webkit = WebKit(http)
            try:
                yield webkit
            finally:
                webkit.quit()


def _answers(http):
    with suppress(httpx.ConnectError):
        return http.get("/status").is_success


@contextmanager
def _display():
    """This WebKit has no headless mode. Xvfb picks a free display, and prints it when ready."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]
    with _running(command, stdout=subprocess.PIPE) as xvfb:
        yield f":{int(xvfb.stdout.readline())}"


@contextmanager
def _running(command, **settings):
    with subprocess.Popen(command, **settings) as process:
        try:
            yield process
        finally:
            process.terminate()
