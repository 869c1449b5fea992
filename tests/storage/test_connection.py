import pytest

from tabletop.storage.connection import connect, without_password
from tabletop.storage.durability import risks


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


def test_the_private_redis_runs_no_risks(store):
    assert risks(store.redis) == []


@pytest.mark.parametrize(
    ("setting", "value", "warning"),
    [
        ("maxmemory-policy", "allkeys-lru", "may evict keys (maxmemory-policy is allkeys-lru)"),
        ("appendfsync", "everysec", "lazily (appendfsync is everysec)"),
        ("appendonly", "no", "keeps no append-only file"),
    ],
)
def test_each_risky_setting_is_named(store, setting, value, warning):
    before = store.redis.config_get(setting)[setting]
    store.redis.config_set(setting, value)
    found = risks(store.redis)
    store.redis.config_set(setting, before)
    assert len(found) == 1
    assert warning in found[0]


def test_risks_are_found_where_config_is_forbidden(store):
    store.redis.execute_command("ACL SETUSER guest on >pw ~* &* +@all -config")
    store.redis.config_set("maxmemory-policy", "allkeys-lru")
    found = risks(connect(f"{store.url}?username=guest&password=pw"))
    store.redis.config_set("maxmemory-policy", "noeviction")
    assert len(found) == 2
    assert "may evict keys" in found[0]
    assert "will not say when it syncs" in found[1]
