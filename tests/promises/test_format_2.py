"""Stores of formats 1 and 2 are brought up to date, and a backup of format 2 opens whole.

The files in format-2/ are never rewritten. store-of-format-1.json was made by the first release.
club.json has the keys to a club, which club.jsonl holds as a backup, and club-store.jsonl as the
Redis commands that make its store of format 2.
"""

import json
from pathlib import Path

import pytest
from redis import Redis

from tabletop.service.delivery import unfinished
from tabletop.service.upkeep.migrating import migrate
from tabletop.storage.store import FORMAT_VERSION
from tabletop_ratings.ladders import RATINGS
from tests.hosting.helpers import tabletop
from tests.promises.test_format_1 import within
from tests.servers import Server, Table, running_redis
from tests.site import Site

STORED = Path(__file__).with_name("format-2")
OLD = json.loads((STORED / "store-of-format-1.json").read_text(encoding="utf-8"))
CLUB = json.loads((STORED / "club.json").read_text(encoding="utf-8"))


def fill(url):
    with Redis.from_url(url) as redis:
        redis.flushall()
        for key, commands in OLD["keys"].items():
            for command, *arguments in commands:
                redis.execute_command(command, key, *arguments)


def table_of(http, name):
    table = Table(http, OLD["tables"][name]["id"])
    table.tokens = dict(enumerate(OLD["tables"][name]["tokens"]))
    return table


def as_it_was(url, registry):
    site = Site(url, registry)
    site.now = OLD["time"]
    return site


def assert_whole(site):
    assert within(site.http.get("/api/tables").json(), OLD["lobby"]) == OLD["lobby"]
    assert (
        OLD["browser"] in site.http.get("/", headers={"Cookie": f"tabletop={OLD['cookie']}"}).text
    )
    running = table_of(site.http, "running")
    assert running.post(0, "actions", key="first-move", action="e2-e3", version=3).is_success
    assert running.play(1, "e7-e6")["to_act"] == [0]
    site.sweep()
    assert Table(site.http, OLD["rematch"]).seen()["status"] == "playing"
    assert site.service.queues.turns.job_ids == [f"turn-{OLD['tables']['bot']['id']}-1-4"]
    assert "0 faults" in tabletop("verify", "--redis-url", site.service.store.url).output


@pytest.mark.parametrize("cut_after", range(6))
def test_a_migration_that_is_cut_short_anywhere_is_finished_by_the_next(
    redis_url, registry, cut_after
):
    def cut_short(items, doing):
        yield from items[:cut_after]
        raise KeyboardInterrupt

    fill(redis_url)
    site = as_it_was(redis_url, registry)
    with pytest.raises(KeyboardInterrupt):
        migrate(site.service, cut_short)
    assert site.service.store.format() == 1
    migrate(site.service, lambda items, doing: items)
    assert site.service.store.format() == FORMAT_VERSION
    assert_whole(site)


def test_a_server_migrates_its_data_directory_by_itself(tmp_path):
    with running_redis(tmp_path / "data") as url:
        fill(url)
    with Server(tmp_path) as server:
        assert table_of(server.http, "bot").await_turn(0)["to_act"] == [0]
        assert OLD["tables"]["finished"]["id"] in server.http.get("/api/tables").text


def test_a_backup_taken_before_the_upgrade_changes_nothing_and_restores(
    redis_url, registry, tmp_path, monkeypatch
):
    fill(redis_url)
    assert tabletop("backup", tmp_path / "file", "--redis-url", redis_url).exit_code == 0
    site = as_it_was(redis_url, registry)
    assert site.service.store.format() == 1
    site.service.store.redis.flushall()
    monkeypatch.setattr("tabletop.storage.store.Store.now", lambda store: OLD["time"])
    assert tabletop("restore", tmp_path / "file", "--redis-url", redis_url).exit_code == 0
    assert_whole(as_it_was(redis_url, registry))


def test_a_backup_opens_with_its_lists_and_its_unfinished_work(redis_url, registry):
    site = as_it_was(redis_url, registry)
    site.service.store.redis.flushall()
    assert tabletop("restore", STORED / "backup.jsonl", "--redis-url", redis_url).exit_code == 0
    assert_whole(site)


def restore_club(site):
    url = site.service.store.url
    assert tabletop("restore", STORED / "club.jsonl", "--redis-url", url).exit_code == 0


def migrate_club(site):
    store = site.service.store
    for line in (STORED / "club-store.jsonl").read_text(encoding="utf-8").splitlines():
        store.redis.execute_command(*json.loads(line))
    assert store.format() == 2
    migrate(site.service, lambda items, doing: items)
    assert store.format() == FORMAT_VERSION


@pytest.mark.parametrize("open_club", [restore_club, migrate_club])
def test_a_club_opens_whole(redis_url, open_club):
    site = Site(redis_url, None, private=True)
    site.now = CLUB["time"]
    site.service.store.redis.flushall()
    open_club(site)
    (uncounted,) = (each for news in unfinished(site.service, RATINGS) for each in news)
    assert not any(
        change.action for change in site.service.tables.load(uncounted.message.log).changes
    )
    site.sweep()

    def get(who, path):
        return site.http.get(path, headers={"Authorization": f"Bearer {CLUB['tokens'][who]}"})

    assert get("removed", "/api/me").status_code == 401
    # The game that was counted stands. The one that was yet to be had no move, and so is not rated.
    assert get("bob", "/api/me").json()["ratings"]["focus-stacks"]["games"] == 1
    waiting = get("bob", "/api/me/tables").json()["tables"][:2]
    assert {table["id"] for table in waiting} == {CLUB["lake"], CLUB["challenge"]}
    standings = get("ann", f"/api/tournaments/{CLUB['tournament']}").json()["standings"]
    assert [(row["name"], row["points"]) for row in standings] == [("Bob", 1), ("Ann", 0)]
    assert site.service.kinds["person"].load(standings[0]["person"]).subscriptions
    # This server has no such plugin in its folder.
    lake = get("bob", f"/api/tables/{CLUB['lake']}").json()
    assert (lake["title"], len(lake["marks"])) == ("By the lake", 12)
    assert "Hidden" in lake["chat"][0]["text"]
    assert "Solid" in get("ann", f"/api/tables/{CLUB['analysis']}/history").text
    assert site.http.post(
        "/api/people", json={"name": "Di", "invitation": CLUB["invitation"]}
    ).is_success
    site.http.post("/welcome", data={"code": CLUB["recovery"], "confirmed": ""})
    assert "Invite somebody" in site.http.get("/people").text
    assert ">Cancel<" in site.http.get(f"/lab/{CLUB['experiment']}").text
    assert "0 faults" in tabletop("verify", "--redis-url", redis_url).output
