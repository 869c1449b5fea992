"""Starting a real browser."""

import os
import shutil
from contextlib import contextmanager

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


@contextmanager
def chromium(*names):
    """The first of these programs that is installed."""
    from playwright.sync_api import sync_playwright

    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), "")
    if not path:
        pytest.skip("no Chromium: put it on PATH, or name it in the CHROMIUM variable")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=OFFLINE + NO_GPU + NAMES)
