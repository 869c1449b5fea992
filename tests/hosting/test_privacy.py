"""A private club stays closed until its host says --open."""

import pytest
from redis.exceptions import ConnectionError as RedisConnectionError

from tabletop.storage import keys, privacy
from tabletop.storage.privacy import Privacy
from tabletop_club.invitations import issue
from tests.club.members import Member, invited
from tests.hosting.helpers import stream, tabletop
from tests.servers import ROOT, Server, running_redis
from tests.site import Site, refusal


@pytest.fixture
def site(redis_url, registry):
    site = Site(redis_url, registry)
    site.service.store.redis.flushall()
    site.service.privacy.record(False)
    return site


def lobby(server):
    return server.http.get("/api/tables").status_code


def restored(file, folder, registry, into_private=None):
    with running_redis(folder) as url:
        other = Site(url, registry, private=bool(into_private))
        if into_private is None:
            other.service.store.redis.flushall()
        assert tabletop("restore", file, "--redis-url", url).exit_code == 0
        return other.service.privacy.recorded()


def test_one_machine_closes_and_opens_all_and_a_restart_changes_nothing(site, redis_url, tmp_path):
    def web(*flags):
        return Server(tmp_path, "--redis-url", redis_url, *flags, command="web")

    with web() as first:
        table = first.table()
        with stream(table) as heard:
            with web("--private") as second:
                assert (lobby(first), lobby(second)) == (401, 401)
            site.move(table, 0)
            assert list(heard) == []
    with web() as again:
        assert lobby(again) == 401
        assert "--open would let everyone in" in again.output
    with web("--open") as opened:
        assert lobby(opened) == 200
    assert site.service.privacy.recorded() is False


@pytest.mark.parametrize("command", ["serve", "web"])
def test_both_flags_are_refused(command, redis_url):
    result = tabletop(command, "--private", "--open", "--redis-url", redis_url)
    assert result.exit_code == 2 and "not both" in result.output


def test_a_process_that_cannot_tell_lets_nobody_in(site, monkeypatch):
    def fail():
        raise RedisConnectionError

    table = site.table()
    monkeypatch.setattr(site.service.privacy, "recorded", fail)
    monkeypatch.setattr(privacy, "FRESH_SECONDS", float("inf"))
    assert table.play(0, "e1-e2")
    monkeypatch.setattr(privacy, "FRESH_SECONDS", -1)
    assert refusal(table.get()) == (503, "unavailable")
    assert site.http.get("/", headers={"Accept": "text/html"}).status_code == 503


@pytest.mark.parametrize("spoil", [("del", keys.ACCESS), ("set", keys.ACCESS, "rubbish")])
def test_a_record_that_is_lost_or_spoilt_opens_nothing(site, spoil):
    site.service.privacy.record(True)
    site.service.store.redis.execute_command(*spoil)
    site.service.privacy.refresh()
    assert lobby(site) == 401


def test_a_full_store_can_still_be_closed(site):
    site.service.store.redis.config_set("maxmemory", 1)
    try:
        site.service.privacy.record(True)
    finally:
        site.service.store.redis.config_set("maxmemory", 0)
    assert site.service.privacy.recorded()


@pytest.mark.parametrize(
    ("was_private", "into_private", "is_private"),
    [(True, None, True), (True, False, True), (False, None, False), (False, True, True)],
)
def test_a_restore_may_close_a_store_but_never_opens_one(
    site, registry, tmp_path, was_private, into_private, is_private
):
    invited(site, "Ann")
    site.service.privacy.record(was_private)
    tabletop("backup", tmp_path / "file", "--redis-url", site.service.store.url)
    assert restored(tmp_path / "file", tmp_path / "new", registry, into_private) is is_private


@pytest.mark.parametrize(
    ("past", "is_private"),
    [
        ("stranger", False),
        ("admin stranger", False),
        ("admin", True),
        ("unused", True),
        ("stranger admin", True),
        ("admin member stranger", True),
    ],
)
def test_a_store_with_no_record_is_judged_by_its_invitations(
    site, registry, tmp_path, past, is_private
):
    for who in past.split():
        site.wait(1)
        if who == "stranger":
            Member(site.http, "Ann")
        elif who == "unused":
            issue(site.service, True)
        else:
            invited(site, "Ann", is_admin=who == "admin")
    store = site.service.store
    store.redis.delete(keys.ACCESS)
    tabletop("backup", tmp_path / "file", "--redis-url", store.url)
    assert restored(tmp_path / "file", tmp_path / "new", registry) is is_private
    Privacy(store).settle(None)
    assert site.service.privacy.recorded() is is_private


def test_the_last_releases_club_comes_back_closed(registry, tmp_path):
    assert restored(ROOT / "tests/promises/format-2/club.jsonl", tmp_path, registry, False)
