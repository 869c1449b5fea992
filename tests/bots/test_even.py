"""`bot:even`: its scale, and what the server keeps of each person's results."""

from collections import Counter
from random import Random
from statistics import fmean

import pytest

from tabletop import Rng
from tabletop.bots.even import Place, level_at
from tabletop.service.even import count_result, height_for
from tests.club.members import Cup, Member, end, game, new_browser, under_way
from tests.hosting.helpers import tabletop
from tests.servers import Server, running_redis
from tests.site import Site, refusal


def test_it_mixes_the_two_nearest_levels():
    rng = Rng(0)
    played = Counter(level_at(1.25, rng) for _ in range(1000))
    assert played.keys() == {"casual", "medium"}
    assert 200 < played["medium"] < 300
    ends = [{level_at(height, rng) for _ in range(50)} for height in (-0.3, 3.3)]
    assert ends == [{"easy"}, {"strong"}]


@pytest.mark.parametrize("strength", [0, 0.6, 1.5, 2.4, 3])
@pytest.mark.parametrize("odds_a_level", [3, 50])
def test_within_ten_games_it_settles_on_an_even_match(strength, odds_a_level):
    random, later = Random(0), []
    for _ in range(100):
        place = Place()
        for number in range(15):
            lead = strength - min(max(place.height, 0), 3)
            wins = random.random() < 1 / (1 + odds_a_level**-lead)
            place = place.after(wins - 0.5)
            later += [wins] * (number >= 10)
    assert 0.35 < fmean(later) < 0.65


def height(site, person, ruleset="focus-stacks"):
    return height_for(site.service, site.log(game(person, "bot:even", ruleset=ruleset)), 1)


def test_each_result_counts_once_for_that_person_at_that_game(site):
    ann, bob = Member(site.http, "Ann"), Member(site.http, "Bob")
    end(site, table := under_way(site, ann, "bot:even"), (0,))
    count_result(site.service, table.id, 0)
    end(site, under_way(site, bob, "bot:even"), (1,))
    end(site, under_way(site, ann, "bot:easy"), (0,))
    game(ann, "bot:even").do(0, "resign")
    site.sweep()
    heights = height(site, ann), height(site, bob), height(site, ann, "focus-classic")
    assert heights == pytest.approx((1.8, 0.2, 1))


@pytest.mark.slow
def test_it_needs_no_extension_and_its_place_is_in_a_backup(registry, tmp_path):
    def play(site, browser):
        page = browser.post("/games/focus-stacks/start", data={"opponent": "bot:even"})
        log = site.service.tables.load(page.url.path.rpartition("/")[2])
        return log, 1 - log.table.people[0]

    without = ("club", "ratings", "tournaments", "study", "lab")
    with running_redis(tmp_path / "old") as old, running_redis(tmp_path / "new") as new:
        browser = new_browser(site := Site(old, registry, without=without))
        assert 'value="bot:even"' in browser.get("/").text
        log, bot = play(site, browser)
        for _ in range(4):
            site.move(log, site.log(log).table.to_act[0])
        end(site, log, (1 - bot,))
        tabletop("backup", tmp_path / "backup", "--redis-url", old)
        tabletop("restore", tmp_path / "backup", "--redis-url", new)
        again = new_browser(site := Site(new, registry, without=without))
        again.cookies = browser.cookies
        assert height_for(site.service, *play(site, again)) == pytest.approx(1.8)


def test_it_is_never_rated_and_takes_no_tournament_seat(site):
    ann = Member(site.http, "Ann")
    rated = ann.post("tables", ruleset="focus-stacks", seats=["human", "bot:even"], rated=True)
    later = ann.open(rated=True).post("host", "seats/1/bot", level="even")
    cup = Cup(site, 2)
    entered = cup.organiser.post(f"{cup.path}/join", bot="even")
    for answer in (rated, later, entered):
        assert refusal(answer) == (422, "bad-field")
        assert "The even bot" in answer.json()["detail"]


def test_a_worker_plays_it(tmp_path):
    with Server(tmp_path) as server:
        table = server.table(["bot:even", "human"])
        assert table.await_turn(1)["players"][0]["name"] == "Even bot"
