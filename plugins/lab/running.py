"""Getting an experiment's work done. Its outbox message stays until there is none left."""

from itertools import islice
from typing import Any

import msgspec
from attrs import frozen

from tabletop import Event
from tabletop.extend import (
    Job,
    LogReaction,
    Progress,
    Registry,
    Service,
    TrainingRun,
    WeightStore,
    run_task,
    weights_of,
)

from .contest import Contest, Played
from .experiment import WORK_ASKED, Experiment, Experiments, Stopped, TrainingBegan, TrainingEnded
from .playing import MOST_IN_A_SLICE, SLICE_SECONDS, InPlay, Slice, Sliced, cpu_minutes, wanted

MAX_CPU_MINUTES = 60
MAX_GAMES = 40_000
"""A log is folded in memory, so even the quickest games cannot go on for an hour."""
REPLAYABLE_GAMES = 800
MAX_DEATHS = 5


def stop(service: Service, id: str, why: str) -> None:
    """Play no more games. Those that have ended are kept."""
    service.logs(Experiments).do(id, lambda now: [Stopped(why)] if now.is_running else [])


def training_run(id: str, experiment: Experiment, began: TrainingBegan) -> TrainingRun:
    setup = experiment.contest.variants[began.variant].setup
    return TrainingRun(f"{id}-{began.time}", setup, began.until)


def end_training(service: Service, id: str, began: TrainingBegan, result: str) -> None:
    logs = service.logs(Experiments)
    after = logs.do(id, lambda now: [TrainingEnded(result)] if now.training == began else [])
    training_run(id, after, began).stop(service)


def _see_to_work(service: Service, id: str, version: int) -> Progress:
    experiment = service.logs(Experiments).load(id)
    if experiment.is_running:
        _queue_slices(service, id, experiment)
    elif not (began := experiment.training):
        return "done"
    elif result := training_run(id, experiment, began).poll(service):
        end_training(service, id, began, result)
    return "waiting"


def _queue_slices(service: Service, id: str, experiment: Experiment) -> None:
    """Rounds are dealt to lanes, each with one job. Of several workers, one is left free."""
    lanes = max(1, service.queues.count_workers() - 1)
    for lane in range(lanes):
        step, seconds = _step(service, id, lane), SLICE_SECONDS + experiment.contest.seconds
        deaths = service.enqueue(
            PLAY, f"{id}-{lane}-{step}", id, lane, lanes, step, seconds=seconds
        )
        if deaths >= MAX_DEATHS:
            stop(service, id, f"A game was lost by a worker {MAX_DEATHS} times in a row.")


def _play(service: Service, id: str, lane: int, lanes: int, step: int) -> None:
    experiment, redis = service.logs(Experiments).load(id), service.queues.redis
    if not experiment.is_running or step != _step(service, id, lane):
        return
    contest = experiment.contest
    own = (x for x in wanted(contest, experiment.played) if contest.seed_of(x) % lanes == lane)
    if not (games := [InPlay(x, contest.game(x)) for x in islice(own, MOST_IN_A_SLICE)]):
        return
    paused: Any = redis.hget(_progress(id), f"game {games[0].index}")
    games[0] = msgspec.json.decode(paused, type=InPlay) if paused else games[0]
    task = _Task(service, contest, Slice(tuple(games), SLICE_SECONDS, REPLAYABLE_GAMES))
    found = run_task(task, service.registry, service.queues.weights)
    if isinstance(found, str):
        stop(service, id, found)
        return

    def decide(now: Experiment) -> list[Event]:
        new = {each.index: each for each in found.played if each.index not in now.played}
        why = _why_stop(now, new, found.paused.game.cpu_seconds if found.paused else 0)
        return [*new.values(), *([] if why is None else [Stopped(why)])] if now.is_running else []

    experiment = service.logs(Experiments).do(id, decide)
    with redis.pipeline() as pipeline:
        pipeline.hdel(_progress(id), f"game {games[0].index}")
        if found.paused:
            stored = msgspec.json.encode(found.paused)
            pipeline.hset(_progress(id), f"game {found.paused.index}", stored)
        pipeline.hset(_progress(id), f"lane {lane}", step + 1)
        pipeline.expire(_progress(id), 3600)
        pipeline.execute()
    if experiment.is_running:
        _queue_slices(service, id, experiment)


@frozen
class _Task:
    """Hands over the trained weights with each slice, as the queues' Redis may have been lost."""

    service: Service
    contest: Contest
    slice: Slice

    def run(self, registry: Registry, weights: WeightStore) -> Sliced:
        for variant in self.contest.variants:
            if variant.is_trained:
                weights.put(weights_of(self.service, registry.game(variant.setup)) or b"")
        return self.slice.run(registry, weights)


def _why_stop(before: Experiment, new: dict[int, Played], paused_seconds: float) -> str | None:
    contest, played = before.contest, {**before.played, **new}
    most = contest.cpu_minutes or MAX_CPU_MINUTES
    if next(wanted(contest, played), None) is None:
        return "" if contest.is_search else None
    if cpu_minutes(played) + paused_seconds / 60 >= most:
        return f"It has used the {most:g} min of CPU time that it was given."
    return "No experiment stores more games." if len(played) >= MAX_GAMES else None


def _step(service: Service, id: str, lane: int) -> int:
    stored: Any = service.queues.redis.hget(_progress(id), f"lane {lane}")
    return int(stored or 0)


def _progress(id: str) -> str:
    """It is kept beside the queues. If it is lost, the paused games start again."""
    return f"tabletop:lab:{id}:progress"


PLAY = Job("lab", _play, SLICE_SECONDS)
WORK = LogReaction("experiments", WORK_ASKED, _see_to_work, Experiments.name)
