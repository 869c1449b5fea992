"""Getting an experiment's work done. Its outbox message stays until there is none left."""

from itertools import islice
from typing import Any

import msgspec

from tabletop import Event
from tabletop.extend import Job, LogReaction, Progress, Refused, Service, Training

from .contest import Contest, Played, digest_of
from .experiment import WORK_ASKED, Experiment, Experiments, Stopped, TrainingBegan, TrainingEnded
from .playing import MOST_IN_A_SLICE, SLICE_SECONDS, InPlay, Slice, cpu_minutes, wanted

MAX_CPU_MINUTES = 60
MAX_GAMES = 40_000
"""A log is folded in memory, so even the quickest games cannot go on for an hour."""
REPLAYABLE_GAMES = 800
MAX_DEATHS = 5
_KEEP_SECONDS = 3600


def stop(service: Service, id: str, why: str) -> None:
    """Play no more games. Those that have ended are kept."""
    service.logs(Experiments).do(id, lambda now: [Stopped(why)] if now.is_running else [])


def trained_weights(service: Service, contest: Contest) -> dict[str, bytes]:
    """For a `Slice`. A copy is kept beside the queues, as training may replace the store's."""
    found, redis = {}, service.queues.redis
    for variant in (each for each in contest.variants if each.is_trained):
        kept: Any = redis.getex(key := f"tabletop:lab:weights:{variant.learnt}", _KEEP_SECONDS)
        if not kept:
            kept = Training(variant.setup).weights(service) or b""
            if digest_of(kept) != variant.learnt:
                raise Refused("not-now", "The weights that its bots played with are gone.")
            redis.set(key, kept, ex=_KEEP_SECONDS)
        found[variant.setup.digest] = kept
    return found


def _training(experiment: Experiment, began: TrainingBegan) -> Training:
    return Training(experiment.contest.variants[began.variant].setup, began.until)


def end_training(service: Service, id: str, began: TrainingBegan, result: str) -> None:
    logs = service.logs(Experiments)
    after = logs.do(id, lambda now: [TrainingEnded(result)] if now.training == began else [])
    _training(after, began).stop(service)


def _schedule(service: Service, id: str, version: int) -> Progress:
    experiment = service.logs(Experiments).load(id)
    if experiment.is_running:
        _queue_slices(service, id, experiment)
    elif not (began := experiment.training):
        return "done"
    elif result := _training(experiment, began).poll(service):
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
    try:
        weights = trained_weights(service, contest)
        found = Slice(tuple(games), SLICE_SECONDS, REPLAYABLE_GAMES, weights).run(service.registry)
    except Refused as error:
        stop(service, id, error.detail)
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
        pipeline.expire(_progress(id), _KEEP_SECONDS)
        pipeline.execute()
    if experiment.is_running:
        _queue_slices(service, id, experiment)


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
WORK = LogReaction("experiments", WORK_ASKED, _schedule, Experiments.name)
