"""Pairings and rulings, and tables that make themselves."""

from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabletop.service.upkeep.backups import back_up
from tabletop.tables.clocks import Clock
from tabletop_tournaments import commands, games
from tests.club.members import FORMATS, Cup, played_out
from tests.hosting.helpers import tabletop
from tests.site import refusal

pytestmark = pytest.mark.slow


@given(st.integers(2, 9), st.data())
def test_in_a_round_robin_all_meet_once_and_seats_alternate(size, data):
    for now in played_out("round-robin", size, data, Clock(60)):
        at_once = [player for game in now.open_games.values() for player in game.players]
        assert len(at_once) == len(set(at_once))
    assert sorted(tuple(sorted(g.players)) for g in now.games) == list(combinations(now.players, 2))
    for player in now.players:
        seats = "".join(str(g.players.index(player)) for g in now.games if player in g.players)
        assert abs(seats.count("0") - seats.count("1")) <= 1
        assert "000" not in seats
        assert "111" not in seats
    assert {now.points()[winner] for winner in now.winners} == {max(now.points().values())}


@given(st.integers(2, 12), st.data())
def test_a_knockout_has_one_winner_who_never_lost(size, data):
    *_, end = played_out("knockout", size, data)
    losers = [game.players[game.points.index(0)] for game in end.games if 0 in game.points]
    ties = Counter(frozenset(game.players) for game in end.games)
    assert (len(ties), len(losers)) == (size - 1, len(set(losers)))
    assert max(ties.values()) <= 3
    assert end.winners == (next(iter(commands.places(end, FORMATS["knockout"]))),)
    assert end.winners[0] not in losers
    byes = set(end.players) - {p for game in end.games if game.round == 1 for p in game.players}
    assert byes == set(end.players[: len(byes)])


@given(st.sampled_from(["round-robin", "knockout"]), st.integers(2, 6), st.data())
def test_any_withdrawals_still_end_it_and_win_nothing(format, size, data):
    *_, end = played_out(format, size, data, Clock(60), withdrawals=True)
    assert not end.open_games
    assert not end.withdrawn.intersection(end.winners)


def test_rounds_follow_each_other_with_the_tournaments_settings(site):
    cup = Cup(site, 3, house_rules=["reserves"], clock={"seconds": 600}, rated=True)
    cup.start()
    for round in (1, 2, 3):
        *earlier, id = cup.seen()["tables"]
        table = cup.table(id)
        assert (len(earlier), table["title"], table["status"]) == (
            round - 1,
            f"Cup, round {round}",
            "playing",
        )
        assert (table["house_rules"][0]["id"], table["clock"]["seconds"]) == ("reserves", 600)
        for seat, action in enumerate(["e2-e3", "e7-e6"]):
            move = {"action": action, "version": cup.table(id)["version"]}
            cup.seated(id)[seat].post(f"tables/{id}/actions", **move).raise_for_status()
        max(cup.seated(id), key=cup.players.index).post(f"tables/{id}/resign")
    assert (cup.points(), cup.seen()["status"]) == ([2, 1, 0], "finished")
    assert cup.players[0].rating()["games"] == 2
    assert "P0 wins" in cup.organiser.page(f"/{cup.path}").text


def test_a_start_that_dies_before_its_tables_is_finished_by_the_reaction(site, monkeypatch):
    cup = Cup(site, 4)
    monkeypatch.setattr(site.service.reactions, "_try", lambda *_: None)
    monkeypatch.setattr(games, "_TABLES_AT_A_TIME", 4)
    before = set(site.service.store.tables())
    assert cup.start()["tables"] == []
    news = [each.message for n in range(16) for each in site.service.outbox.after(n, b"0-0")]
    tables = cup.seen()["tables"]
    for each in news:
        site.service.outbox.post(each)
    assert cup.seen()["tables"] == tables
    assert (len(tables), set(site.service.store.tables()) - before) == (6, set(tables))


def test_a_drawn_tie_is_played_again_and_then_goes_to_the_first_seed(site):
    cup = Cup(site, 2, "knockout")
    cup.start()
    seatings = []
    for _ in range(3):
        id = cup.seen()["tables"][-1]
        seatings.append([cup.players.index(each) for each in cup.seated(id)])
        for player in cup.players:
            player.post(f"tables/{id}/draw", version=cup.table(id)["version"])
    assert seatings == [[0, 1], [1, 0], [0, 1]]
    assert cup.seen()["winners"] == [cup.players[0].id]


