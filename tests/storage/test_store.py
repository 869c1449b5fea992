from concurrent.futures import ThreadPoolExecutor

import pytest
from redis.exceptions import OutOfMemoryError

from tabletop.storage import keys
from tabletop.storage.connection import StorageError
from tabletop.storage.indexes import UNLISTED, Listing, member_name
from tabletop.storage.store import Announcement, Entry, Store, new_entry
from tabletop.tables.refusals import Refused
from tests.servers import eventually
from tests.storage.helpers import contents


def listing(*indexes, due=None, member="1-t"):
    return Listing(member, frozenset(indexes), due)


def start(store, id="t", after=UNLISTED):
    entry = new_entry(1, b"first")
    assert store.append(id, b"", [entry], UNLISTED, after)
    return entry


def moves(store):
    return store.redis.hgetall(keys.moves(keys.partition_of("t")))


def test_a_record_comes_back_byte_for_byte(store):
    entries = [new_entry(1, b'{"a":[],"n":9007199254740993}'), new_entry(2, bytes(range(256)))]
    store.append("t", b"", entries, UNLISTED, UNLISTED)
    assert store.read("t") == entries
    assert store.read("t", entries[1].id) == entries[1:]
    assert store.head("t") == entries[1].id


def test_appends_that_go_together_each_get_their_own_answer(store):
    """The script is lost, one log has the wrong type, and one head is stale."""
    heads = {f"t{n}": start(store, f"t{n}").id for n in range(6)} | {"t1": b"1-1", "bad": b""}
    store.redis.set(keys.log("bad"), "text")
    for is_lost in (True, False):
        entries = {id: new_entry(2 if is_lost else 3, b"next") for id in heads}
        if is_lost:
            store.redis.script_flush()
        with ThreadPoolExecutor(len(heads)) as pool, store._appends._sending:
            sent = {
                id: pool.submit(store.append, id, head, [entries[id]], UNLISTED, UNLISTED)
                for id, head in heads.items()
            }
            eventually(lambda: len(store._appends._waiting) == 7)
        assert isinstance(sent.pop("bad").exception(), Refused)
        assert [id for id, answer in sent.items() if not answer.result()] == ["t1"]
        heads |= {id: entries[id].id for id in sent if id != "t1"}
        assert all(store.head(id) == heads[id] for id in sent if id != "t1")


def test_of_racing_appends_exactly_one_lands(store):
    head = start(store).id
    with ThreadPoolExecutor(8) as pool:
        for version in range(2, 22):
            rivals = [new_entry(version, b"%d" % n) for n in range(8)]
            racing = [pool.submit(store.append, "t", head, [e], UNLISTED, UNLISTED) for e in rivals]
            [winner] = [entry for entry, won in zip(rivals, racing, strict=True) if won.result()]
            assert store.read("t", head)[1:] == [winner]
            head = winner.id


def test_a_call_repeated_after_a_lost_answer_succeeds_and_writes_nothing(store):
    first, second = start(store), new_entry(2, b"second")
    call = ("t", first.id, [second], UNLISTED, listing("a", due=5), "person", ["news"])
    assert store.append(*call)
    store.append("t", second.id, [new_entry(3, b"third")], listing("a"), listing("b"))
    before = contents(store)
    assert store.append(*call)
    assert contents(store) == before
    assert moves(store) == {b"person": b"1"}
    assert store.redis.xlen(keys.outbox(keys.partition_of("t"))) == 1


def test_an_id_that_is_taken_cannot_be_created_again(store):
    first = start(store)
    assert not store.append("t", b"", [new_entry(1, b"other")], UNLISTED, listing("a"))
    assert contents(store) == ({"t": [first]}, {}, set())


@pytest.mark.parametrize(
    "key", [keys.due, keys.summaries, keys.outbox, lambda partition: keys.index(partition, "a")]
)
def test_a_key_of_the_wrong_type_stops_the_write_before_it_starts(store, key):
    first = start(store)
    store.redis.set(key(keys.partition_of("t")), "a string")
    with pytest.raises(Refused, match="wrong type"):
        store.append(
            "t", first.id, [new_entry(2, b"x")], UNLISTED, listing("a", "b"), "bot", ["news"]
        )
    assert (store.read("t"), store.page("b", None, 5), moves(store)) == ([first], [], {})


def test_a_spoilt_count_of_moves_stops_no_move(store):
    first = start(store)
    store.redis.set(keys.moves(keys.partition_of("t")), "a string")
    assert store.append("t", first.id, [new_entry(2, b"x")], UNLISTED, UNLISTED, "bot")


def test_a_log_of_the_wrong_type_is_damaged_and_not_an_outage(store):
    store.redis.set(keys.log("t"), "a string")
    for read in (store.read, store.head):
        with pytest.raises(Refused, match="wrong type"):
            read("t")


def test_a_full_redis_refuses_a_whole_append_but_lets_a_table_be_removed(store):
    first = start(store, after=listing("a", due=1))
    store.redis.config_set("maxmemory", 1)
    try:
        with pytest.raises(OutOfMemoryError):
            store.append("t", first.id, [new_entry(2, b"x")], listing("a"), UNLISTED)
        assert (store.read("t"), store.due(1)) == ([first], ["t"])
        assert store.remove("t", first.id, listing("a"))
    finally:
        store.redis.config_set("maxmemory", 0)
    assert contents(store) == ({}, {}, set())


def test_a_table_that_has_moved_on_is_neither_removed_nor_postponed(store):
    first = start(store)
    store.append("t", first.id, [new_entry(2, b"x")], UNLISTED, listing("a", due=10))
    store.postpone("t", first.id, 99)
    assert not store.remove("t", first.id, listing("a"))
    assert (store.due(10), store.page("a", None, 5)) == (["t"], ["1-t"])


def test_pages_cover_every_partition_once_newest_first(store):
    ids = [f"t{n}" for n in range(100)]
    assert {keys.partition_of(id) for id in ids} == set(keys.PARTITIONS)
    for time, id in enumerate(ids):
        start(store, id, listing("a", member=f"{time:013d}-{id}"))
    seen, cursor = [], None
    while page := store.page("a", cursor, 7):
        seen, cursor = seen + page, page[-1]
    assert list(map(member_name, seen)) == ids[::-1]
    assert store.tables() == sorted(ids)


def test_the_due_set_follows_commits_and_postponements(store):
    head = start(store, after=listing(due=100)).id
    assert (store.due(99), store.due(100)) == ([], ["t"])
    store.postpone("t", head, 200)
    assert (store.due(199), store.due(200)) == ([], ["t"])
    store.append("t", head, [new_entry(2, b"x")], UNLISTED, UNLISTED)
    assert store.due("+inf") == []


def test_a_commit_is_announced_with_the_head_before_it(store):
    first, notices = start(store), store.announcements()
    assert next(notices) is None
    entry = Entry(b"2-7", b"a record with spaces")
    store.append("t", first.id, [entry], UNLISTED, UNLISTED)
    assert next(notices) == Announcement("t", first.id, entry)


def test_every_server_of_a_store_has_the_same_secret(store):
    assert store.secret == Store(store.url).secret
    assert len(store.secret) == 32


def test_a_newer_format_is_refused_and_left_alone(store):
    store.redis.set(keys.FORMAT, 4)
    with pytest.raises(StorageError, match="format 4"):
        start(Store(store.url))
    assert store.redis.keys() == [keys.FORMAT.encode()]
