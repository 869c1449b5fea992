"""Asking a bot for one action after another while keeping it to its time for the turn."""

from collections.abc import Callable, Sequence
from time import perf_counter

from ..rules.bot import Bot, Sight
from ..rules.choices import is_forced
from ..rules.errors import PluginError
from ..rules.game import Position
from ..rules.rng import Rng
from ..rules.values import Action, Viewer

LEAST_SECONDS = 0.002
"""What a bot is given when its turn's time is spent and it still has to act."""


class Thinker:
    """One bot in one seat for one turn."""

    def __init__(self, bot: Bot, seat: int, seconds: float, rng: Rng) -> None:
        self.bot = bot
        self.seat = seat
        self.seconds_left = seconds
        self._rng = rng
        self._planned: list[str] = []

    def choose(self, position: Position, history: Callable[[], Sequence[str]] = tuple) -> str:
        """The next action of the plan while that is legal; otherwise the first of a new plan."""
        if not self._next(position):
            legal = position.legal(self.seat)
            self._planned = [legal[0].text] if is_forced(legal) else self._think(position, history)
        if not (action := self._next(position)):
            raise PluginError(self.bot.name, "it chose no legal action")
        del self._planned[0]
        return action.text

    def _next(self, position: Position) -> Action | None:
        text = next(iter(self._planned), None)
        return position.find(self.seat, text) if isinstance(text, str) else None

    def _think(self, position: Position, history: Callable[[], Sequence[str]]) -> list[str]:
        started = perf_counter()
        sight = Sight(position, Viewer(self.seat), history)
        try:
            plan = self.bot.think(sight, self._rng, max(self.seconds_left, LEAST_SECONDS))
            return list(plan.actions)
        except PluginError:
            raise
        except (Exception, SystemExit) as error:
            raise PluginError(self.bot.name, f"think raised {type(error).__name__}") from error
        finally:
            self.seconds_left -= perf_counter() - started
