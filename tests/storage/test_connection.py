import pytest

from tabletop.storage.connection import without_password


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("redis://host:1/2", "redis://host:1/2"),
        ("rediss://ann:hunter2@host", "rediss://host"),
        ("redis://:hun/t@e?r#2@host:1", "redis://host:1"),
        ("redis://host?db=1&password=hun@ter2", "redis://host"),
        ("unix:///run/redis.sock?password=hunter2", "unix:///run/redis.sock"),
        (":hunter2@host", "host"),
    ],
)
def test_an_address_is_shown_without_its_password(url, shown):
    assert without_password(url) == shown
