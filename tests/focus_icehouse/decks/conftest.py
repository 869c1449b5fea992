import pytest

from focus_icehouse import decks
from tests.focus_icehouse.decks.ways_in import WaysIn
from tests.site import Site


@pytest.fixture(scope="module")
def ways_in(redis_url, registry):
    return WaysIn(Site(redis_url, registry))


@pytest.fixture
def lists(ways_in, monkeypatch):
    """For lists that are too small to be played with, and that should get their preview anyway."""
    monkeypatch.setattr(decks, "faults", lambda cards, seats: [])
    return ways_in
