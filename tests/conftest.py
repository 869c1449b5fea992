import os
import random
import shutil

import pytest
from hypothesis import HealthCheck, settings

from tabletop.rules.registry import Registry
from tests.servers import ROOT, Server, running_redis
from tests.site import Site

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI everything that a test needs is installed, so a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def registry():
    return Registry.load(ROOT / "examples")


@pytest.fixture(scope="module")
def redis_url(tmp_path_factory):
    """A Redis that the module's tests have to themselves."""
    with running_redis(tmp_path_factory.mktemp("redis")) as url:
        yield url


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A whole server with one worker, quick bots and the example plugins, shared by all tests."""
    with Server(tmp_path_factory.mktemp("server"), "--plugins-dir", ROOT / "examples") as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = os.environ.get("CHROMIUM") or next(
        filter(None, map(shutil.which, CHROMIUM_NAMES)), ""
    )
    if not chromium:
        pytest.skip("no Chromium: put it on PATH, or name it in the CHROMIUM variable")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


@pytest.fixture
def site(redis_url, registry, monkeypatch):
    # Deals and dice then come out the same in every run.
    rng = random.Random(0)
    monkeypatch.setattr("secrets.token_hex", lambda size: rng.randbytes(size).hex())
    return Site(redis_url, registry)
