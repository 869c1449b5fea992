from tabletop.storage import heartbeat, keys


def last_beat_was(store, ago):
    then = store.now() - ago
    store.redis.set(keys.HEARTBEAT, then)
    return then


def test_the_first_beat_ends_no_outage(store):
    assert not heartbeat.beat(store)
    assert heartbeat.outages(store, 0, heartbeat.last_beat(store) + heartbeat.GAP) == []


def test_a_gap_is_an_outage_while_it_lasts_and_once_afterwards(store):
    then = last_beat_was(store, 60_000)
    assert heartbeat.outages(store, 0, then + 60_000) == [(then, then + 60_000)]
    assert heartbeat.beat(store)
    end = heartbeat.last_beat(store)
    assert heartbeat.outages(store, 0, end) == [(then, end)]
    assert heartbeat.outages(store, end + 1, end + 1) == []


def test_outages_older_than_any_clock_are_forgotten(store):
    heartbeat.replace_outages(store, [(1, 2)])
    then = last_beat_was(store, 60_000)
    heartbeat.beat(store)
    assert [start for start, _ in heartbeat.outages(store, 0, then)] == [then]
