"""The spine serves any kind of log."""

from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest

from tabletop.service.core import Service
from tabletop.service.logs import Commit
from tabletop.service.reactions import LogReaction
from tabletop.service.upkeep import backups
from tabletop.service.upkeep.verifying import verify
from tabletop.storage import keys
from tabletop.storage.store import Announcement, Store
from tabletop.tables.refusals import Refused
from tests.servers import running_redis
from tests.service.tallies import Tallies, add
from tests.site import run_reactions, use_reactions
from tests.storage.helpers import Made, contents, empty_service


@pytest.fixture
def service(redis_url, registry):
    return empty_service(redis_url, registry)


@pytest.fixture
def tallies(service):
    return service.add_kind(Tallies())


def untracked(items, doing):
    return items


def findings(service, rebuild=False):
    found = verify(service, rebuild, untracked)
    return [(each.grade, each.log, each.text) for each in found if each.grade != "sound"]


def test_racing_writers_lose_and_double_nothing(service, tallies):
    def write(number):
        logs = Service(service.settings, service.registry).add_kind(Tallies())
        for cause in range(10):
            add(logs, "one", f"{number % 3} {cause}", 1)

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(write, range(6)))
    assert len(tallies.load("one")) == len(service.store.read("tally:one")) == 30
    assert service.store.summaries(["tally:one"]) == [(30, b"30")]


def test_kinds_may_share_an_id_and_none_can_be_reached_as_another(service, tallies):
    made = Made(service)
    add(tallies, made.id, "a", 5)
    assert (tallies.load(made.id), made.table.version) == ({"a": 5}, 3)
    assert service.store.tables() == [made.id]
    with pytest.raises(Refused, match="no such table"):
        service.tables.load(f"tally:{made.id}")
    with pytest.raises(Refused, match="no such tally"):
        tallies.load("other")


def test_verify_checks_and_rebuilds_it(service, tallies):
    add(tallies, "one", "a", 5), add(tallies, "two", "a", 1)
    before = contents(service.store)
    service.store.redis.delete(keys.summaries(keys.partition_of("tally:one")))
    assert ("mendable", "tally:one", "Its summary is missing or wrong.") in findings(service, True)
    assert (contents(service.store), findings(service)) == (before, [])
    service.store.redis.xadd(keys.log("tally:two"), {"r": "junk"}, "2-1")
    assert findings(service) == [
        ("fault", "tally:two", "This tally's log is damaged at version 2.")
    ]
    unaware = findings(Service(service.settings, service.registry))
    assert [grade for grade, _, _ in unaware] == ["unchecked"] * 2


def test_a_restore_brings_it_back_with_just_the_news_that_was_open(
    service, tallies, tmp_path, monkeypatch
):
    told = []

    def telling(name, progress):
        def tell(service, id, version):
            told.append((name, id))
            return progress(id)

        return LogReaction(name, "grew", tell, "tally")

    def meanwhile(items, doing):
        add(tallies, "early", "b", 1)
        run_reactions(service, reactions)
        yield from items
        add(tallies, "late", "a", 1), add(tallies, "shut", "b", 1)

    reactions = [
        telling("quick", lambda id: "done"),
        telling("slow", lambda id: "waiting" if id == "open" else "done"),
    ]
    use_reactions(service, reactions)
    add(tallies, "early", "a", 1), add(tallies, "shut", "a", 1), add(tallies, "open", "a", 1)
    run_reactions(service, reactions)
    backups.back_up(service, tmp_path / "backup", meanwhile)
    with running_redis(tmp_path / "redis") as url, (tmp_path / "backup").open() as file:
        other = empty_service(url, service.registry)
        use_reactions(other, reactions)
        restored = other.add_kind(Tallies())
        backups.restore(other, file, backups.check_backup(file, untracked), untracked)
        told.clear()
        run_reactions(other, reactions)
        # A log that was made meanwhile is copied too; a commit after its log's copy is not.
        assert set(told) == {("slow", "open"), *product(("slow", "quick"), ("early", "late"))}
        assert (restored.load("early"), findings(other)) == ({"a": 1, "b": 1}, [])


@pytest.mark.parametrize("is_own", [True, False])
def test_a_commit_announced_before_its_answer_is_folded_only_if_it_is_anothers(
    service, tallies, monkeypatch, is_own
):
    add(tallies, "one", "a", 1)
    writer = tallies if is_own else Service(service.settings, service.registry).add_kind(Tallies())
    append, fold, folded, heard = Store.append, Tallies.fold, [], []

    def announcing(store, name, head, entries, *rest):
        is_stored = append(store, name, head, entries, *rest)
        folded.clear()
        tallies.catch_up("one", Announcement(name, head, entries[0]))
        heard.append((tallies.recent("one"), len(folded)))
        return is_stored

    monkeypatch.setattr(Tallies, "fold", lambda *given: folded.append(1) or fold(*given))
    monkeypatch.setattr(Store, "append", announcing)
    writer.change("one", lambda tally: Commit([b'{"b": 2}'], tally | {"b": 2}))
    assert heard == [({"a": 1, "b": 2}, 0 if is_own else 1)]
    assert tallies.load("one") == {"a": 1, "b": 2}
