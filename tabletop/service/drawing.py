"""A ruleset's own files: its board template, its stylesheet and its rules page."""

import inspect
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup

from ..rules.errors import PluginError
from ..rules.game import Game
from ..rules.ruleset import Ruleset
from ..rules.values import Action, View


def file_of(ruleset: type[Ruleset[Any]], attribute: str) -> Path | None:
    """The file that an attribute such as `template` names, beside the class that names it."""
    name: str | None = getattr(ruleset, attribute)
    owner = next(cls for cls in ruleset.__mro__ if attribute in vars(cls))
    return Path(inspect.getfile(owner)).parent / name if name else None


def draw_board(
    game: Game, view: View, seat: int | None, legal: Sequence[Action], players: Sequence[str]
) -> Markup | None:
    """The view as HTML; None if the ruleset has no template."""
    ruleset = game.ruleset
    try:
        path = file_of(type(ruleset), "template")
        if path is None:
            return None
        html = _template(path).render(
            view=view,
            seat=seat,
            legal=legal,
            players=players,
            seat_names=[game.seat_name(each) for each in range(game.seats)],
            options=ruleset.options,
        )
    except Exception as error:
        raise PluginError(ruleset.id, f"its template raised {type(error).__name__}") from error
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
