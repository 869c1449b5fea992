import gc
import os
import random
from contextlib import ExitStack
from functools import cache

import pytest
from hypothesis import HealthCheck, settings

from tabletop.rules.registry import Registry
from tests.chromium import Browsers
from tests.club.push_service import running_push_service
from tests.servers import ROOT, Server, running_redis
from tests.site import Site
from tests.speedups import speed_up_flask

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

BROWSERS, SHARED_SERVER = Browsers(), ExitStack()
SERVER_FILES = set()


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: left out of `make quick`")
    # Each full collection of garbage goes through every module and every test.
    gc.set_threshold(50_000)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if is_slow(item):
            item.add_marker("slow")
    # Files that share a browser or the server go together, so that a process starts each once.
    browser_files = {item.path for item in items if "browsers" in item.fixturenames}
    SERVER_FILES.update(browser_files, (i.path for i in items if "server" in i.fixturenames))
    # Slow files go before the rest, so that no process is left with a long one at the end.
    slow_files = {item.path for item in items if item.get_closest_marker("slow")}
    groups = browser_files, SERVER_FILES, slow_files
    items.sort(key=lambda item: [item.path not in group for group in groups])


def pytest_collection_finish():
    gc.freeze()


def is_slow(item):
    """Whether it has a real server or a browser, or is in a module that starts servers itself."""
    uses_one = not {"server", "browsers"}.isdisjoint(item.fixturenames)
    return uses_one or any(value is Server for value in vars(item.module).values())


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(nextitem):
    try:
        return (yield)
    finally:
        # While Playwright runs, its event loop keeps all other code from calling `asyncio.run`.
        if nextitem and "browsers" not in nextitem.fixturenames:
            BROWSERS.close()
        # Even an idle server takes a few percent of a core.
        if nextitem and nextitem.path not in SERVER_FILES:
            SHARED_SERVER.close()


@pytest.hookimpl(trylast=True)
def pytest_sessionfinish():
    with SHARED_SERVER:
        BROWSERS.close()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI everything that a test needs is installed, so a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def quick_flask(tmp_path_factory):
    speed_up_flask(tmp_path_factory.mktemp("templates"))


@pytest.fixture(scope="session")
def registry():
    return Registry.load(ROOT / "examples")


@pytest.fixture(scope="module")
def redis_url(tmp_path_factory):
    """A Redis that the module's tests have to themselves."""
    with running_redis(tmp_path_factory.mktemp("redis")) as url:
        yield url


@cache
def shared_server(mktemp):
    SHARED_SERVER.callback(shared_server.cache_clear)
    return SHARED_SERVER.enter_context(Server(mktemp("server"), "--plugins-dir", ROOT / "examples"))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """A whole server with one worker, quick bots and the example plugins, shared by all tests."""
    return shared_server(tmp_path_factory.mktemp)


@pytest.fixture
def browsers():
    """They stay open from one test to the next, so each test closes the contexts that it makes."""
    return BROWSERS


@pytest.fixture
def browser(browsers):
    running = browsers.quickest()
    yield running
    for context in running.contexts:
        context.close()


@pytest.fixture(scope="module")
def push():
    with running_push_service() as service:
        yield service


@pytest.fixture
def site(redis_url, registry, monkeypatch):
    # Deals and dice then come out the same in every run.
    rng = random.Random(0)
    monkeypatch.setattr("secrets.token_hex", lambda size: rng.randbytes(size).hex())
    return Site(redis_url, registry)
