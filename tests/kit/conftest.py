import pytest

from tabletop.rules.registry import Registry
from tests.servers import ROOT


@pytest.fixture(scope="session")
def registry():
    return Registry.load(ROOT / "examples" / "games")
