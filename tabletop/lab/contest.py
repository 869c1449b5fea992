"""The games to play. It is plain data, so that its report outlives the plugins."""

from typing import Any, Literal, TypeAlias

from attrs import frozen

from ..rules.registry import Setup
from .bouts import Bout

Goal: TypeAlias = Literal["known", "told", "untold"]
"""Whether the bots were written for the way a variant ends, have its rules' word, or neither."""


@frozen
class Variant:
    name: str
    setup: Setup
    options: dict[str, dict[str, Any]]
    """All that can be set: the ruleset's under "", and each house rule's under its id."""
    against: int | None
    """The variant that it is compared with."""
    goal: Goal = "known"
    changes_setup: bool = False
    trainable: tuple[str, ...] = ()
    """The levels in the contest that play with what is learnt."""
    learnt: str | None = None
    """The digest of what has been."""
    training_command: str | None = None

    @property
    def is_trained(self) -> bool:
        return bool(self.learnt and self.trainable)


@frozen
class Contest:
    """Its bouts are numbered in rounds of one for each variant, all with the same seed.

    So a busy spell on the machine weighs on every variant alike, and it can stop at any round.
    """

    title: str
    seat_names: tuple[str, ...]
    variants: tuple[Variant, ...]
    lineup: tuple[str, ...]
    """The seats' levels in the first round. They rotate."""
    players: dict[str, str]
    """The name of the bot behind each level."""
    rounds: int
    seconds: float
    seed: int
    max_actions: int

    @property
    def size(self) -> int:
        return self.rounds * len(self.variants)

    def variant_of(self, index: int) -> Variant:
        return self.variants[index % len(self.variants)]

    def bout(self, index: int) -> Bout:
        round, variant = index // len(self.variants), self.variant_of(index)
        shift = round % len(self.lineup)
        levels = self.lineup[shift:] + self.lineup[:shift]
        return Bout(
            variant.setup,
            levels,
            tuple(self.players[level] for level in levels),
            self.seconds,
            self.seed + round,
            self.max_actions,
            tuple(variant.learnt if level in variant.trainable else None for level in levels),
        )
