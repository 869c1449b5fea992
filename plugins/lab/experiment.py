"""An experiment's log: the contest, each game as it ends, and any training that it led to."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from time import sleep
from typing import Any

from attrs import evolve, field, frozen

from tabletop import event
from tabletop.extend import Listing, LogKind

from .contest import Contest, Played
from .report import Report

WORK_ASKED = "work-asked"


@event("opened")
class Opened:
    owner: str
    contest: Contest
    form: str
    """What was typed to ask for it, as a query string."""


@event("stopped")
class Stopped:
    why: str
    """Empty for a search that has settled."""


@event("training-began")
class TrainingBegan:
    variant: int
    time: int
    until: int


@event("training-ended")
class TrainingEnded:
    result: str


@frozen
class Experiment:
    opened: Opened
    created_at: int
    played: Mapping[int, Played] = field(factory=dict)
    stopped: str | None = None
    training: TrainingBegan | None = None
    training_result: str | None = None

    @property
    def contest(self) -> Contest:
        return self.opened.contest

    @cached_property
    def report(self) -> Report | None:
        report = Report(self.contest, self.played)
        return report if report.has_figures else None

    @property
    def is_running(self) -> bool:
        return self.stopped is None and len(self.played) < self.contest.size


@frozen
class Summary:
    id: str
    title: str
    variants: tuple[str, ...]
    time: int
    is_running: bool


def own_index(owner: str) -> str:
    return f"experiments:{owner}"


class Experiments(LogKind[Experiment]):
    name = "experiment"
    events = (Opened, Played, Stopped, TrainingBegan, TrainingEnded)

    def after(self, id: str, before: Experiment | None, events: Iterable[Any]) -> Experiment:
        log, played = before, dict(before.played) if before else {}
        for happened, time in events:
            if log is None:
                assert isinstance(happened, Opened)
                log = Experiment(happened, time)
                continue
            match happened:
                case Played(index):
                    played[index] = happened
                    if len(played) % 500 == 0:
                        sleep(0.001)  # A web process serves other requests in this pause.
                case Stopped(why):
                    log = evolve(log, stopped=why)
                case TrainingBegan():
                    log = evolve(log, training=happened, training_result=None)
                case TrainingEnded(result):
                    log = evolve(log, training=None, training_result=result)
                case _:
                    raise ValueError("an experiment is opened only once")
        assert log
        return evolve(log, played=played)

    def listing(self, id: str, log: Experiment) -> Listing:
        names = tuple(variant.name for variant in log.contest.variants)
        summary = Summary(id, log.contest.title, names, log.created_at, log.is_running)
        return self.listed(id, log.created_at, [own_index(log.opened.owner)], summary)

    def topics(self, before: Experiment | None, after: Experiment) -> list[str]:
        return [] if before and self.awaited(before) else self.awaited(after)

    def awaited(self, log: Experiment) -> list[str]:
        return [WORK_ASKED] if log.is_running or log.training else []

    def weigh(self, log: Experiment) -> tuple[int, int]:
        """Counting every object of so many games would hold up the process."""
        return 50_000 + sum(700 + len(each.moves) for each in log.played.values()), 0
