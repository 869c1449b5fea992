"""An experiment's log: the contest, each game as it ends, and any training that it led to."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import msgspec
from attrs import evolve, field, frozen

from .bouts import Bout, Ending, Move
from .contest import Contest
from .effects import Effects


class Opened(msgspec.Struct, frozen=True, tag="opened"):
    time: int
    owner: str
    contest: Contest
    form: str
    """What was typed to ask for it, as a query string."""


class Played(msgspec.Struct, frozen=True, tag="played"):
    index: int
    turns: int
    first_player: int | None
    ending: Ending
    effects: Effects
    moves: tuple[Move, ...]

    def bout(self, contest: Contest) -> Bout:
        own: dict[str, Any] = msgspec.structs.asdict(self)
        return evolve(contest.bout(own.pop("index")), actions=len(self.moves), **own)


class Stopped(msgspec.Struct, frozen=True, tag="stopped"):
    why: str


class TrainingBegan(msgspec.Struct, frozen=True, tag="training-began"):
    variant: int
    time: int
    until: int


class TrainingEnded(msgspec.Struct, frozen=True, tag="training-ended"):
    result: str


Event: TypeAlias = Opened | Played | Stopped | TrainingBegan | TrainingEnded
read_event = msgspec.json.Decoder(Event).decode


@frozen
class Experiment:
    opened: Opened
    version: int = 1
    ended: Mapping[int, Bout] = field(factory=dict)
    """By index. Their moves, which are most of the log, are read from it when they are wanted."""
    versions: Mapping[int, int] = field(factory=dict)
    stopped: str | None = None
    training: TrainingBegan | None = None
    training_result: str | None = None

    @property
    def contest(self) -> Contest:
        return self.opened.contest

    @property
    def is_running(self) -> bool:
        return self.stopped is None and len(self.ended) < self.contest.size

    def after(self, event: Event) -> "Experiment":
        after = evolve(self, version=self.version + 1)
        match event:
            case Played(index):
                ended = {**self.ended, index: evolve(event.bout(self.contest), moves=())}
                return evolve(after, ended=ended, versions={**self.versions, index: after.version})
            case Stopped(why):
                return evolve(after, stopped=why)
            case TrainingBegan():
                return evolve(after, training=event, training_result=None)
            case TrainingEnded(result):
                return evolve(after, training=None, training_result=result)
        raise ValueError("an experiment is opened only once")
