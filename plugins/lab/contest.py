"""The games to play, and what each came to. It is plain data, so a report outlives the plugins."""

from typing import Any

import msgspec
from attrs import evolve, frozen

from tabletop import event
from tabletop.extend import BotGame, Ending, Setup

from .effects import Effects

UNTRAINED = "untrained:"
"""Before a level, it keeps that seat from using what was learnt."""


@event("played")
class Played:
    index: int
    turns: int
    first_player: int | None
    ending: Ending
    effects: Effects
    actions: int
    moves: str
    """As JSON, since only a replay needs to read them. Empty if they were not kept."""
    cpu_seconds: float = 0


@frozen
class Variant:
    name: str
    setup: Setup
    options: dict[str, dict[str, Any]]
    """All that can be set: the ruleset's under "", and each house rule's under its id."""
    against: int | None
    """The variant that it is compared with."""
    goal: str = "known"
    """Whether the bots were written for its ending, are "told" of it, or are left "untold"."""
    changes_setup: bool = False
    trainable: tuple[str, ...] = ()
    """The levels in the contest that play with what is learnt."""
    learnt: str | None = None
    """The digest of what has been."""
    training_command: str | None = None
    smallest_side: int | None = None
    """The fewest seats that win together. The oldest experiments do not say."""

    @property
    def is_trained(self) -> bool:
        return bool(self.learnt and self.trainable)


@frozen
class Contest:
    """Its games are numbered in rounds of one for each variant, all with the same seed.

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
    cpu_minutes: float | None = None
    is_search: bool = False
    """Whether the variants are the values of one option, of which the fairest is sought."""

    @property
    def size(self) -> int:
        return self.rounds * len(self.variants)

    def variant_of(self, index: int) -> Variant:
        return self.variants[index % len(self.variants)]

    def seed_of(self, index: int) -> int:
        return self.seed + index // len(self.variants)

    def levels_of(self, index: int) -> tuple[str, ...]:
        shift = index // len(self.variants) % len(self.lineup)
        return self.lineup[shift:] + self.lineup[:shift]

    def game(self, index: int) -> BotGame:
        variant, levels = self.variant_of(index), self.levels_of(index)
        return BotGame(
            variant.setup,
            tuple(level.removeprefix(UNTRAINED) for level in levels),
            tuple(self.players[level] for level in levels),
            self.seconds,
            self.seed_of(index),
            self.max_actions,
            tuple(variant.learnt if level in variant.trainable else None for level in levels),
        )

    def replay(self, played: Played) -> BotGame:
        moves = msgspec.json.decode(played.moves, type=tuple[tuple[int, str, str], ...])
        return evolve(self.game(played.index), moves=moves)
