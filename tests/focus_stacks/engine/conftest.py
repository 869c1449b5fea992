import pytest

from focus_stacks.engine.cache import fill


@pytest.fixture(scope="session", autouse=True)
def compiled():
    """Under a lock, so that in a new clone only one process compiles the engine."""
    fill()
