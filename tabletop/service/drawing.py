"""A plugin's own files: its template, its stylesheet and its rules page."""

import inspect
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup

from ..rules.errors import PluginError
from ..rules.game import Game
from ..rules.ruleset import Rules
from ..rules.values import Action, View


def file_of(rules: type[Rules[Any]], attribute: str) -> Path | None:
    """The file that an attribute such as `template` names, beside the class that names it."""
    name: str | None = getattr(rules, attribute)
    owner = next(cls for cls in rules.__mro__ if attribute in vars(cls))
    return Path(inspect.getfile(owner)).parent / name if name else None


def draw_board(
    game: Game, view: View, seat: int | None, legal: Sequence[Action], players: Sequence[str]
) -> Markup | None:
    """The view as HTML; None if the ruleset has no template."""
    return _draw(game, type(game.ruleset), game.ruleset.options, view, seat, legal, players)


def draw_panels(
    game: Game, view: View, seat: int | None, legal: Sequence[Action], players: Sequence[str]
) -> dict[str, Markup]:
    """The panel of each house rule that has one, under the rule's id."""
    panels = {
        chosen.rule.id: _draw(game, chosen.rule, chosen.options, view, seat, legal, players)
        for chosen in game.chosen
    }
    return {id: panel for id, panel in panels.items() if panel}


def _draw(
    game: Game,
    rules: type[Rules[Any]],
    options: Any,
    view: View,
    seat: int | None,
    legal: Sequence[Action],
    players: Sequence[str],
) -> Markup | None:
    try:
        path = file_of(rules, "template")
        if path is None:
            return None
        html = _template(path).render(
            view=view,
            seat=seat,
            legal=legal,
            players=players,
            seat_names=[game.seat_name(each) for each in range(game.seats)],
            options=options,
        )
    except Exception as error:
        raise PluginError(rules.id, f"its template raised {type(error).__name__}") from error
    return Markup(html)


@cache
def _template(path: Path) -> Template:
    environment = Environment(
        loader=FileSystemLoader(path.parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template(path.name)
