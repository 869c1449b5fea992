"""Callers are charged for what they have stored and for the work that they cause."""

import pytest
from limits import parse

from tabletop.service import rates
from tests.club.members import Cup
from tests.servers import Table
from tests.site import Site, refusal


@pytest.fixture
def site(redis_url, registry, monkeypatch):
    monkeypatch.setattr(rates, "NEW_TABLES", parse("120/day"))
    monkeypatch.setattr(rates, "BOT_WORK", parse(f"{2 * rates.GAME_COST}/day"))
    made = Site(redis_url, registry, rate_limits=True)
    made.service.store.redis.flushall()
    return made


def test_one_visitors_rematches_have_one_place_in_the_first_queue(site):
    for _ in range(5):
        table = site.table(["human", "bot:easy"])
        table.do(0, "resign"), table.do(0, "rematch")
    assert (site.service.queues.turns.count, site.service.queues.overflow.count) == (1, 4)


def test_so_have_the_tables_of_tournaments(site):
    cup = Cup(site, 7)
    cup.organiser.post(f"{cup.path}/join", bot="easy")
    cup.start()
    assert (site.service.queues.turns.count, site.service.queues.overflow.count) == (1, 2)


def test_leaving_a_game_to_the_bots_costs_as_much_as_a_game_among_bots(site):
    tables = [site.table(["human", "bot:easy", "bot:easy"], "focus-classic") for _ in range(3)]
    assert [table.post(0, "resign").status_code for table in tables] == [200, 200, 429]
    assert site.table(["human", "bot:easy"]).post(0, "resign").is_success


def test_a_copy_costs_by_its_size(site, monkeypatch):
    table = site.table()
    at = table.play(0, "e2-e3")["version"]
    analysis = Table.of(site.http, table.post(None, "analysis", at=at), sit=False)
    move = analysis.history()[-1]["version"]
    analysis.post("host", "comments", at=move, text="x" * 500).raise_for_status()
    monkeypatch.setattr(rates, "BYTES_A_TABLE", 20)
    answers = [analysis.post(None, "analysis", at=move) for _ in range(4)]
    assert answers[0].status_code == 201
    assert refusal(answers[-1]) == (429, "too-fast")
