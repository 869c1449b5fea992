"""Seeded random games of a ruleset and its house rules, with every check made on them."""

import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import ModuleType
from typing import Any

from attrs import frozen

from ..rules import watchdog
from ..rules.game import Game, Position
from ..rules.registry import HouseRuleChoice, Registry
from ..rules.values import Event
from .audit import Audit, random_player
from .bots import added_bots, check_bot
from .faults import CheckFailed, Fault, classes_of
from .hash_seed import check_elsewhere
from .hiding import check_hiding
from .lessons import check_editor, check_lessons
from .match import registry_with
from .names import check_ids, check_overrides
from .shrinking import shrink
from .variants import tables_to_check

GAMES = 5
MAX_ACTIONS = 10_000
_VARIED_SHARE = 10
"""A changed option gets this many times fewer games, and actions in each."""


def check(
    ruleset: str,
    house_rules: Sequence[HouseRuleChoice] = (),
    *,
    plugins: Sequence[ModuleType] = (),
    seats: int | None = None,
    options: Mapping[str, Any] | None = None,
    games: int = GAMES,
    seed: int = 0,
    max_actions: int = MAX_ACTIONS,
) -> None:
    """Play random games, and raise `CheckFailed` if the rules break their contract.

    It takes what a `Match` does, and plays so many `games` for each number of seats. It also tries
    each option that you did not give at its bounds, presets and other choices; those games stop at
    a tenth of `max_actions`. What is suspect but may be sound is a Python warning.
    """
    __tracebackhide__ = True
    if games < 1:
        raise ValueError("games must be at least 1")
    with watchdog.running():
        checker = Checker(registry_with(plugins), max_actions)
        seeds = range(seed, seed + games)
        runs = checker.runs(ruleset, seats, options or {}, house_rules, seeds)
        checker.check_names(runs[0])
        audits = [checker.play(run) for run in runs]
        check_elsewhere(audits, None, plugins)
        checker.conclude(audits)
    for warning in checker.warnings:
        warnings.warn(warning, stacklevel=2)


@frozen
class CheckRun:
    """One game to play. With an option at an extreme, random play need not come to an end."""

    game: Game
    seed: int
    must_end: bool


class Checker:
    """Plays the runs. The slow checks, of views and boards, are made at some positions only.

    Those are a game's first and last, one in every `stride`, and any that follows a mix of events
    which the table has not had before.
    """

    def __init__(
        self, registry: Registry, max_actions: int = MAX_ACTIONS, stride: int = 20
    ) -> None:
        self._registry = registry
        self._max_actions = max_actions
        self._stride = stride
        self._met: set[object] = set()
        self.warnings: list[str] = []

    def runs(
        self,
        ruleset: str,
        seats: int | None,
        options: Mapping[str, Any],
        house_rules: Sequence[HouseRuleChoice],
        seeds: range,
    ) -> list[CheckRun]:
        games, varied = tables_to_check(self._registry, ruleset, seats, options, house_rules)
        return [
            *(CheckRun(game, seed, must_end=True) for seed in seeds for game in games),
            *(CheckRun(g, seed, must_end=False) for g in varied for seed in seeds[::_VARIED_SHARE]),
        ]

    def check_names(self, run: CheckRun) -> None:
        """The checks that come before any game is played."""
        __tracebackhide__ = True
        game, id = run.game, run.game.ruleset.id
        bots = [bot for bot in added_bots(self._registry) if id in (bot.rulesets or [id])]
        self._warn_or_fail(check_ids(self._registry, game), game, run.seed)
        self._warn_or_fail(check_overrides([*classes_of(game), *bots]), game, run.seed)

    def conclude(self, audits: Sequence[Audit]) -> None:
        """The checks that need all of one table's games."""
        __tracebackhide__ = True
        self._warn_or_fail(_final_checks(self._registry, audits), audits[0].game, audits[0].seed)

    def _warn_or_fail(self, check: Iterable[str], game: Game, seed: int) -> None:
        """Run a check that yields warnings, and raises faults that need no action to show them."""
        __tracebackhide__ = True
        try:
            self.warnings = list(dict.fromkeys([*self.warnings, *check]))
        except Fault as fault:
            raise CheckFailed(fault, game, seed, []) from None

    def play(self, run: CheckRun) -> Audit:
        """The game as it was played, or `CheckFailed`."""
        __tracebackhide__ = True

        def is_thorough(played: int, position: Position, events: Sequence[Event]) -> bool:
            kind = (run.game, frozenset(map(type, events)), len(position.to_act))
            is_new = kind not in self._met
            self._met.add(kind)
            is_due = played == 0 or (played + run.seed) % self._stride == 0
            return is_new or is_due or position.outcome is not None

        limit = self._max_actions if run.must_end else self._max_actions // _VARIED_SHARE
        audit = Audit(self._registry, run.game, run.seed, every_board=False)
        audit.run(random_player(run.seed), is_thorough, limit)
        if audit.fault:
            audit = shrink(audit)
        elif run.must_end and not audit.finished:
            audit.fault = Fault("ending", f"A random game is not over after {limit} actions.")
        if audit.fault:
            raise CheckFailed(audit.fault, audit.game, audit.seed, audit.actions)
        return audit


def _final_checks(registry: Registry, audits: Sequence[Audit]) -> Iterator[str]:
    __tracebackhide__ = True
    game, is_sampled = audits[0].game, any(audit.sampled for audit in audits)
    yield from check_hiding(game, [audit.hiding for audit in audits], is_sampled)
    for name in sorted({name for audit in audits for name in audit.changed_attributes}):
        yield f"{name} changes during play. Keep nothing on `self`, unless it is only a cache."
    for bot in added_bots(registry):
        yield from check_bot(bot, audits)
    if not game.house_rules:
        check_lessons(registry, type(game.ruleset))
        check_editor(registry, type(game.ruleset))
