"""Asking a bot for one action after another while keeping it to its time for the turn."""

from collections.abc import Callable, Sequence
from time import perf_counter

from ..rules.bot import Bot, Sight
from ..rules.errors import PluginError
from ..rules.game import Position
from ..rules.rng import Rng
from ..rules.values import Viewer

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
        legal = [action.text for action in position.legal(self.seat)]
        if not self._planned or self._planned[0] not in legal:
            self._planned = legal[:] if len(legal) == 1 else self._think(position, history)
        if not self._planned or self._planned[0] not in legal:
            raise PluginError(self.bot.name, "it chose no legal action")
        return self._planned.pop(0)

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
