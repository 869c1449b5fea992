import os
import random

import pytest
from hypothesis import HealthCheck, settings

from focus_stacks.engine.bot import CheckerboardEngine
from tabletop.rules.registry import Registry
from tests.chromium import SHELL, WHOLE, chromium
from tests.servers import ROOT, Server, running_redis
from tests.site import Site

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

# The files that take longest, so that no process is left with one of them at the end.
FIRST = ("test_faults.py", "browser/", "test_shipped.py", "hosting/", "workers/")


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: [*(part in item.nodeid for part in FIRST), True].index(True))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI everything that a test needs is installed, so a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def compiled():
    """Beside other tests, a new clone's one compilation takes longer than they wait for a bot."""
    CheckerboardEngine.warm_up()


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
    with chromium(SHELL, *WHOLE) as running:
        yield running


@pytest.fixture
def site(redis_url, registry, monkeypatch):
    # Deals and dice then come out the same in every run.
    rng = random.Random(0)
    monkeypatch.setattr("secrets.token_hex", lambda size: rng.randbytes(size).hex())
    return Site(redis_url, registry)
