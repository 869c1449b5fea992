from tests.hosting.faults import VICTIMS, FaultRun


def test_no_acknowledged_move_is_lost_or_doubled_whatever_is_killed(tmp_path):
    run = FaultRun(tmp_path, 1, 8, "--think-seconds", 0.2)
    report = run.run(run.schedule(len(VICTIMS)))
    assert report.problems == []
    assert set(report.kills) == set(VICTIMS)
    assert report.ledger.repeats and report.bot_moves
    assert len(report.recoveries) == 1


def test_the_harness_catches_a_redis_that_keeps_nothing_on_disk(tmp_path):
    report = FaultRun(tmp_path, 1, 1, "--workers", 0, durable=False).run(["redis"])
    assert any("holds 0 of" in problem for problem in report.problems), report.problems
