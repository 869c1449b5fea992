"""Work done away from the web processes: RQ jobs, the sweeper, and matches between bots."""

import click

from tabletop import hookimpl

from .arena.command import arena


@hookimpl
def tabletop_commands() -> list[click.Command]:
    return [arena]
