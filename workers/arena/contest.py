"""From what was asked for to a report: which bouts to play, and gathering their results."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from typing import Any

from attrs import frozen
from rich.console import Console
from rich.progress import track

from tabletop.bots.trainee import is_trained_level
from tabletop.rules.errors import SetupError
from tabletop.rules.game import Game
from tabletop.rules.registry import HouseRuleChoice, Registry, Setup

from ..shelves import digest_of
from .bout import UNTRAINED, Bout
from .report import Report

Venue = Callable[[Sequence[Bout], Sequence[bytes]], Generator[tuple[int, Bout], None, None]]
"""Plays the bouts, given the weights that they name."""
Learnt = Callable[[Sequence[Game]], Sequence[bytes | None]]
"""The weights that play each game, if any."""


@frozen
class Contest:
    ruleset: str
    seats: int | None
    options: dict[str, Any]
    house_rules: Sequence[HouseRuleChoice]
    levels: Sequence[str]
    games: int
    seconds: float
    seed: int
    max_actions: int

    def hold(self, registry: Registry, venue: Venue, learnt: Learnt | None = None) -> Report:
        variants = self._variants(registry)
        seats = variants[0].seats
        if len(self.levels) not in (1, seats):
            raise SetupError("bots", f"Give one --bot for all {seats} seats, or one for each.")
        lineup = tuple(self.levels) * (seats // len(self.levels))
        players = {lv: _player(registry, variants, lv.removeprefix(UNTRAINED)) for lv in lineup}
        weights = learnt(variants) if learnt else [None] * len(variants)
        digests = [digest_of(each) if each else None for each in weights]
        trained = [[lv for lv in lineup if is_trained_level(registry, g, lv)] for g in variants]

        # The variants take turns, so that a busy spell on the machine weighs on both alike.
        setups = [Setup.of(game) for game in variants]
        bouts = [
            Bout(
                setup,
                levels,
                tuple(players[level] for level in levels),
                self.seconds,
                self.seed + number,
                self.max_actions,
                tuple(digest if level in uses else None for level in levels),
            )
            for number, levels in enumerate(self._rotations(lineup))
            for setup, digest, uses in zip(setups, digests, trained, strict=True)
        ]
        console = Console(stderr=True)
        quiet = not console.is_terminal
        with closing(venue(bouts, list(filter(None, weights)))) as results:
            ended = dict(
                track(
                    results, "Playing", len(bouts), console=console, transient=True, disable=quiet
                )
            )
        in_order = [ended[index] for index in range(len(bouts))]
        return Report(variants, [in_order[i :: len(setups)] for i in range(len(setups))])

    def _variants(self, registry: Registry) -> list[Game]:
        seats = self.seats
        if seats is None and len(self.levels) > 1:
            seats = len(self.levels)
        asked = registry.new_game(self.ruleset, seats, self.options, self.house_rules)[0]
        return [Game(asked.ruleset), asked] if self.house_rules else [asked]

    def _rotations(self, lineup: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
        """Different bots play whole rounds, in which each has each seat once."""
        extra = -self.games % len(lineup) if len(set(lineup)) > 1 else 0
        for number in range(self.games + extra):
            shift = number % len(lineup)
            yield lineup[shift:] + lineup[:shift]


def _player(registry: Registry, variants: Sequence[Game], level: str) -> str:
    """The same bot plays every variant, so that a change is the rule's and not the player's."""

    def able(level: str) -> list[str]:
        bots = filter(None, (registry.bot(game, level) for game in variants))
        return [bot.name for bot in bots if all(map(bot.plays, variants))]

    if not able(level):
        offer = ", ".join(filter(able, registry.levels_for(variants[0].ruleset.id)))
        raise SetupError("bots", f"No bot called {level} plays this game. Try {offer}.")
    return able(level)[0]
