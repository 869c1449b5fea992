"""Which games may be rated."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from attrs import asdict

from tabletop import Game, SetupError
from tabletop.extend import Log, PluginError, Service, Tag


def why_not_ratable(service: Service, game: Game, bots: Sequence[str]) -> str | None:
    """People can judge the terms before they sit down. A bot accepts any."""
    if len(game.partnerships) < 2:
        return "A rated game needs two sides."
    if "even" in bots:
        return "The even bot changes its strength to suit you, so a game with it cannot be rated."
    usual, position_options = _usual_options(service.registry, game.ruleset.id, game.seats)
    options = asdict(game.ruleset.options)
    changed = {name for name, value in options.items() if usual.get(name) != value}
    if changed & position_options:
        return "A game from a set-up position cannot be rated."
    if bots and (changed or game.chosen):
        return "Against a bot, only the plain game is rated: no house rules, and the usual options."
    return None


def counts(service: Service, log: Log) -> bool:
    """Whether a table that was made as a rated one has ended in a result that is rated."""
    table = log.table
    if not table.was_played_out:
        return False
    movers = {
        change.seat
        for before, change in zip(log.tables, log.changes[1:], strict=False)
        if change.action is not None
        and change.seat is not None
        and not before.player(change.seat).left
    }
    bots = [player.bot or "" for player in table.players if player and not player.person]
    return len(movers) == len(table.players) and not why_not_ratable(service, log.game, bots)


@lru_cache(maxsize=256)
def _usual_options(registry: Any, id: str, seats: int) -> tuple[dict[str, object], set[str]]:
    """The default options, and the names of those that the board editor changes."""
    try:
        ruleset = registry.new_game(id, seats)[0].ruleset
    except (SetupError, PluginError):
        return {}, set()  # It has no plain game for these seats, or is no longer installed.
    usual = asdict(ruleset.options)
    edited = (asdict(options).items() for _, options in ruleset.position_edits())
    return usual, {name for each in edited for name, value in each if value != usual[name]}


RATED = Tag(
    "rated",
    ("no-copies", "no-hints", "no-takebacks", "no-bot-draws", "no-guests", "no-idling"),
    is_flag=True,
    why_not=why_not_ratable,
)
