"""Somebody else's Redis is used only if it will keep the games."""

import pytest
from redis import Redis

from tabletop.storage.durability import SAFE, unsafe_settings
from tests.hosting.helpers import free_ports, tabletop, tcp_redis
from tests.servers import ROOT

PROMISES = ROOT / "tests/promises/format-1"
WRITERS = [
    ("serve", "--port", 0),
    ("web", "--port", 0),
    ("worker",),
    ("restore", PROMISES / "backup.jsonl"),
    ("import", PROMISES / "focus-stacks.jsonl"),
]


@pytest.fixture(scope="module")
def stock(tmp_path_factory):
    with tcp_redis(tmp_path_factory.mktemp("stock"), *free_ports(1)) as url:
        yield url


def lines_to_set(output):
    return output.split("\n\n")[1].splitlines()


@pytest.mark.parametrize("command", WRITERS, ids=lambda command: command[0])
def test_a_stock_redis_is_refused_untouched_with_the_lines_to_set(stock, command):
    result = tabletop(*command, "--redis-url", stock)
    assert result.exit_code == 1 and "--trust-redis" in result.output
    assert lines_to_set(result.output) == ["appendonly yes", "appendfsync always"]
    assert Redis.from_url(stock).keys() == []


def test_a_host_may_trust_it_and_can_always_back_it_up(stock, tmp_path):
    store = ("--redis-url", f"{stock}/1")
    assert tabletop(*WRITERS[3], *store, "--trust-redis").exit_code == 0
    assert tabletop("backup", tmp_path / "file", *store).exit_code == 0


def test_settings_that_cannot_be_read_are_refused(tmp_path):
    with tcp_redis(tmp_path, *free_ports(1), "--rename-command", "CONFIG", "") as url:
        result = tabletop("worker", "--redis-url", url)
    assert result.exit_code == 1 and "will not show its settings" in result.output
    assert "\n".join(lines_to_set(result.output)) in (ROOT / "docs/scaling.md").read_text()
    assert len(lines_to_set(result.output)) == 4


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("maxmemory-policy", "allkeys-lru"),
        ("maxmemory-policy", "volatile-lru"),
        ("appendfsync", "everysec"),
        ("no-appendfsync-on-rewrite", "yes"),
        ("appendonly", "no"),
    ],
)
def test_each_unsafe_setting_stops_a_start_and_fails_a_running_site(site, setting, value):
    redis, line = site.service.store.redis, f"{setting} {SAFE[setting]}"
    assert (unsafe_settings(redis), site.http.get("/healthz").status_code) == ({}, 200)
    redis.config_set(setting, value)
    try:
        health = site.http.get("/healthz")
        result = tabletop("worker", "--redis-url", site.service.store.url)
    finally:
        redis.config_set(setting, SAFE[setting])
    assert health.status_code == 503 and line in health.json()["detail"]
    assert (result.exit_code, lines_to_set(result.output)) == (1, [line])
