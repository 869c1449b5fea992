"""Getting an experiment's work done. Its news stays in the outbox until there is none left."""

from itertools import islice
from typing import Any

import msgspec

from ...lab.bouts import Bout
from ...lab.experiment import Event, Experiment, Played, Stopped, TrainingEnded
from ..core import Service
from ..reactions import LogReaction, Progress
from .kind import WORK_ASKED, ExperimentKind

SLICE_SECONDS = 1.0
"""RQ cannot interrupt a job, so a live turn may have to wait this long for a worker."""
LONGEST_MINUTES = 60
MAX_DEATHS = 5
TRAINER = "tabletop:lab:trainer"
"""The one process that trains for the lab keeps this key alive, with its experiment's id in it."""
_TRAINER_LATE = 120_000


def stop(service: Service, id: str, why: str) -> Experiment:
    """Play no more games. Those that have ended are kept."""
    return service.logs(ExperimentKind).do(id, lambda now: [Stopped(why)] if now.is_running else [])


def end_training(service: Service, id: str, result: str, began: int | None = None) -> None:
    def decide(now: Experiment) -> list[Event]:
        is_on = now.training and began in (None, now.training.time)
        return [TrainingEnded(result)] if is_on else []

    service.logs(ExperimentKind).do(id, decide)


def bout_in_play(service: Service, id: str, experiment: Experiment, index: int) -> Bout:
    """How far a game has got. That is kept beside the queues: if it is lost, the game restarts."""
    stored: Any = service.queues.redis.hget(_in_play(id), str(index))
    return msgspec.json.decode(stored, type=Bout) if stored else experiment.contest.bout(index)


def keep_bout(service: Service, id: str, index: int, bout: Bout) -> Experiment:
    redis, key = service.queues.redis, _in_play(id)
    if bout.ending is None:
        with redis.pipeline() as pipeline:
            pipeline.hset(key, str(index), msgspec.json.encode(bout))
            pipeline.hset(key, f"{index}:actions", bout.actions)
            pipeline.expire(key, 60 * LONGEST_MINUTES)
            pipeline.execute()
        return service.logs(ExperimentKind).load(id)
    after = service.logs(ExperimentKind).do(
        id,
        lambda now: [Played.of(index, bout)] if now.is_running and index not in now.played else [],
    )
    redis.hdel(key, str(index), f"{index}:actions")
    return after


def queue_games(service: Service, id: str, experiment: Experiment) -> None:
    """A slice of each of the next few games. Where there are several workers, one is left free."""
    queues, contest = service.queues, experiment.contest
    left = (index for index in range(contest.size) if index not in experiment.played)
    lanes = max(1, queues.count_workers() - 1) if experiment.is_running else 0
    for index in islice(left, lanes):
        stored: Any = queues.redis.hget(_in_play(id), f"{index}:actions")
        actions = int(stored or 0)
        deaths = queues.ensure(
            f"lab-{id}-{index}-{actions}",
            "arena.jobs.play_for_lab",
            (id, index, actions),
            SLICE_SECONDS + contest.seconds,
            queues.background,
        )
        if deaths >= MAX_DEATHS:
            stop(service, id, f"A game was lost by a worker {MAX_DEATHS} times in a row.")


def _see_to_work(service: Service, id: str, version: int) -> Progress:
    experiment, now, queues = (
        service.logs(ExperimentKind).load(id),
        service.store.now(),
        service.queues,
    )
    if experiment.is_running:
        if now > experiment.created_at + 60_000 * LONGEST_MINUTES:
            stop(service, id, f"It ran for {LONGEST_MINUTES} minutes, which is the limit.")
        else:
            queue_games(service, id, experiment)
    elif not (training := experiment.training):
        return "done"
    elif not queues.redis.exists(TRAINER):
        if now > training.until + _TRAINER_LATE:
            end_training(service, id, "Training was cut short. See the workers' logs.")
        else:
            job = f"trainer-{id}", "arena.jobs.start_trainer", (id,)
            queues.ensure(*job, SLICE_SECONDS, queues.background)
    return "waiting"


def _in_play(id: str) -> str:
    return f"tabletop:lab:{id}"


EXPERIMENTS = LogReaction("experiments", WORK_ASKED, _see_to_work, ExperimentKind.name)
