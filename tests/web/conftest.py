import pytest

from tabletop.rules.registry import Registry
from tabletop.service.core import Service
from tabletop.service.settings import Settings
from tabletop.web.app import create_app
from tests.servers import ROOT


@pytest.fixture(scope="module")
def app(redis_url):
    registry = Registry.load(ROOT / "tests/web/browser/plugins")
    return create_app(Service(Settings(redis_url, rate_limits=False), registry))


@pytest.fixture
def ann(app):
    return app.test_client()


@pytest.fixture
def bob(app):
    return app.test_client()
