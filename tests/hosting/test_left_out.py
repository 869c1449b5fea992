"""A process that lacks a reaction, or a kind of log, loses none of its work or data."""

import pytest

from tabletop.service.core import Service
from tabletop.service.reactions import LogReaction
from tabletop.service.upkeep.migrating import migrate
from tabletop.storage import keys
from tabletop.storage.outbox import PARK_AFTER
from tests.hosting.helpers import tabletop
from tests.servers import running_redis
from tests.service.tallies import Tallies, add
from tests.service.test_kinds import findings, untracked
from tests.site import run_reactions
from tests.storage.helpers import Made, contents, empty_service

OTHER = LogReaction("other", "grew", lambda *_: "done", "tally")


@pytest.fixture
def service(redis_url, registry):
    return empty_service(redis_url, registry)


@pytest.fixture
def tallies(service):
    return service.add_kind(Tallies())


@pytest.fixture
def heard():
    return []


@pytest.fixture
def listener(heard):
    return LogReaction("listener", "grew", lambda _, *news: heard.append(news) or "done", "tally")


def later(service):
    then = service.store.now() + 2 * PARK_AFTER
    service.store.now = lambda: then


def run(service, *arguments):
    result = tabletop(*arguments, "--redis-url", service.store.url)
    assert result.exit_code == 0, result.output
    return result.output


@pytest.mark.parametrize("is_long", [False, True])
def test_a_reaction_that_is_put_back_hears_all_that_it_missed(
    service, tallies, listener, heard, is_long
):
    add(tallies, "one", "heard", 1)
    run_reactions(service, [OTHER, listener])
    add(tallies, "one", "taken but not done", 1)
    assert service.outbox.take_new("listener", keys.partition_of("tally:one"))
    for cause in range(150):
        add(tallies, "one", str(cause), 1)
    if is_long:
        later(service)
    run_reactions(service, [OTHER], rounds=4)
    assert sum(service.outbox.lengths()) == (0 if is_long else 151)
    run_reactions(service, [OTHER, listener], rounds=6)
    assert sorted(heard) == [("one", version) for version in range(1, 153)]
    assert (sum(service.outbox.lengths()), list(service.outbox.all_parked())) == (0, [])


def test_news_that_an_absent_reaction_does_not_want_is_not_kept(service, tallies):
    run_reactions(service, [LogReaction("elsewhere", "shrank", lambda *_: "done", "tally")])
    add(tallies, "one", "a", 1)
    run_reactions(service, [OTHER])
    assert (sum(service.outbox.lengths()), list(service.outbox.all_parked())) == (0, [])


@pytest.mark.slow
@pytest.mark.parametrize("state", ["waiting", "parked", "set aside", "unrecorded"])
def test_both_go_through_backups_made_and_restored_without_them(
    service, tallies, listener, heard, tmp_path, state
):
    add(tallies, "one", "a", 1), Made(service)
    run_reactions(service, [OTHER, listener])
    add(tallies, "one", "b", 2), heard.clear()
    if state == "parked":
        later(service)
    elif state == "set aside":
        [delivery] = service.outbox.take_new("listener", keys.partition_of("tally:one"))
        service.outbox.set_aside("listener", delivery)
    elif state == "unrecorded":
        service.store.redis.delete(keys.REACTIONS)
    run_reactions(service, [OTHER])
    before = contents(service.store)
    report = run(service, "verify", "--rebuild")
    assert "The reaction listener is not loaded. Messages kept for it: 1." in report
    assert report.endswith("1 sound log, 0 faults, 2 unchecked.\n")
    assert contents(service.store) == before

    run(service, "backup", tmp_path / "file")
    with running_redis(tmp_path / "redis") as url:
        for _ in range(2):
            lacking = empty_service(url, service.registry)
            run(lacking, "restore", tmp_path / "file")
            later(lacking), run_reactions(lacking)
            assert "0 faults, 2 unchecked" in run(lacking, "verify", "--rebuild")
            run(lacking, "backup", tmp_path / "file")
        whole = Service(lacking.settings, service.registry)
        whole.add_kind(Tallies())
        migrate(whole, untracked)
        run_reactions(whole, [OTHER, listener], rounds=3)
        assert (heard, contents(whole.store), findings(whole)) == ([("one", 2)], before, [])
