"""Work done away from the web processes: RQ jobs, the sweeper, bots' matches and training."""

import click

from tabletop import hookimpl

from .arena.command import arena
from .training.command import train


@hookimpl
def tabletop_commands() -> list[click.Command]:
    return [arena, train]
