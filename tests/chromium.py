"""Starting a real browser."""

import os
import shutil
from contextlib import ExitStack

import pytest

SHELL = "chromium-headless-shell"
"""The same engine at a quarter of the cost, but with no notifications."""
WHOLE = ("chromium", "chromium-browser", "google-chrome")
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
NO_GPU = ["--disable-gpu", "--disable-software-rasterizer"]
"""Emulating one doubles the cost of a page."""
OTHER_NAME = "tabletop.test"
"""It leads to loopback, but the browser trusts it no more than another machine's name."""
NAMES = [f"--host-resolver-rules=MAP {OTHER_NAME} 127.0.0.1", "--no-proxy-server"]


class Browsers:
    """Each is started when it is first asked for, and runs until `close`."""

    def __init__(self):
        self._stack, self._playwright, self._running = ExitStack(), None, {}

    def quickest(self):
        return self._first_installed(SHELL, *WHOLE)

    def whole(self):
        return self._first_installed(*WHOLE)

    def close(self):
        self._stack.close()
        self._playwright, self._running = None, {}

    def _first_installed(self, *names):
        from playwright.sync_api import sync_playwright

        path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), "")
        if not path:
            pytest.skip("no Chromium: put it on PATH, or name it in the CHROMIUM variable")
        self._playwright = self._playwright or self._stack.enter_context(sync_playwright())
        if path not in self._running:
            flags = OFFLINE + NO_GPU + NAMES
            self._running[path] = self._playwright.chromium.launch(executable_path=path, args=flags)
        return self._running[path]
