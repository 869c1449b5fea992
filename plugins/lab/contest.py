"""The games to play, and what each came to. It is plain data, so a report outlives the plugins."""

from hashlib import sha256
from typing import Any

import msgspec
from attrs import evolve, frozen

from tabletop import event
from tabletop.extend import BotGame, Setup

from .effects import Effects

UNTRAINED = "untrained:"
"""Before a level, it keeps that seat from using what was learnt."""


@frozen
class Ending:
    """An `Outcome` as it is stored. `reason` is None if the game was stopped at `max_actions`."""

    winners: tuple[int, ...] = ()
    reason: str | None = None
    scores: tuple[float, ...] = ()
    places: tuple[int, ...] = ()
    lost: bool = False

    def points(self, seat: int, seats: int) -> float:
        """A game is worth one point, shared by its winners or, in a draw, by everyone."""
        sharers = self.winners or range(seats)
        return 0 if self.lost else (seat in sharers) / len(sharers)

    @property
    def words(self) -> str:
        return "Stopped at the limit of actions" if self.reason is None else self.reason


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


def digest_of(weights: bytes) -> str:
    return sha256(weights).hexdigest()[:32]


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
            tuple(variant.is_trained and level in variant.trainable for level in levels),
        )

    def replay(self, played: Played) -> BotGame:
        moves = msgspec.json.decode(played.moves, type=tuple[tuple[int, str, str], ...])
        return evolve(self.game(played.index), moves=moves)
