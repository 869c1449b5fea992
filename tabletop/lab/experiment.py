"""An experiment's log: the contest, each game as it ends, and any training that it led to."""

from collections.abc import Mapping
from functools import cached_property
from typing import TypeAlias

import msgspec
from attrs import evolve, field, frozen

from ..rules.events import event
from .bouts import Bout, Ending, Move
from .contest import Contest
from .effects import Effects


@event("opened")
class Opened:
    owner: str
    contest: Contest
    form: str
    """What was typed to ask for it, as a query string."""


@event("played")
class Played:
    index: int
    turns: int
    first_player: int | None
    ending: Ending
    effects: Effects
    actions: int
    moves: str
    """As JSON. They are most of the log, and only a replay needs to read them."""

    @classmethod
    def of(cls, index: int, bout: Bout) -> "Played":
        assert bout.ending, "only a game that has ended is logged"
        facts = bout.turns, bout.first_player, bout.ending, bout.effects, bout.actions
        return cls(index, *facts, msgspec.json.encode(bout.moves).decode())

    def bout(self, contest: Contest, with_moves: bool = False) -> Bout:
        moves = msgspec.json.decode(self.moves, type=tuple[Move, ...]) if with_moves else ()
        return evolve(
            contest.bout(self.index),
            turns=self.turns,
            first_player=self.first_player,
            ending=self.ending,
            effects=self.effects,
            actions=self.actions,
            moves=moves,
        )


@event("stopped")
class Stopped:
    why: str


@event("training-began")
class TrainingBegan:
    variant: int
    time: int
    until: int


@event("training-ended")
class TrainingEnded:
    result: str


Event: TypeAlias = Opened | Played | Stopped | TrainingBegan | TrainingEnded
EVENTS = (Opened, Played, Stopped, TrainingBegan, TrainingEnded)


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
    def ended(self) -> dict[int, Bout]:
        """The games by their indexes, less their moves."""
        return {index: each.bout(self.contest) for index, each in self.played.items()}

    @property
    def is_running(self) -> bool:
        return self.stopped is None and len(self.played) < self.contest.size

    def after(self, event: Event) -> "Experiment":
        match event:
            case Played(index):
                return evolve(self, played={**self.played, index: event})
            case Stopped(why):
                return evolve(self, stopped=why)
            case TrainingBegan():
                return evolve(self, training=event, training_result=None)
            case TrainingEnded(result):
                return evolve(self, training=None, training_result=result)
        raise ValueError("an experiment is opened only once")
