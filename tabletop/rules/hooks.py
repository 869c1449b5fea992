"""Every hook that a plugin may implement."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import pluggy

from .bot import Bot
from .house_rule import HouseRule
from .ruleset import Ruleset

if TYPE_CHECKING:
    import click

PROJECT = "tabletop"
hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)


@hookspec
def tabletop_rulesets() -> Iterable[type[Ruleset[Any]]]:  # type: ignore[empty-body]
    """The games that the plugin adds."""


@hookspec
def tabletop_house_rules() -> Iterable[type[HouseRule[Any]]]:  # type: ignore[empty-body]
    """The house rules that the plugin adds."""


@hookspec
def tabletop_bots() -> Iterable[type[Bot]]:  # type: ignore[empty-body]
    """The computer players that the plugin adds."""


@hookspec
def tabletop_commands() -> Iterable["click.Command"]:  # type: ignore[empty-body]
    """The subcommands that the plugin adds to `tabletop`."""
