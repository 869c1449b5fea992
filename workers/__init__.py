"""Work done away from the web processes: RQ jobs, the sweeper, and the bots' training."""

from typing import TYPE_CHECKING

from tabletop import hookimpl

if TYPE_CHECKING:
    import click


@hookimpl
def tabletop_commands() -> "list[click.Command]":
    from .training.command import train

    return [train]
