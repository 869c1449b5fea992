"""The sweeper and the queues, one round at a time and with no worker."""

from datetime import UTC, datetime, timedelta

import pytest
from rq.job import JobStatus

from tabletop.service.core import Service
from tabletop.service.sweeping import sweep
from tabletop.storage import keys
from tests.storage.helpers import Made, empty_service


@pytest.fixture
def service(redis_url, registry):
    return empty_service(redis_url, registry)


def bots(service):
    return Made(service, seats=("bot:random", "bot:random"))


def sweep_now(service, *ids):
    for id in ids:
        service.store.redis.zadd(keys.due(keys.partition_of(id)), {id: 0})
    sweep(service)
    return service.queues.turns.jobs


def test_a_waiting_job_is_not_doubled_and_a_lost_one_is_replaced(service):
    made = bots(service)
    [job] = sweep_now(service, made.id)
    job.delete()
    assert [found.id for found in sweep_now(service, made.id)] == [job.id]


def test_a_job_is_replaced_only_once_its_worker_is_long_overdue(service):
    made = bots(service)
    [job] = service.queues.turns.jobs
    service.queues.turns.pop_job_id()
    for seconds, queued in ((-60, []), (60, [{"deaths": 1}])):
        job.started_at = datetime.now(UTC) - timedelta(seconds=seconds)
        job.set_status(JobStatus.STARTED)
        job.save()
        assert [found.meta for found in sweep_now(service, made.id)] == queued


def test_broken_tables_hold_up_no_other_and_are_not_tried_at_every_round(service):
    damaged, wrong_type, sound = bots(service).damage(), bots(service), bots(service)
    service.store.redis.set(wrong_type.key, "a string")
    service.queues.turns.empty()
    restarted = Service(service.settings, service.registry)
    jobs = sweep_now(restarted, damaged.id, wrong_type.id, "pruned", sound.id)
    assert [job.args[0] for job in jobs] == [sound.id]
    assert service.store.due(0) == []
    assert set(service.store.due("+inf")) == {damaged.id, sound.id}
