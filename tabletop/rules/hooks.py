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
"""Marks a function as a hook that a plugin offers to others. It is pluggy's."""
hookimpl = pluggy.HookimplMarker(PROJECT)
"""Marks a function as a plugin's implementation of the hook of that name. It is pluggy's."""


@hookspec
def tabletop_rulesets() -> Iterable[type[Ruleset[Any]]]:  # type: ignore[empty-body]
    """The subclasses of `Ruleset` that the plugin adds."""


@hookspec
def tabletop_house_rules() -> Iterable[type[HouseRule[Any]]]:  # type: ignore[empty-body]
    """The subclasses of `HouseRule` that the plugin adds."""


@hookspec
def tabletop_bots() -> Iterable[type[Bot]]:  # type: ignore[empty-body]
    """The subclasses of `Bot` that the plugin adds."""


@hookspec
def tabletop_commands() -> Iterable["click.Command"]:  # type: ignore[empty-body]
    """Click commands to add to `tabletop`. Only installed plugins are asked."""


# The rest extend the server. Their types are in `tabletop.extend`, which rules never import.


@hookspec
def tabletop_routes() -> Iterable[Any]:  # type: ignore[empty-body]
    """Flask blueprints, with their templates and static files. An `Api` is one too.

    A route under `/games/<id>` finds its `Ruleset` class in `g.ruleset`.
    """


@hookspec
def tabletop_page_slots() -> Iterable[Any]:  # type: ignore[empty-body]
    """`Slot`s: what the plugin adds to pages that are not its own."""


@hookspec
def tabletop_reactions() -> Iterable[Any]:  # type: ignore[empty-body]
    """`Reaction`s and `LogReaction`s: work that follows a commit."""


@hookspec
def tabletop_jobs() -> Iterable[Any]:  # type: ignore[empty-body]
    """`Job`s: slow work that the workers do."""


@hookspec
def tabletop_log_kinds(service: Any) -> Iterable[Any]:  # type: ignore[empty-body]
    """`LogKind`s: what the plugin stores."""


@hookspec
def tabletop_tags() -> Iterable[Any]:  # type: ignore[empty-body]
    """`Tag`s that tables may carry."""


@hookspec
def tabletop_identify(service: Any, caller: Any) -> Any:
    """The `Person` whom the caller's credentials stand for, or None."""


@hookspec
def tabletop_authorize(service: Any, caller: Any, verb: str, subject: Any) -> Any:
    """A `Refused` if the caller may not enter, open, sit, speak or challenge, or else None."""


@hookspec
def tabletop_find_person(service: Any, id: str) -> Any:
    """The `Person` whom the plugin has stored under that id, or None."""


@hookspec
def tabletop_remember_person(service: Any, caller: Any, name: str | None) -> Any:
    """Store a caller who is about to play, under any name that they typed. Gives the `Person`."""


@hookspec
def tabletop_watch(service: Any, caller: Any, table: str | None) -> Any:
    """A `Watcher` that goes along with a stream that the caller has opened, or None."""


@hookspec
def tabletop_edits_analyses() -> None:
    """Never called. If no plugin has it, an analysis offers its host no moves."""


@hookspec
def tabletop_serve_flags() -> Iterable["click.Option"]:  # type: ignore[empty-body]
    """Flags for `serve`, `web` and `worker`. Their values are in `service.settings.flags`."""


@hookspec
def tabletop_startup(service: Any) -> Any:
    """Called once as a site starts. A line of text that it gives is printed."""


@hookspec
def tabletop_needs() -> Iterable[str]:  # type: ignore[empty-body]
    """The names of the plugins that this one cannot do without."""


@hookspec
def tabletop_hookspecs() -> Iterable[object]:  # type: ignore[empty-body]
    """Modules of `@hookspec` functions: hooks that the plugin offers to others."""
