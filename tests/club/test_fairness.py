"""Which games are rated, and what nobody can win by other means than play."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabletop.service.callers import Caller
from tabletop_tournaments import commands, games, running
from tabletop_tournaments import events as e
from tests.club.members import FORMATS, Cup, Member, end, game, played_out, under_way
from tests.hosting.helpers import tabletop
from tests.site import refusal

pytestmark = pytest.mark.slow

DAY = 86_400
PUZZLE = {"position": {"board": {"d4": [0], "d5": [1]}}}


@pytest.mark.parametrize(
    ("seat", "terms", "why"),
    [
        ("human", {"options": PUZZLE}, "set-up position"),
        ("bot:strong", {"options": PUZZLE}, "set-up position"),
        ("bot:strong", {"options": {"quiet_turns": 2}}, "plain game"),
        ("bot:strong", {"house_rules": ["reserves"]}, "plain game"),
    ],
)
def test_terms_that_cannot_be_rated_are_refused(ann, seat, terms, why):
    answer = ann.post("tables", ruleset="focus-stacks", seats=["human", seat], rated=True, **terms)
    assert (*refusal(answer), answer.json()["field"]) == (422, "bad-field", "rated")
    assert why in answer.json()["detail"]


def test_a_bot_comes_to_such_terms_by_no_later_way(site, ann):
    table = ann.open(rated=True, house_rules=["reserves"])
    assert "plain game" in table.post("host", "seats/1/bot", level="easy").json()["detail"]
    cup = Cup(site, 1, rated=True, house_rules=["reserves"])
    assert "plain game" in cup.organiser.post(f"{cup.path}/join", bot="easy").json()["detail"]


def test_people_may_agree_on_other_options_and_house_rules(site, ann, bob):
    terms = {"options": {"quiet_turns": 50}, "house_rules": ["reserves"]}
    under_way(site, ann, bob, rated=True, **terms).do(0, "resign")
    site.sweep()
    assert bob.rating()["rating"] > 1500


def test_walking_away_from_a_rated_game_against_a_bot_loses_it(site, ann):
    rated, casual = (under_way(site, ann, "bot:easy", rated=each) for each in (True, False))
    site.wait(7 * DAY - 1)
    site.sweep()
    assert rated.seen()["status"] == "playing"
    site.wait(1)
    site.sweep()
    assert (rated.seen()["outcome"]["winners"], casual.seen()["status"]) == ([1], "playing")
    assert ann.rating()["rating"] < 1500
    assert site.imported(rated.get(None, "export").content).seen()["outcome"]["winners"] == [1]


@pytest.mark.parametrize("moves", [0, 1])
def test_a_game_in_which_somebody_never_moved_is_not_rated(site, ann, bob, moves):
    table = game(ann, bob, rated=True)
    for seat in range(moves):
        site.move(table, seat)
    table.do(1, "resign")
    site.sweep()
    assert (ann.rating(), bob.rating()) == (None, None)


def test_the_one_who_stayed_ranks_above_those_who_resigned(site):
    people = [Member(site.http, f"P{n}") for n in range(3)]
    table = under_way(site, *people, ruleset="focus-classic", rated=True)
    table.do(0, "resign"), table.do(1, "resign")
    end(site, table, winners=(0,))
    first, second, stayed = (each.rating("focus-classic")["rating"] for each in people)
    assert first == second < 1500 < stayed


def test_those_with_few_games_are_listed_after_the_rest(site, ann, bob):
    for loser in [0, 1] * 5:
        under_way(site, ann, bob, rated=True).do(loser, "resign")
    newcomer = Member(site.http, "Nina")
    under_way(site, ann, newcomer, rated=True).do(0, "resign")
    site.sweep()
    rows = ann.get("ratings/focus-stacks").json()["ratings"]
    few = [row["games"] < 10 for row in rows]
    assert few == sorted(few)
    assert newcomer.rating()["rating"] > bob.rating()["rating"]
    assert [x["name"] for x in rows if x["person"] in (bob.id, newcomer.id)] == ["Bob", "Nina"]


def test_an_organiser_who_plays_takes_no_rival_out(site):
    cup = Cup(site, 2)
    cup.organiser.post(f"{cup.path}/join")
    assert cup.organiser.post(f"{cup.path}/withdraw", person=cup.players[1].id).is_success
    cup.start()
    rival = cup.players[0].id
    assert refusal(cup.organiser.post(f"{cup.path}/withdraw", person=rival)) == (403, "not-yours")
    assert f'name="player" value="{rival}"' not in cup.organiser.page(f"/{cup.path}").text
    assert cup.seen()["status"] == "playing"


@given(st.sampled_from(["round-robin", "knockout"]), st.integers(2, 9), st.data())
def test_whoever_has_withdrawn_goes_no_further_and_is_ranked_last(format, size, data):
    before = None
    for now in played_out(format, size, data, withdrawals=True):
        for new in now.games[len(before.games) :] if before and format == "knockout" else ():
            met = {p for old in before.games if old.round == new.round for p in old.players}
            assert before.withdrawn.isdisjoint(set(new.players) - met)
        is_out = [player in now.withdrawn for player in commands.places(now, FORMATS[format])]
        assert is_out == sorted(is_out)
        before = now


def test_a_withdrawal_while_the_table_is_being_made_ends_that_table(site, monkeypatch):
    cup, make = Cup(site, 2, rated=True), games._make_table

    def make_late(*arguments):
        monkeypatch.setattr(games, "_make_table", make)
        leaver = Caller(person=site.service.kinds["person"].load(cup.players[0].id))
        running.withdraw(site.service, leaver, cup.path.split("/")[1])
        make(*arguments)

    monkeypatch.setattr(games, "_make_table", make_late)
    cup.start()
    shown = cup.seen()
    assert (shown["status"], shown["winners"]) == ("finished", [cup.players[1].id])
    assert [[x["status"] for x in each.inbox()] for each in cup.players] == [["finished"]] * 2
    assert cup.players[0].rating() is None


def test_verify_finds_a_live_table_whose_game_was_forfeited_and_has_it_ended(site):
    cup, service = Cup(site, 2, rated=True), site.service
    id, (one, other) = cup.path.split("/")[1], (each.id for each in cup.players)
    events = [e.Started(), e.Paired(1, (one, other)), e.Withdrew(one), e.Scored(0, (0, 1))]
    service.kinds["tournament"].do(id, lambda _: [*events, e.Finished((other,))])
    site.sweep()
    games._make_table(service, service.kinds["tournament"].load(id), 0)
    store = ("--redis-url", service.store.url)
    assert "its game was forfeited" in tabletop("verify", "--rebuild", *store).output
    site.sweep()
    assert [table["status"] for table in cup.players[1].inbox()] == ["finished"]
    assert "0 faults" in tabletop("verify", *store).output
