import pytest

from tabletop.rules.converter import from_plain
from tabletop.storage import heartbeat, keys
from tabletop.tables.clocks import Clock
from tests.site import Site, refusal
from tests.tables.games import Counting, registry_with


def test_the_increment_comes_once_a_turn_and_not_once_a_step(site):
    table = site.table(clock={"seconds": 60, "increment": 5, "starts": "seated"})
    site.wait(10)
    assert table.play(0, "e1-e2")["clocks"] == [50, 60]
    site.wait(1)
    assert table.play(0, "e2-e3")["clocks"] == [54, 60]
    site.wait(2.5)
    assert table.seen()["clocks"] == [54, 57.5]


def test_a_time_for_each_move_starts_afresh(site):
    table = site.table(clock={"per_move_seconds": 100, "starts": "seated"})
    site.wait(99)
    assert table.play(0, "e2-e3")["clocks"] == [100, 100]


def test_every_seat_that_is_to_act_is_charged_and_the_earliest_falls_first(site):
    table = site.table(["human"] * 3, "focus-icehouse", clock={"seconds": 60, "starts": "seated"})
    site.wait(10)
    site.move(table, 1)
    site.wait(10)
    assert table.seen()["clocks"] == [40, 50, 40]
    site.wait(45)
    site.sweep()
    assert [player["left"] for player in table.seen()["players"]] == ["time", None, "time"]


def test_time_runs_out_exactly_once_with_nobody_connected(site):
    table = site.table(clock={"seconds": 60, "starts": "seated"})
    site.wait(59.999)
    site.sweep()
    assert table.seen()["status"] == "playing"
    site.wait(0.001)
    site.sweep()
    site.sweep()
    shown = table.seen()
    assert (shown["version"], shown["clocks"]) == (4, [0, 60])
    assert (shown["outcome"]["winners"], shown["outcome"]["reason"]) == (
        [1],
        "Red ran out of time.",
    )
    assert table.id not in site.service.store.due("+inf")


def test_a_move_after_the_deadline_does_not_beat_the_sweeper(site):
    table = site.table(clock={"seconds": 60, "starts": "seated"})
    site.wait(61)
    assert refusal(table.post(0, "actions", action="e2-e3", version=3)) == (409, "not-now")
    assert table.seen()["outcome"]["winners"] == [1]


def test_a_bot_that_waits_in_the_queue_does_not_lose_on_time(site):
    table = site.table(["bot:random", "human"], clock={"seconds": 5, "starts": "seated"})
    site.wait(10)
    site.sweep()
    assert table.seen()["status"] == "playing"


def test_undo_puts_the_clocks_back(site):
    table = site.table(
        ["human", "bot:random"], clock={"seconds": 60, "increment": 5, "starts": "seated"}
    )
    site.wait(20)
    table.play(0, "e2-e3")
    site.wait(3)
    assert table.do(0, "undo")["clocks"] == [60, 60]


@pytest.mark.parametrize("first", ["human", "bot:easy"])
@pytest.mark.parametrize("sweeper_is_back", [True, False])
def test_time_while_the_server_was_down_is_not_charged(redis_url, sweeper_is_back, first):
    site = Site(redis_url, registry_with(Counting))
    table = site.table([first, "human"], "counting", clock={"seconds": 60, "starts": "seated"})
    redis = site.service.store.redis
    down = site.now + 10_000
    site.wait(1010)
    if sweeper_is_back:
        redis.zadd(keys.OUTAGES, {down: site.now})
    redis.set(keys.HEARTBEAT, site.now if sweeper_is_back else down)
    try:
        assert site.move(table, 0).table.clocks == (50_000, 60_000)
    finally:
        redis.delete(keys.HEARTBEAT, keys.OUTAGES)
    assert "1000 s was not charged" in table.history()[-2]["text"]
    assert site.imported(table.get(None, "export").content).seen()["clocks"] == [50, 60]


@pytest.mark.parametrize(
    "clock",
    [
        {},
        {"seconds": 0},
        {"seconds": 60, "starts": "never"},
        {"seconds": "60"},
        {"seconds": 60, "increment": -1},
        {"seconds": 60, "per_move_seconds": 60},
        {"per_move_seconds": 14 * 86_400 + 1},
        {"per_move_seconds": 60, "increment": 1},
    ],
)
def test_a_bad_clock_is_refused(site, clock):
    settings = {"ruleset": "focus-stacks", "seats": ["human"] * 2, "clock": clock}
    answer = site.http.post("/api/tables", json=settings)
    assert (refusal(answer), answer.json()["field"]) == ((422, "bad-field"), "clock")


FIRST_MOVE = {"seconds": 60, "increment": 0, "starts": "first-move"}


def test_a_clock_can_wait_for_each_seats_first_move(site):
    table = site.table(clock=FIRST_MOVE)
    for seat, action in enumerate(["e2-e3", "e7-e6"]):
        site.wait(3600)
        site.sweep()
        assert (table.seen()["running"], table.seen(0)["cancellable"]) == ([], True)
        assert table.play(seat, action)["clocks"] == [60, 60]
    site.wait(10)
    shown = table.seen(1)
    assert (shown["clocks"], shown["running"], shown["clock"]) == ([50, 60], [0], FIRST_MOVE)
    assert refusal(table.post(1, "cancel")) == (403, "not-yours")
    site.wait(50)
    site.sweep()
    assert table.seen()["outcome"]["winners"] == [1]


@pytest.mark.parametrize("is_called_off", [False, True])
def test_a_table_that_never_gets_going_has_no_result(site, is_called_off):
    table = site.table(clock=FIRST_MOVE)
    table.play(0, "e2-e3")
    assert refusal(table.post(None, "cancel")) == (403, "not-yours")
    if is_called_off:
        table.do(0, "cancel")
    site.wait(86_400)
    site.sweep()
    for each in (table, site.imported(table.get(None, "export").content)):
        outcome = each.seen()["outcome"]
        assert (outcome["winners"], outcome["text"], "no result" in outcome["reason"]) == (
            [],
            "",
            True,
        )


def test_time_in_which_no_web_process_ran_is_an_outage_though_a_sweeper_did(site):
    store = site.service.store
    froze = store.now() - 60_000
    store.redis.mset({keys.HEARTBEAT: store.now(), keys.WEB_HEARTBEAT: froze})
    try:
        assert not heartbeat.beat(store)
        assert heartbeat.web_was_up_at(store) == froze + heartbeat.WEB_BEAT
        assert heartbeat.outages(store, 0, store.now()) == [(froze, store.now())]
        site.wait(60)
        heartbeat.beat_for_web(store)
        assert heartbeat.beat(store)
        assert heartbeat.outages(store, 0, heartbeat.last_beat(store))[0][0] == froze
    finally:
        store.redis.delete(keys.HEARTBEAT, keys.WEB_HEARTBEAT, keys.OUTAGES)


def test_a_clock_waits_for_the_first_move_unless_it_is_told_not_to(site):
    usual, eager = (site.table(clock={"seconds": 60, **x}) for x in ({}, {"starts": "seated"}))
    site.wait(30)
    assert [each.seen()["clocks"][0] for each in (usual, eager)] == [60, 30]
    assert [each.seen()["clock"]["starts"] for each in (usual, eager)] == ["first-move", "seated"]
    assert from_plain({"seconds": 60}, Clock).starts == "seated"
