"""Checks of the files of a game and its house rules, and of the HTML that they draw."""

from collections.abc import Sequence
from html.parser import HTMLParser
from itertools import product
from urllib.parse import unquote, urlsplit

from ..rules.game import Game, Position
from ..rules.rng import Rng
from ..rules.values import Action, Viewer
from ..service.drawing import draw_board, draw_panels, file_of
from ..service.pictures import SUFFIXES, find_picture, is_relative
from .faults import Fault, classes_of
from .views import all_viewers

_MARKUP_NAME = "<script>"
"""A player's name that shows up as a script if a template does not let it be escaped."""


def check_files(game: Game) -> None:
    named = [*product(classes_of(game), ("template", "stylesheet"))]
    for rules, attribute in [*named, *product([type(game.ruleset)], ("manual", "picture"))]:
        path = file_of(rules, attribute)
        if path and not path.is_file():
            raise Fault("pages", f"The {attribute} {path} does not exist.")
        if path and attribute == "manual" and not path.read_text("utf-8").startswith("# "):
            raise Fault("pages", f"The first line of {path.name} must be a title: # Like this")


def check_waiting_board(game: Game) -> None:
    """A table that still has empty seats shows the state before the setup."""
    for viewer in (Viewer(), Viewer(game.seats - 1)):
        check_board(game.initial(), viewer)


def check_boards(position: Position, rng: Rng | None) -> None:
    """Every viewer's board or, since drawing is slow, a mover's and one that `rng` picks."""
    game = position.game
    movers = [(Viewer(seat), position.legal(seat)) for seat in position.to_act]
    # A seat that is to act has no actions in a replay.
    others: list[tuple[Viewer, tuple[Action, ...]]] = [
        (viewer, ()) for viewer in [*all_viewers(game), Viewer(0, revealed=True)]
    ]
    for viewer, legal in [rng.choice(movers), rng.choice(others)] if rng else [*movers, *others]:
        check_board(position, viewer, legal, _MARKUP_NAME)


def check_board(
    position: Position, viewer: Viewer, legal: Sequence[Action] = (), player: str = ""
) -> None:
    game = position.game
    # A resignation can finish a table at any position, and all is then revealed to its seats.
    finished = position.outcome is not None or (viewer.revealed and viewer.seat is not None)
    given = game, position.view(viewer), viewer.seat, legal, [player] * game.seats, finished
    _Linter("The board", game).feed(str(draw_board(*given) or ""))
    for id, panel in draw_panels(*given).items():
        _Linter(f"The panel of {id}", game).feed(str(panel))


def _check_picture(what: str, address: str, game: Game) -> None:
    if urlsplit(address).scheme or address.startswith("//"):
        problem = "which the page's content security policy blocks. Ship it beside the module"
    elif is_relative(address) and not find_picture(classes_of(game), unquote(address)):
        problem = f"but there is no such file ({', '.join(SUFFIXES)}) beside the module"
    else:
        return
    raise Fault("pages", f"{what} has the picture {address[:100]!r}, {problem}.")


class _Linter(HTMLParser):
    def __init__(self, what: str, game: Game) -> None:
        super().__init__()
        self._what = what
        self._game = game

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        blocked = "which the page's content security policy blocks"
        if tag in ("script", "style"):
            advice = "Is a player's name marked safe?" if tag == "script" else "Use `stylesheet`."
            raise Fault("pages", f"{self._what} has a <{tag}>, {blocked}. {advice}")
        attributes = dict(attrs)
        for name in attributes:
            if name == "style" or name.startswith("on"):
                raise Fault("pages", f"{self._what} has a <{tag} {name}=...>, {blocked}.")
        if tag in ("img", "image"):
            address = (
                attributes.get("src") or attributes.get("href") or attributes.get("xlink:href")
            )
            _check_picture(self._what, address or "", self._game)
        if "data-pick" in attributes and not attributes.get("aria-label") and tag != "button":
            pick = attributes["data-pick"]
            raise Fault("pages", f'{self._what}: <{tag} data-pick="{pick}"> needs an aria-label.')
