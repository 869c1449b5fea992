"""Work done away from the web processes: RQ jobs, the sweeper, and the bots' training."""

from typing import TYPE_CHECKING, Any

from tabletop import hookimpl

if TYPE_CHECKING:
    import click


@hookimpl
def tabletop_seat_bot(service: Any, game: Any, level: str) -> object:
    from .players import bot_for

    return bot_for(service, game, level)


@hookimpl
def tabletop_commands() -> "list[click.Command]":
    from .arena.command import arena
    from .training.command import train

    return [arena, train]


@hookimpl
def tabletop_log_kinds() -> list[object]:
    from tabletop.service.lab.kind import ExperimentKind

    return [ExperimentKind()]


@hookimpl
def tabletop_reactions() -> list[object]:
    from tabletop.service.lab.running import EXPERIMENTS

    return [EXPERIMENTS]
