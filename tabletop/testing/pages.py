"""Checks of a ruleset's files, and of the HTML that its template draws."""

from html.parser import HTMLParser

from ..rules.game import Game, Position
from ..rules.rng import Rng
from ..rules.values import Action, Viewer
from ..service.drawing import draw_board, file_of
from .faults import Fault
from .views import ALL_SEEING, viewers

_MARKUP_NAME = "<script>"
"""A player's name that shows up as a script if a template does not let it be escaped."""


def check_files(game: Game) -> None:
    for attribute in ("template", "stylesheet", "manual", "picture"):
        path = file_of(type(game.ruleset), attribute)
        if path and not path.is_file():
            raise Fault("pages", f"The {attribute} {path} does not exist.")
        if path and attribute == "manual" and not path.read_text("utf-8").startswith("# "):
            raise Fault("pages", f"The first line of {path.name} must be a title: # Like this")


def check_waiting_board(game: Game) -> None:
    """A table that still has empty seats shows the state before the setup."""
    for viewer in (Viewer(), Viewer(game.seats - 1)):
        _lint(draw_board(game, game.initial().view(viewer), viewer.seat, (), [""] * game.seats))


def check_boards(position: Position, rng: Rng | None) -> None:
    """Every viewer's board or, since drawing is slow, a mover's and one that `rng` picks."""
    game = position.game
    movers = [(Viewer(seat), position.legal(seat)) for seat in position.to_act]
    # A seat that is to act has no actions in a replay.
    others: list[tuple[Viewer, tuple[Action, ...]]] = [
        (viewer, ()) for viewer in [*viewers(game), ALL_SEEING, Viewer(0, revealed=True)]
    ]
    for viewer, legal in [rng.choice(movers), rng.choice(others)] if rng else [*movers, *others]:
        view = position.view(viewer)
        _lint(draw_board(game, view, viewer.seat, legal, [_MARKUP_NAME] * game.seats))


def _lint(html: str | None) -> None:
    if html:
        _Linter().feed(str(html))


class _Linter(HTMLParser):
    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        blocked = "which the page's content security policy blocks"
        if tag in ("script", "style"):
            advice = "Is a player's name marked safe?" if tag == "script" else "Use `stylesheet`."
            raise Fault("pages", f"The board has a <{tag}>, {blocked}. {advice}")
        attributes = dict(attrs)
        for name in attributes:
            if name == "style" or name.startswith("on"):
                raise Fault("pages", f"The board has a <{tag} {name}=...>, {blocked}.")
        if "data-pick" in attributes and not attributes.get("aria-label") and tag != "button":
            pick = attributes["data-pick"]
            raise Fault("pages", f'<{tag} data-pick="{pick}"> needs an aria-label.')
