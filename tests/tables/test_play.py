from concurrent.futures import ThreadPoolExecutor

import pytest

from tabletop.tables import referee
from tabletop.tables.refusals import Refused
from tests.servers import Table
from tests.site import Site, refusal
from tests.tables.games import Counting, registry_with


def test_a_move_changes_the_board_and_passes_the_turn(site):
    table = site.table()
    before = table.seen(0)
    assert {"action": "e2-e3", "label": "e2 to e3", "picks": ["e2", "e3"]} in before["legal"]
    after = table.play(0, "e2-e3")
    assert (after["version"], after["to_act"], after["legal"]) == (before["version"] + 1, [1], [])
    assert after["view"]["board"]["e3"] == [0]
    assert table.seen()["legal"] == [] != table.seen(1)["legal"]


@pytest.mark.parametrize(
    ("seat", "action", "lag", "expected"),
    [
        (1, "e7-e4", 0, (422, "illegal-action")),
        (0, "d2-d3", 0, (409, "out-of-turn")),
        (1, "e7-e6", 1, (409, "stale")),
        (1, "e7-e6", -1, (409, "stale")),
        (1, 7, 0, (422, "bad-field")),
        (None, "e7-e6", 0, (403, "not-yours")),
        ("host", "e7-e6", 0, (403, "not-yours")),
        ("stranger", "e7-e6", 0, (401, "unknown-token")),
    ],
)
def test_a_refused_move_changes_nothing(site, seat, action, lag, expected):
    table = site.table()
    table.tokens["stranger"] = site.table().tokens[1]
    version = table.play(0, "e2-e3")["version"]
    stored = site.stored(table)
    assert refusal(table.post(seat, "actions", action=action, version=version - lag)) == expected
    assert site.stored(table) == stored


def test_nobody_moves_before_the_seats_are_filled_or_after_the_end(site):
    table = site.table(sit=False)
    table.sit(0)
    assert refusal(table.post(0, "actions", action="e2-e3", version=2)) == (409, "not-now")
    table.sit(1)
    version = table.do(1, "resign")["version"]
    assert refusal(table.post(0, "actions", action="e2-e3", version=version)) == (409, "not-now")


def test_chat_does_not_make_a_move_stale(site):
    table = site.table()
    version = table.seen()["version"]
    table.do(1, "chat", text="good luck")
    assert table.post(0, "actions", action="e2-e3", version=version).status_code == 200


def test_answers_to_one_question_do_not_make_each_other_stale(site):
    table = site.table(["human"] * 3, "focus-icehouse")
    seen = [table.seen(seat) for seat in range(3)]
    for seat, shown in enumerate(seen):
        choice = shown["legal"][0]["action"]
        answer = table.post(seat, "actions", action=choice, version=shown["version"])
        assert answer.status_code == 200
    (first,) = answer.json()["to_act"]
    move = table.seen(first)["legal"][0]["action"]
    late = table.post(first, "actions", action=move, version=seen[0]["version"])
    assert refusal(late) == (409, "stale")


def test_a_bots_search_of_an_undone_position_never_lands(site):
    table = site.table(["human", "bot:random"])
    asked = table.play(0, "e2-e3")["version"]
    table.do(0, "undo")
    table.play(0, "e2-e3")
    with pytest.raises(Refused) as refused:
        site.move(table, 1, version=asked)
    assert refused.value.code == "stale"


def test_of_moves_racing_for_one_turn_exactly_one_lands(server):
    table = server.table()
    version = table.seen()["version"]
    moves = [f"{file}2-{file}3" for file in "abcdefgh"]
    with ThreadPoolExecutor(len(moves)) as pool:
        answers = list(
            pool.map(lambda m: table.post(0, "actions", action=m, version=version), moves)
        )
    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 7
    assert table.seen()["version"] == version + 1


def test_a_server_that_is_behind_decides_again_on_the_new_state(site, redis_url, registry):
    table = site.table()
    elsewhere = Table(Site(redis_url, registry).http, table.id)
    elsewhere.tokens = table.tokens
    version = elsewhere.seen()["version"]
    table.play(0, "e2-e3")
    lost = elsewhere.post(0, "actions", action="d2-d3", version=version)
    assert refusal(lost) == (409, "stale")
    table.play(1, "e7-e6")
    assert elsewhere.post(0, "actions", action="d2-d3", version=version + 2).status_code == 200


@pytest.mark.parametrize("action", ["crash", "unstorable", "13"])
def test_a_failing_plugin_is_named_and_appends_nothing(redis_url, action):
    site = Site(redis_url, registry_with(Counting))
    table = site.table(ruleset="counting")
    stored = site.stored(table)
    answer = table.post(0, "actions", action=action, version=len(stored))
    assert refusal(answer) == (500, "plugin-failed")
    assert "counting" in answer.text
    assert "ace of spades" not in answer.text
    assert site.stored(table) == stored
    assert table.play(0, "1")["view"]["total"] == 1


@pytest.mark.parametrize(
    ("route", "body"), [("actions", {"action": "0"}), ("chat", {"text": "hi"}), ("resign", {})]
)
def test_the_length_limit_ends_a_game_as_a_draw_that_can_be_carried(
    redis_url, monkeypatch, route, body
):
    monkeypatch.setattr(referee, "MAX_GAME_COMMITS", 7)
    site = Site(redis_url, registry_with(Counting))
    table = site.table(["human"] * 3, "counting")
    assert [table.play(seat, "0")["status"] for seat in (0, 1)] == ["playing"] * 2
    late = site.imported(table.get(None, "export").content)
    for ended in (table, late):
        outcome = ended.do(2, route, **body)["outcome"]
        assert outcome["winners"] == []
        assert outcome["reason"] == "The table reached its limit of 7 entries."
        assert site.imported(ended.get(None, "export").content).seen()["outcome"] == outcome
