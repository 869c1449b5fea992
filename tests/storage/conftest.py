import pytest

from tests.storage.helpers import empty_service


@pytest.fixture
def service(redis_url, registry):
    return empty_service(redis_url, registry)


@pytest.fixture
def store(service):
    return service.store
