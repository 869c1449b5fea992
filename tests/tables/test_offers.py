import pytest

from tabletop.service.tables.commands import execute
from tabletop.tables.commits import Change
from tabletop.tables.events import Answered, Offered
from tests.servers import Table
from tests.site import Site, refusal
from tests.tables.games import Counting, registry_with


def choose_focus_cards(site, table):
    """Get past the choice that everyone makes at once, and say who starts."""
    for seat in table.seen()["to_act"]:
        site.move(table, seat)
    return table.seen()["to_act"][0]


def test_undo_against_a_bot_goes_back_turn_by_turn_to_the_start(site):
    table = site.table(["human", "bot:random"])
    views = []
    for turn in (["a2-a3"], ["e1-e2", "e2-e3"]):
        views.append(table.seen()["view"])
        table.play(0, *turn)
        while table.seen()["to_act"] == [1]:
            site.move(table, 1)
    for view in reversed(views):
        undone = table.do(0, "undo")
        assert (undone["view"], undone["offer"], undone["to_act"]) == (view, None, [0])
    assert refusal(table.post(0, "undo", version=undone["version"])) == (409, "not-now")
    assert all(entry["undone"] for entry in table.history() if entry["turn"])


def test_a_step_of_ones_own_unfinished_turn_is_undone_at_once(site):
    table = site.table()
    view = table.play(0, "d1-e1")["view"]
    table.play(0, "e1-e2")
    undone = table.do(0, "undo")
    assert (undone["view"], undone["offer"]) == (view, None)


def test_undoing_ones_own_steps_wins_no_time_and_cannot_go_on_for_ever(site):
    table = site.table(clock={"seconds": 60, "starts": "seated"})
    for _ in range(20):
        site.wait(1)
        table.play(0, "e1-e2")
        undone = table.do(0, "undo")
    assert (undone["clocks"], undone["offer"]) == ([40, 60], None)
    table.play(0, "e1-e2")
    assert table.do(0, "undo")["offer"]["waiting"] == [1]


def test_a_cancelled_table_is_no_draw_and_has_no_rematch(site):
    table = site.imported(site.table().get(None, "export").content, sit=False)
    table.sit(0)
    assert table.do("host", "cancel")["outcome"]["text"] == ""
    assert refusal(table.post(0, "rematch")) == refusal(table.post(0, "review")) == (409, "not-now")


def test_undo_between_people_is_an_offer_that_names_the_moves(site):
    table = site.table()
    start = table.seen()["view"]
    table.play(0, "e2-e3")
    table.play(1, "e7-e6")
    offer = table.do(0, "undo")["offer"]
    assert (offer["kind"], offer["waiting"], offer["revealed"]) == ("undo", [1], False)
    assert offer["undoes"] == ["Red moves e2 to e3.", "Black moves e7 to e6."]
    own_answer = table.post(0, "offer", accept=True, version=table.seen()["version"])
    assert refusal(own_answer) == (409, "not-now")
    agreed = table.do(1, "offer", accept=True)
    assert (agreed["view"], agreed["offer"]) == (start, None)


def test_an_offer_ends_when_it_is_declined_or_play_moves_on(site):
    table = site.table()
    view = table.play(0, "e2-e3")["view"]
    first = table.do(0, "undo")["version"]
    declined = table.do(1, "offer", accept=False)
    assert (declined["view"], declined["offer"]) == (view, None)
    table.do(0, "draw")
    assert refusal(table.post(1, "offer", accept=True, version=first)) == (409, "stale")
    assert table.play(1, "e7-e6")["offer"] is None


def test_an_offer_of_a_draw_stands_through_its_makers_moves(site):
    table = site.table()
    offered = table.do(0, "draw")["version"]
    table.play(0, "e1-e2")
    assert table.do(0, "undo")["offer"]["kind"] == "draw"
    moved = table.play(0, "e2-e3")
    assert (moved["to_act"], moved["offer"]["waiting"], moved["lapsed"]) == ([1], [1], None)
    assert table.post(1, "offer", accept=True, version=offered).json()["status"] == "finished"
    assert site.imported(table.get(None, "export").content).seen()["outcome"]["winners"] == []


def test_a_standing_pass_goes_on_under_an_offer_of_a_draw_and_does_not_end_it(site):
    table = site.table(ruleset="focus-icehouse")
    choose_focus_cards(site, table)
    while not (spells := [x for x in site.log(table).table.to_act for x in casts(table, x)]):
        site.move(table, table.seen()["to_act"][0])
    caster, spell = spells[0]
    table.post(1 - caster, "auto", action="pass")
    table.do(caster, "draw")
    assert table.play(caster, spell)["view"]["spell"]
    site.wait(4)
    site.sweep()
    assert (table.seen()["view"]["spell"], table.seen()["offer"]["kind"]) == (None, "draw")


def casts(table, seat):
    actions = (each["action"] for each in table.seen(seat)["legal"])
    return [(seat, each) for each in actions if each.startswith("play") and "land" not in each]


