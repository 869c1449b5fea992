import random

import pytest
from redis.exceptions import ConnectionError as RedisConnectionError

from tabletop.service.delivery import MAX_FAILURES, react
from tabletop.service.metrics import StoreMetrics
from tabletop.service.reactions import LogReaction
from tabletop.storage import keys
from tests.service.tallies import Tallies, add
from tests.service.test_kinds import findings
from tests.site import run_reactions, use_reactions
from tests.storage.helpers import Made, empty_service


class Killed(BaseException):
    pass


@pytest.fixture
def service(redis_url, registry):
    return empty_service(redis_url, registry)


@pytest.fixture
def tallies(service):
    return service.add_kind(Tallies())


def reaction(name, work):
    return LogReaction(name, "grew", lambda _, id, version: work(id, version) or "done", "tally")


def raising(error, only=None):
    def work(id, version):
        if only in (None, id):
            raise error

    return work


def metric(service, name):
    found = (each for family in StoreMetrics(service).collect() for each in family.samples)
    return max(sample.value for sample in found if sample.name == name)


def test_each_reaction_hears_of_each_commit_and_the_outbox_empties(service, tallies):
    heard = [], []
    reactions = [reaction(f"r{n}", lambda *news, n=n: heard[n].append(news)) for n in (0, 1)]
    for cause in range(150):
        add(tallies, "one", str(cause), 1)
    add(tallies, "one", "no news", 0), Made(service).play(2)
    assert sum(service.outbox.lengths()) == 150
    run_reactions(service, reactions, rounds=3)
    assert heard[0] == heard[1] == [("one", version) for version in range(1, 151)]
    assert sum(service.outbox.lengths()) == 0


def test_a_failing_reaction_holds_up_nothing_and_is_set_aside_and_reported(
    service, tallies, monkeypatch
):
    heard = []
    broken = reaction("broken", raising(KeyError(), only="bad"))
    reactions = [broken, reaction("sound", lambda id, _: heard.append(id))]
    use_reactions(service, reactions)
    add(tallies, "bad", "a", 1), add(tallies, "good", "a", 1)
    run_reactions(service, reactions)
    assert sorted(heard) == ["bad", "good"]
    run_reactions(service, reactions, rounds=MAX_FAILURES)
    assert (len(heard), sum(service.outbox.lengths())) == (2, 0)
    assert metric(service, "tabletop_outbox_set_aside") == 1
    report = ("mendable", "tally:bad", "The reaction broken kept failing, and gave up.")
    assert findings(service, rebuild=True) == [report]
    run_reactions(service, [reaction("broken", lambda id, _: heard.append(id)), reactions[1]])
    assert (heard[2:], findings(service)) == (["bad"], [])


@pytest.mark.parametrize("work", [lambda *_: "waiting", raising(RedisConnectionError())])
def test_what_waits_is_never_given_up_and_keeps_nothing_else_in_the_outbox(service, tallies, work):
    add(tallies, "one", "a", 1)
    reactions = [reaction("slow", work), reaction("quick", lambda *_: None)]
    run_reactions(service, reactions, rounds=4 * MAX_FAILURES)
    assert (sum(service.outbox.lengths()), service.outbox.all_set_aside()) == (1, [])


def test_news_that_kills_every_sweeper_is_set_aside_alone(service, tallies):
    ids = [id for id in map(str, range(200)) if keys.partition_of(f"tally:{id}") == 0][:3]
    for id in ids:
        add(tallies, id, "a", 1)
    for _ in range(40):
        try:
            run_reactions(service, [reaction("deadly", raising(Killed(), only=ids[1]))])
        except Killed:
            continue
    assert [news.log for news in service.outbox.all_set_aside()] == [f"tally:{ids[1]}"]
    assert sum(service.outbox.lengths()) == 0


def test_sweepers_that_stop_anywhere_lose_and_double_nothing(service, tallies):
    rng, totals = (
        random.Random(1),
        service.add_kind(type("Totals", (Tallies,), {"name": "total"})()),
    )

    def count(id, version):
        add(totals, "all", f"{id}@{version}", 1)
        if rng.random() < 0.1:
            raise Killed

    reactions = [reaction("count", count)]
    for cause in range(60):
        add(tallies, str(rng.randrange(8)), str(cause), 1)
    for _ in range(200):
        try:
            run_reactions(service, reactions, rounds=1)
        except Killed:
            continue
    assert len(service.store.read("total:all")) == len(totals.load("all")) == 60


def test_pending_news_is_left_to_its_sweeper_for_a_while(service, tallies):
    heard = []
    add(tallies, "one", "a", 1)
    with pytest.raises(Killed):
        run_reactions(service, [reaction("r", raising(Killed()))])
    list(react(service, [reaction("r", lambda *news: heard.append(news))], look_again=60_000))
    assert (heard, sum(service.outbox.lengths())) == ([], 1)


def test_the_lag_is_the_age_of_the_oldest_open_messages(service, monkeypatch):
    assert metric(service, "tabletop_outbox_lag_seconds") == 0
    Made(service, seats=("bot:random", "human"))
    run_reactions(service, rounds=4)
    later = service.store.now() + 600_000
    monkeypatch.setattr(service.store, "now", lambda: later)
    assert 599 < metric(service, "tabletop_outbox_lag_seconds") < 700


def test_verify_finds_and_mends_an_outbox_that_lost_a_bots_news(service):
    made = Made(service, seats=("bot:random", "human"))
    assert findings(service) == []
    service.store.redis.set(keys.outbox(keys.partition_of(made.id)), "a string")
    assert [text for _, _, text in findings(service, rebuild=True)][1:] == [
        "The outbox has lost its message “bot-asked”."
    ]
    service.queues.turns.empty()
    run_reactions(service)
    assert (findings(service), len(service.queues.turns)) == ([], 1)
