"""The sweeper and the queues, one round at a time and with no worker."""

from datetime import UTC, datetime, timedelta

import pytest
from rq.job import JobStatus

from tabletop.service.core import Service
from tabletop.service.delivery import unfinished
from tabletop.service.sweeping import sweep
from tabletop.storage import keys
from tabletop.tables.clocks import Clock
from tests.servers import Table
from tests.site import run_reactions
from tests.storage.helpers import Made, empty_service


@pytest.fixture
def service(redis_url, registry):
    return empty_service(redis_url, registry)


def bots(service):
    return Made(service, seats=("bot:random", "bot:random"))


def sweep_now(service):
    run_reactions(service)
    return service.queues.games.jobs


def test_a_waiting_job_is_not_doubled_and_a_lost_one_is_replaced(service):
    bots(service)
    [job] = sweep_now(service)
    job.delete()
    assert [found.id for found in sweep_now(service)] == [job.id]


def test_a_job_is_replaced_only_once_its_worker_is_long_overdue(service):
    bots(service)
    [job] = service.queues.games.jobs
    service.queues.games.pop_job_id()
    for seconds, queued in ((-60, []), (60, [1])):
        job.started_at = datetime.now(UTC) - timedelta(seconds=seconds)
        job.set_status(JobStatus.STARTED)
        job.save()
        assert [found.meta["deaths"] for found in sweep_now(service)] == queued


def test_broken_tables_hold_up_no_other(service):
    bots(service).damage()
    wrong_type, sound = bots(service), bots(service)
    service.store.redis.set(wrong_type.key, "a string")
    service.queues.games.empty()
    restarted = Service(service.settings, service.registry)
    assert {job.args[0] for job in sweep_now(restarted)} == {sound.id}


def test_a_broken_table_that_is_due_is_not_tried_at_every_round(service):
    damaged, wrong_type, sound = (Made(service, clock=Clock(600)) for _ in range(3))
    damaged.damage()
    service.store.redis.set(wrong_type.key, "a string")
    for id in (damaged.id, wrong_type.id, "pruned", sound.id):
        service.store.redis.zadd(keys.due(keys.partition_of(id)), {id: 0})
    sweep(Service(service.settings, service.registry))
    assert service.store.due(0) == []
    assert set(service.store.due("+inf")) == {damaged.id, sound.id}


def test_a_bots_message_stays_in_the_outbox_until_it_has_played(site):
    table = site.table(["bot:random", "human"], "tic-tac-toe")

    def messages():
        found = unfinished(site.service, site.service.reactions.all[0])
        return [
            each.message.version for part in found for each in part if each.message.log == table.id
        ]

    site.sweep()
    assert messages() == [3]
    site.move(table, 0)
    site.sweep()
    assert messages() == []


def test_a_rematch_whose_writer_died_is_made_by_its_reaction(site, monkeypatch):
    monkeypatch.setattr(site.service.reactions, "_try", lambda *_: None)
    monkeypatch.setattr("tabletop.service.tables.rematches._PATIENCE", 0)
    table = site.table(["human", "bot:easy"])
    table.do(0, "resign")
    rematch = Table(site.http, table.do(0, "rematch")["rematch"])
    assert rematch.get().status_code == 404
    site.sweep()
    assert rematch.seen()["to_act"] == [0]
    site.sweep()
    assert f"turn-{rematch.id}-0-3" in site.service.queues.turns.job_ids