@pytest.mark.parametrize("kind", ["draw", "undo"])
def test_a_declined_offer_is_not_made_again_in_that_turn(site, kind):
    table = site.table()
    table.play(0, "e2-e3")
    table.do(0, kind)
    version = table.do(1, "offer", accept=False)["version"]
    assert kind not in table.seen(0)["can"]
    assert refusal(table.post(0, kind, version=version)) == (409, "not-now")
    assert "draw" in table.seen(1)["can"]
    table.play(1, "e7-e6")
    assert table.do(0, kind)["offer"]["kind"] == kind


def test_offers_of_earlier_releases_lapse_at_any_move_and_may_have_been_repeated(site):
    table = site.table()
    offer, refuse = Change((Offered(0, "draw", None),), 0), Change((Answered(1, False),), 1)
    execute(site.service, table.id, lambda log, now: [offer, refuse, offer])
    moved = table.play(0, "e2-e3")
    assert (moved["offer"], moved["lapsed"]) == (None, "draw")
    table.do(1, "draw")
    export = table.get(None, "export").content
    assert export.count(b'["offered",1,') == 2
    copy = site.imported(export, sit=False)
    assert copy.seen()["view"] == moved["view"]


def test_an_undo_is_counted_in_turns(site):
    table = site.table()
    table.play(0, "e1-e2", "end")
    table.play(1, "e8-e7", "end")
    assert table.do(0, "undo")["offer"]["text"] == "Seat 0 proposes a takeback of 2 turns."
    table.do(1, "offer", accept=True)
    assert table.history()[-1]["text"].endswith("2 turns were taken back.")


def test_every_other_person_must_agree_and_is_told_of_what_was_seen(site):
    table = site.table(["human", "human", "human", "bot:random"], "focus-icehouse")
    choose_focus_cards(site, table)
    offer = table.do(0, "undo")["offer"]
    assert (offer["waiting"], offer["revealed"]) == ([1, 2], True)
    assert "Hidden cards" in offer["text"]
    assert table.do(1, "offer", accept=True)["offer"]["waiting"] == [2]
    assert table.do(2, "offer", accept=True)["to_act"] == [0, 1, 2, 3]


def test_undo_passes_over_answers_to_reach_the_askers_own_turn(site):
    table = site.table(["human", "bot:random"], "focus-icehouse")
    choose_focus_cards(site, table)
    own_turn = None
    for choice in range(500):
        now = site.log(table).table
        if now.to_act == now.moment.owners == (0,):
            own_turn = table.seen(0)["view"]
        site.move(table, now.to_act[0], choice)
        if own_turn and now.to_act == (0,) != now.moment.owners:
            break
    assert table.do(0, "undo")["view"] == own_turn


def test_takebacks_can_be_forbidden_and_a_finished_game_is_not_undone(site):
    strict, over = site.table(takebacks=False), site.table()
    for table in (strict, over):
        table.play(0, "e1-e2")
    over.do(1, "resign")
    for table in (strict, over):
        shown = table.seen(0)
        assert "undo" not in shown["can"]
        assert refusal(table.post(0, "undo", version=shown["version"])) == (409, "not-now")


@pytest.mark.parametrize("route", ["undo", "draw"])
def test_an_offer_made_before_the_last_move_is_stale(site, route):
    table = site.table()
    version = table.play(0, "e2-e3")["version"]
    table.play(1, "e7-e6")
    assert refusal(table.post(0, route, version=version)) == (409, "stale")


def test_a_draw_needs_both_people_but_bots_go_along(site):
    table = site.table()
    assert table.do(0, "draw")["status"] == "playing"
    assert table.do(1, "draw")["outcome"]["winners"] == []
    assert site.table(["human", "bot:strong"]).do(0, "draw")["status"] == "finished"


def test_a_rematch_rotates_the_seats_and_keeps_tokens_and_settings(redis_url):
    site = Site(redis_url, registry_with(Counting))
    table = site.table(
        ["human", "human", "bot:easy"], "counting", clock={"seconds": 60, "starts": "seated"}
    )
    assert refusal(table.post(0, "rematch")) == (409, "not-now")
    table.play(0, "100")
    assert table.do(0, "rematch")["rematch"] is None
    rematch = Table(site.http, table.do(1, "rematch")["rematch"])
    rematch.tokens = table.tokens
    shown = rematch.seen(0)
    assert [player["name"] for player in shown["players"]] == ["Easy bot", "Seat 0", "Seat 1"]
    assert (shown["seat"], shown["status"], shown["clocks"]) == (1, "playing", [60] * 3)
    assert refusal(table.post(0, "rematch")) == (409, "not-now")


def test_an_offer_can_be_withdrawn_by_its_maker_only_and_not_for_ever(site, monkeypatch):
    monkeypatch.setattr("tabletop.tables.seating.MAX_MINOR_COMMANDS", 1)
    table = site.table()
    table.do(0, "draw")
    assert refusal(table.post(1, "withdraw")) == (409, "not-now")
    assert table.do(0, "withdraw")["offer"] is None
    assert table.history()[-1]["text"] == "Seat 0 withdrew the offer."
    table.do(0, "draw")
    assert refusal(table.post(0, "withdraw")) == (409, "not-now")


def test_an_offer_that_a_move_ends_is_shown_as_lapsed_for_a_turn(site):
    table = site.table()
    table.do(1, "draw")
    assert table.play(0, "e2-e3")["lapsed"] == table.play(1, "e8-e7")["lapsed"] == "draw"
    assert table.play(1, "end")["lapsed"] is None
