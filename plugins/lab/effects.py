"""How often house rules mattered in a game, found by asking the plain game about each state."""

from contextlib import suppress
from typing import Any

from attrs import evolve, frozen

from tabletop import Position, Rng
from tabletop.extend import PluginError


@frozen
class Effects:
    added: int = 0
    """Actions that were on offer only through the rules, over all of the game's choices."""
    forbidden: int = 0
    played: int = 0
    """Added actions that a bot chose."""
    altered: int = 0
    """Other actions whose events were not the plain game's."""
    touched: int = 0
    """Choices at which any of these happened."""
    decided: bool = False
    """Whether the plain game would have ended elsewhere, or with other winners."""

    def after(self, before: Position, played: Any) -> "Effects":
        if before.game.house_rules:
            # A ruleset may fail on what its house rules have made of the state.
            with suppress(PluginError):
                return self._after(before, played)
        return self

    def _after(self, before: Position, played: Any) -> "Effects":
        plainly, seat = before.plain, played.seat
        if plainly.outcome:
            return evolve(self, decided=True)
        real, usual = ({x.text for x in each.legal(seat)} for each in (before, plainly))
        is_added = not plainly.find(seat, played.action)
        is_altered = not is_added and (
            plainly.play(seat, played.action, Rng(played.seed))[1] != played.events
        )
        ending = played.position.outcome
        usual_ending = ending and played.position.plain.outcome
        return Effects(
            self.added + len(real - usual),
            self.forbidden + len(usual - real),
            self.played + is_added,
            self.altered + is_altered,
            self.touched + (real != usual or is_altered),
            self.decided or (ending and ending.winners) != (usual_ending and usual_ending.winners),
        )
