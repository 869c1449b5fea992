"""Scores, places, games that everyone loses, and teams."""

import html
import re

import pytest

from tabletop import Action, Outcome
from tabletop.service.tables.commands import execute
from tabletop.tables import seating
from tabletop.tables.commits import Change
from tabletop.tables.events import Finished, Left, TakenOver
from tests.club.members import Member, game
from tests.site import Site, refusal
from tests.tables.games import Counted, Counting, registry_with

ENDINGS = {
    1: Outcome([1], "Most points", scores=(4, 9, 2)),
    2: Outcome([], "The dam broke", lost=True),
    3: Outcome([0], "Too few scores", scores=(1,)),
    4: Outcome([0, 1, 2], "The dam held"),
}


class Ending(Counting):
    id = "ending"
    min_seats = 1

    def legal(self, state, seat):
        return [Action(str(number)) for number in ENDINGS] if seat == 0 else []

    def decide(self, state, seat, action, rng):
        return [Counted(int(action))]

    def outcome(self, state):
        return ENDINGS.get(state.total)


class Together(Ending):
    id = "together"

    def partnerships(self):
        return [range(self.seats)]


@pytest.fixture
def site(redis_url):
    return Site(redis_url, registry_with(Ending, Together))


def words(page):
    return " ".join(html.unescape(re.sub(r"<script.*?</script>|<[^>]+>", " ", page.text)).split())


def imported(site, table):
    return site.imported(table.get(None, "export").content, sit=False).seen()


def test_places_follow_the_scores_unless_they_are_given():
    assert Outcome([0, 1], "Level", scores=[5, 5, 1.5]).places == (1, 1, 3)
    assert Outcome([1], "Fewest", scores=[5, 1], places=[2, 1]).places == (2, 1)
    assert Outcome.by_score([3, 3], "Level").winners == ()
    assert Outcome.by_score([3], "Alone").winners == (0,)


@pytest.mark.parametrize("wrong", [{"lost": True}, {"scores": ["9"]}, {"scores": [float("nan")]}])
def test_an_outcome_that_makes_no_sense_is_refused(wrong):
    with pytest.raises(ValueError, match=r"no winners|finite numbers"):
        Outcome([0], "Won", **wrong)


def test_scores_and_places_reach_the_api_the_lists_the_page_and_an_export(site):
    table = site.table(["human"] * 3, "ending", public=True)
    outcome = table.play(0, "1")["outcome"]
    assert (outcome["scores"], outcome["places"]) == ([4, 9, 2], [2, 1, 3])
    assert site.http.get("/api/tables").json()["tables"][0]["outcome"] == outcome
    assert imported(site, table)["outcome"] == outcome
    page = words(site.http.get(f"/tables/{table.id}"))
    assert re.search("2nd Score: 4 .* won Score: 9 .* 3rd Score: 2", page)


def test_scores_that_do_not_fit_the_seats_fail_the_move_and_store_nothing(site):
    table = site.table(["human"] * 3, "ending")
    answer = table.post(0, "actions", action="3", version=table.seen()["version"])
    assert refusal(answer)[1] == "plugin-failed"
    assert table.seen()["status"] == "playing"


@pytest.mark.parametrize(
    ("action", "line", "result"),
    [("2", "The dam broke. Everyone loses.", "lost"), ("4", "held. Everyone wins.", "won")],
)
def test_a_team_of_everyone_wins_or_loses_as_one(site, action, line, result):
    people = [Member(site.http, name) for name in ("Ann", "Bob", "Cy")]
    table = game(*people, ruleset="together")
    outcome = table.play(0, action)["outcome"]
    assert table.history()[-1]["text"].endswith(line)
    assert [each.inbox(status="finished")[0]["result"] for each in people] == [result] * 3
    assert imported(site, table)["outcome"] == outcome


def test_whoever_resigns_a_solo_game_loses_it(site):
    table = game(ann := Member(site.http, "Ann"), ruleset="ending")
    assert 'id="draw"' not in ann.page(f"/tables/{table.id}").text
    assert table.do(0, "resign")["outcome"]["text"] == "Player 1 loses."
    assert ann.inbox(status="finished")[0]["result"] == "lost"


def test_a_team_concedes_when_its_last_person_resigns(site):
    table = site.table(["human"] * 4, "focus-classic")
    assert table.seen()["teams"] == [[0, 2], [1, 3]]
    assert table.do(0, "resign")["status"] == table.do(1, "resign")["status"] == "playing"
    outcome = table.do(2, "resign")["outcome"]
    assert outcome["winners"] == [1, 3]
    assert outcome["reason"] == "Gold resigned, so the team concedes."
    assert imported(site, table)["outcome"] == outcome


def test_a_team_of_everyone_that_concedes_has_lost(site):
    table = site.table(["human"] * 2, "together")
    assert table.do(0, "resign")["status"] == "playing"
    assert table.do(1, "resign")["outcome"]["lost"]


@pytest.mark.parametrize(
    ("seats", "effect"),
    [
        (["human"], Finished((), "Player 1 resigned.")),
        (["human"] * 2, Finished((1,), "Player 1 resigned.")),
        (["human", "bot:easy", "bot:easy"], TakenOver(0, seating.STAND_IN)),
    ],
)
def test_a_resignation_that_an_earlier_release_exported_is_imported_as_it_was(site, seats, effect):
    table = site.table(seats, "together")
    execute(site.service, table.id, lambda log, now: Change((Left(0, "resigned"), effect), 0))
    assert imported(site, table)["outcome"] == table.seen()["outcome"]


def test_teams_show_in_the_form_and_the_player_list(site):
    form = words(site.http.get("/games/focus-classic/new"))
    assert "With 4 players and “Partners” ticked, seats 1 and 3 play against 2 and 4." in form
    assert "Everyone is on one team." in words(site.http.get("/games/together/new"))
    table = site.table(["human"] * 4, "focus-classic")
    assert re.findall(r"team \d", words(site.http.get(f"/tables/{table.id}")))[:4] == [
        "team 1", "team 2", "team 1", "team 2",
    ]  # fmt: skip
