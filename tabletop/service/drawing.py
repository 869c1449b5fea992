"""A plugin's own files: its template, its stylesheet and its rules page."""

import inspect
from collections.abc import Callable, Iterable, MutableMapping, Sequence
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any, TypeAlias

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup, escape
from msgspec.json import decode

from ..kit.drawing import Painter
from ..kit.ruleset import KitRuleset
from ..rules.errors import PluginError
from ..rules.game import Game
from ..rules.house_rule import HouseRule, overrides
from ..rules.overruns import call_plugin
from ..rules.ruleset import Rules, Ruleset
from ..rules.values import Action, Phrase, View, Viewer
from ..tables.commits import encode

_KEPT_DRAWINGS = 8192

Macro: TypeAlias = Callable[..., Markup]


def file_of(rules: type[Rules[Any]], attribute: str) -> Path | None:
    """The file that an attribute such as `template` names, beside the class that names it."""
    name = getattr(rules, attribute)
    if not name:
        return None
    owner = next(cls for cls in rules.__mro__ if attribute in vars(cls))
    return _beside(owner, name)


@lru_cache(maxsize=1024)
def _beside(owner: type, name: str | Path) -> Path:
    return Path(inspect.getfile(owner)).parent / name


def has_scene(ruleset: type[Ruleset[Any]]) -> bool:
    return not ruleset.template and ruleset.scene is not Ruleset.scene


def draw_board(
    game: Game,
    view: View,
    seat: int | None,
    legal: Sequence[Action],
    players: Sequence[str],
    finished: bool = False,
    facing: int | None = None,
) -> Markup | None:
    """The view as HTML; None if the ruleset has neither a template nor a scene.

    A view cannot tell that a table has `finished` by a resignation, an agreement or a clock.
    Where one device plays several seats, the board stays `facing` one of them.
    """
    facing = seat if facing is None else facing
    if has_scene(type(game.ruleset)):
        parts = game.scene(view, Viewer(seat))
        kit = game.ruleset if isinstance(game.ruleset, KitRuleset) else None
        reword = _rewording(game, view, seat)
        painter = Painter(seat, facing, game.seat_names, players, kit, reword)
        return call_plugin(type(game.ruleset), "its scene", painter.scene, parts)
    variables = _variables(game, view, seat, legal, players, finished)
    variables |= {"facing": facing, "ruleset": game.ruleset}
    return _draw(type(game.ruleset), game.ruleset.options, variables)


def draw_panels(
    game: Game,
    view: View,
    seat: int | None,
    legal: Sequence[Action],
    players: Sequence[str],
    finished: bool = False,
    failed: Callable[[PluginError], None] | None = None,
) -> dict[str, Markup]:
    """The panel of each house rule that has something to show, under the rule's id.

    With `failed`, a panel that cannot be drawn is reported to it and left out.
    """
    if not game.chosen:
        return {}
    variables = _variables(game, view, seat, legal, players, finished)
    panels = {}
    for chosen in game.chosen:
        try:
            panel = _draw(chosen.rule, chosen.options, variables)
        except PluginError as error:
            if failed is None:
                raise
            failed(error)
        else:
            if panel and panel.strip():
                panels[chosen.rule.id] = panel
    return panels


def _variables(
    game: Game,
    view: View,
    seat: int | None,
    legal: Sequence[Action],
    players: Sequence[str],
    finished: bool,
) -> dict[str, Any]:
    return {
        "view": view,
        "seat": seat,
        "facing": seat,
        "legal": legal,
        "players": players,
        "seat_names": list(game.seat_names),
        "finished": finished,
        "phrase": _phrasing(game, view, seat),
    }


def _phrasing(game: Game, view: View, seat: int | None) -> Callable[..., str]:
    """What a template calls, as `{% call phrase("goal") %}`, around words that may be changed."""
    if not any(overrides(each.rule, "reword") for each in game.chosen):
        return _unchanged_phrase
    reword = _rewording(game, view, seat)

    def phrase(name: str, subject: Any = None, *, caller: Callable[[], Markup]) -> str:
        return escape(reword(name, _plain(caller()), subject))

    return phrase


def _unchanged_phrase(name: str, subject: Any = None, *, caller: Callable[[], Markup]) -> str:
    return escape(_plain(caller()))


def _rewording(game: Game, view: View, seat: int | None) -> Callable[[str, str, Any], str]:
    rules = [
        each.rule(game.ruleset, each.options, each.rule.memory)
        for each in game.chosen
        if overrides(each.rule, "reword")
    ]

    def reword(name: str, text: str, subject: Any) -> str:
        for rule in rules:
            text = _reworded(rule, Phrase(name, text, view, seat, subject))
        return text

    return reword


_plain = lru_cache(maxsize=1024)(Markup.striptags)


def _reworded(rule: HouseRule[Any], phrase: Phrase) -> str:
    text = call_plugin(type(rule), "reword", rule.reword, phrase)
    if not isinstance(text, str):
        raise PluginError(rule.id, "reword must give a string")
    return text


def _draw(rules: type[Rules[Any]], options: Any, variables: dict[str, Any]) -> Markup | None:
    path = file_of(rules, "template")
    if path is None:
        return None
    return call_plugin(rules, "its template", _render, path, {**variables, "options": options})


def _render(path: Path, variables: dict[str, Any]) -> Markup:
    return Markup(_template(path).render(variables))


class FlatGlobals(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Not Jinja's ChainMap, which it would go through at every render, import and include."""
        return {**self.globals, **(d or {})}


@cache
def _template(path: Path) -> Template:
    environment = FlatGlobals(
        loader=FileSystemLoader(path.parent),
        auto_reload=False,
        cache_size=-1,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"kept": _kept, "kept_each": _kept_each}
    return environment.get_template(path.name)


def _kept(macro: Macro, *arguments: Any, phrase: Callable[..., str] | None = None) -> Markup:
    """A filter: what the macro draws for these JSON values, drawn only the first time.

    `phrase` is passed on. Where a house rule may change the words, nothing is kept.
    """
    if phrase is None or phrase is _unchanged_phrase:
        return _draw_once(macro, phrase, b"[]", encode(arguments))
    return macro(*arguments, phrase=phrase)


def _kept_each(macro: Macro, rows: Iterable[Sequence[Any]], *shared: Any) -> Markup:
    """A filter: a line for each row of arguments, which the `shared` ones follow."""
    draw = partial(_draw_once, macro, None, encode(shared))
    return Markup("\n".join(map(draw, map(encode, rows))))


@lru_cache(maxsize=_KEPT_DRAWINGS)
def _draw_once(macro: Macro, phrase: Any, shared: bytes, own: bytes) -> Markup:
    return macro(*decode(own), *decode(shared), **({"phrase": phrase} if phrase else {}))