@pytest.mark.parametrize("starts", ["seated", "first-move"])
def test_a_no_show_loses_and_cannot_call_the_game_off(site, starts):
    cup = Cup(site, 2, clock={"seconds": 60, "starts": starts})
    (id,) = cup.start()["tables"]
    assert cup.players[0].post(f"tables/{id}/cancel").is_error
    site.wait(86_400)
    assert cup.points() == [0, 1]


def test_whoever_withdraws_or_is_deleted_loses_what_is_left(site):
    cup = Cup(site, 4, clock={"seconds": 600})
    cup.start()
    cup.players[0].post(f"{cup.path}/withdraw")
    assert refusal(cup.players[2].post(f"{cup.path}/withdraw", person=cup.players[3].id))[0] == 403
    cup.players[1].form("/me", do="delete")
    while (shown := cup.seen())["status"] == "playing":
        assert {*cup.seated(shown["tables"][-1])} == {*cup.players[2:]}
        cup.players[3].post(f"tables/{shown['tables'][-1]}/resign")
    assert (cup.points(), len(shown["tables"])) == ([0, 0, 3, 2], 3)


def test_an_organiser_cannot_take_a_players_rating(site):
    cup = Cup(site, 2, rated=True)
    (id,) = cup.start()["tables"]
    cup.organiser.post(f"{cup.path}/withdraw", person=cup.players[0].id)
    assert (cup.points(), cup.players[0].rating()) == ([0, 1], None)
    site.imported(cup.organiser.get(f"tables/{id}/export").content)


@pytest.mark.parametrize("cut", [0, 1, 2, 4, 5, 6])
def test_a_backup_taken_as_a_round_ends_restores_to_one_that_goes_on(site, tmp_path, cut):
    def play_round(cup):
        id = cup.seen()["tables"][-1]
        for player in cup.players:
            player.post(f"tables/{id}/resign")
        return cup.seen()["status"]

    def meanwhile(names, doing):
        yield from names[:cut]
        play_round(cup), play_round(cup)
        yield from names[cut:]

    site.service.store.redis.flushall()
    cup = Cup(site, 3, clock={"seconds": 600})
    cup.start()
    back_up(site.service, tmp_path / "file", meanwhile)
    site.service.store.redis.flushall()
    site.service.cache.clear()
    tabletop("restore", tmp_path / "file", "--redis-url", site.service.store.url)
    for _ in range(3):
        for id in cup.seen()["tables"]:
            cup.seated(id)[0].post(f"tables/{id}/resign")
    assert (cup.seen()["status"], sum(cup.points())) == ("finished", 3)


def test_a_deleted_table_counts_as_a_draw_and_is_not_made_again(site, admin):
    cup = Cup(site, 3)
    first, *_ = cup.start()["tables"]
    admin.form(f"/tables/{first}/moderate", do="delete")
    assert sorted(cup.points()) == [0, 0.5, 0.5]
    assert not site.service.tables.exists(first)
    assert "0 faults" in tabletop("verify", "--redis-url", site.service.store.url).output


def test_what_cannot_be_is_refused(site, ann, monkeypatch):
    monkeypatch.setattr(commands, "MAX_PLAYERS", 2)
    asked = {"name": "Cup", "format": "knockout", "settings": {"ruleset": "focus-stacks"}}
    seated = {"ruleset": "focus-stacks", "seats": ["human", "human"]}
    for wrong in (
        {"name": " "},
        {"format": "swiss"},
        {"settings": seated},
        {"settings": {"ruleset": "x"}},
    ):
        assert refusal(ann.post("tournaments", **asked | wrong)) == (422, "bad-field")
    cup = Cup(site, 1)
    assert refusal(cup.organiser.post(f"{cup.path}/start")) == (409, "not-now")
    assert refusal(cup.organiser.post(f"{cup.path}/join", bot="genius")) == (422, "bad-field")
    assert refusal(ann.post(f"{cup.path}/join", bot="easy")) == (403, "not-yours")
    cup.organiser.post(f"{cup.path}/join", bot="easy")
    assert "at most 2 players" in ann.post(f"{cup.path}/join").json()["detail"]
    cup.start()
    assert "started already" in ann.post(f"{cup.path}/join").json()["detail"]


def test_no_table_is_listed_before_it_is_made(site, monkeypatch):
    cup = Cup(site, 2)
    with monkeypatch.context() as patch:
        patch.setattr("tabletop_tournaments.games._make_table", lambda *_: 1 / 0)
        assert cup.start()["tables"] == []
    assert cup.table(cup.seen()["tables"][0])["status"] == "playing"
