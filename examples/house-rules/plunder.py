"""A house rule for pyramid Focus that changes what a card does, and what it says."""

from collections.abc import Iterable

from focus_icehouse import Added, Card, CardRule, Play, Pyramid, PyramidBoard
from tabletop import Event, Rng, hookimpl


class Plunder(CardRule):
    """A Summon that hits a rival's pyramid brings you back a small one of the same colour."""

    id = "plunder"
    name = "Plunder"

    def follow_up(self, board: PyramidBoard, play: Play, rng: Rng) -> Iterable[Event]:
        """Hand over the loot. A play that was interrupted never gets here, so it earns none.

        `play.type` is what the card was played as, so an artifact can plunder too.
        """
        victim, raider = play.before, board.caster
        if play.type == "summon" and victim and raider is not None and victim.owner != raider:
            yield Added(Pyramid(raider, victim.colour, 1))

    def card_text(self, card: Card, text: str) -> str:
        """Add to the card's words rather than replace them, so that other rules' words stay."""
        return f"{text}; loot a rival’s" if card.type == "summon" else text


@hookimpl
def tabletop_house_rules() -> list[type[Plunder]]:
    """Tell Tabletop which rules this file holds."""
    return [Plunder]
