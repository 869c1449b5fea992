import gc
import tracemalloc

import pytest

from tabletop.service.logs import Logs, new_cache
from tabletop.storage import keys
from tests.servers import Table
from tests.site import Site, refusal
from tests.storage.helpers import Made
from tests.tables.games import Counting, LaterCounting, registry_with


def test_a_warm_table_reads_only_its_tail(site, monkeypatch):
    table = site.table()
    table.play(0, "e2-e3")
    read, sizes = site.service.store.read, []
    monkeypatch.setattr(
        site.service.store, "read", lambda *a: sizes.append(len(r := read(*a))) or r
    )
    table.play(1, "e7-e6")
    assert sizes == [1]


def test_a_cached_table_follows_a_log_that_lost_its_end(site, redis_url, registry):
    table, redis = site.table(), site.service.store.redis
    before = redis.dump(keys.log(table.id))
    table.play(0, "e2-e3")
    redis.restore(keys.log(table.id), 0, before, replace=True)
    elsewhere = Table(Site(redis_url, registry).http, table.id)
    elsewhere.tokens = table.tokens
    view = elsewhere.play(0, "a2-a3")["view"]
    assert table.seen()["view"] == view


@pytest.mark.parametrize(
    "damage",
    [
        lambda redis, key: redis.xadd(key, {"r": "not JSON"}, id="4-1"),
        lambda redis, key: redis.xadd(key, {"r": '{"time":1,"table":[["x",1,{}]]}'}, id="4-1"),
        lambda redis, key: redis.xadd(key, {"r": '{"time":1}'}, id="9-1"),
        lambda redis, key: redis.xadd(key, {"other": "field"}, id="4-1"),
    ],
)
def test_a_damaged_log_takes_out_its_own_table_only(site, damage):
    table, neighbour = site.table(public=True), site.table(public=True)
    damage(site.service.store.redis, keys.log(table.id))
    assert refusal(table.get()) == (500, "damaged-log")
    listed = [shown["id"] for shown in site.http.get("/api/tables").json()["tables"]]
    assert (table.id in listed, neighbour.id in listed) == (False, True)
    assert neighbour.play(0, "e2-e3")["to_act"] == [1]


@pytest.mark.parametrize("installed", [(), (Counting,)])
def test_a_table_whose_plugin_is_missing_or_older_says_so_and_is_kept(redis_url, installed):
    site = Site(redis_url, registry_with(LaterCounting))
    table = site.table(ruleset="counting")
    answer = Table(Site(redis_url, registry_with(*installed)).http, table.id).get()
    assert refusal(answer) == (500, "plugin-missing")
    assert "counting" in answer.json()["detail"]
    assert table.play(0, "1")["view"]["total"] == 2


def test_a_slow_read_does_not_put_the_cache_back(site, monkeypatch):
    table, store = site.table(), site.service.store
    logs, read = Logs(store, site.service.table_kind, new_cache(), print), store.read

    def overtaken(*arguments):
        monkeypatch.undo()
        entries = read(*arguments)
        table.play(0, "e2-e3")
        logs.load(table.id)
        return entries

    monkeypatch.setattr(store, "read", overtaken)
    logs.load(table.id)
    assert logs.recent(table.id).table.version == 4


def test_a_log_that_was_handed_out_stays_as_it_was(site):
    table = site.table()
    table.play(0, "e2-e3")
    held = site.log(table)
    table.do(0, "undo")
    table.do(1, "offer", accept=True)
    assert (held.table.version, len(held.tables), len(held.changes)) == (4, 5, 5)
    assert (held.tables[-1], held.undone) == (held.table, frozenset())
    assert site.log(table).undone == {4}


@pytest.mark.parametrize(
    ("ruleset", "options", "moves"),
    [
        ("focus-stacks", {}, 1),
        ("focus-classic", {}, 60),
        ("focus-icehouse", {"deck": "500 Forest\n400 Island\n99 Counterspell"}, 30),
    ],
)
def test_the_cache_counts_about_the_memory_that_a_table_holds(site, ruleset, options, moves):
    made, cache = Made(site.service, ruleset, options=options).play(moves), new_cache()
    logs = Logs(site.service.store, site.service.table_kind, cache, print)
    tracemalloc.start()
    logs.load(made.id)
    gc.collect()
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held / 2 < cache.currsize < held * 2


def test_the_cache_drops_the_oldest_tables_to_stay_within_its_bytes(site):
    ids, cache = [Made(site.service).play(5).id for _ in range(20)], new_cache(100_000)
    logs = Logs(site.service.store, site.service.table_kind, cache, print)
    assert [logs.load(id).table.version for id in ids] == [8] * 20
    assert (ids[0] in cache, ids[-1] in cache, cache.currsize <= 100_000) == (False, True, True)
    assert Logs(site.service.store, site.service.table_kind, new_cache(10), print).load(ids[0])
