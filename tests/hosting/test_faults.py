import pytest

from tests.hosting.faults import FAILOVERS, VICTIMS, FailoverRun, FaultRun

pytestmark = pytest.mark.slow


def test_no_acknowledged_move_is_lost_or_doubled_whatever_is_killed(tmp_path):
    run = FaultRun(tmp_path, 1, 8, "--think-seconds", 0.2, has_club=True)
    report = run.run(run.schedule(len(VICTIMS)))
    assert report.problems == []
    assert set(report.kills) == set(VICTIMS)
    assert report.ledger.repeats and report.bot_moves
    assert report.ledger.standings and report.ledger.notices
    assert len(report.recoveries) == 1


def test_the_harness_catches_a_redis_that_keeps_nothing_on_disk(tmp_path):
    report = FaultRun(tmp_path, 1, 1, "--workers", 0, durable=False).run(["redis"])
    assert any("holds 0 of" in problem for problem in report.problems), report.problems


def test_with_a_replica_awaited_no_failover_loses_a_move(tmp_path):
    report = FailoverRun(tmp_path, 1, 4, "--think-seconds", 0.1).run(FAILOVERS)
    assert report.problems == []
    assert set(report.kills) == set(FAILOVERS)
