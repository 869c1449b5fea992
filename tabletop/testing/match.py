"""A game that a test plays by hand."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import ModuleType
from typing import Any

from ..rules.errors import IllegalAction, SetupError
from ..rules.game import Game, Position
from ..rules.registry import HouseRuleChoice, Registry
from ..rules.rng import Rng
from ..rules.values import Event, View, Viewer


class Match:
    """A started game with no server. It has the `game`, its `position` and all `events` so far.

    `ruleset` is an id, and each of the `house_rules` is an id or `{"id": …, "options": {…}}`.
    `plugins` are imported modules that need not be installed.
    """

    def __init__(
        self,
        ruleset: str,
        house_rules: Sequence[HouseRuleChoice] = (),
        *,
        plugins: Sequence[ModuleType] = (),
        seats: int | None = None,
        options: Mapping[str, Any] | None = None,
        seed: int = 0,
    ) -> None:
        self.game: Game = registry_with(plugins).new_game(ruleset, seats, options, house_rules)[0]
        position, events = self.game.start(rng_for(seed, 0))
        self.position: Position = position
        self.events: list[Event] = events
        self._seed = seed
        self._played = 0

    def actions(self, seat: int | None = None) -> list[str]:
        """The texts of the seat's legal actions; by default, of every seat's."""
        seats = self.position.to_act if seat is None else [seat]
        return [action.text for each in seats for action in self.position.legal(each)]

    def play(self, *actions: str, seat: int | None = None) -> None:
        """Play each action for the seat; by default, for the first seat that may."""
        for action in actions:
            seats = self.position.to_act if seat is None else [seat]
            able = [each for each in seats if self.position.find(each, action)]
            if not able:
                legal = ", ".join(self.actions(seat)) or "none"
                raise IllegalAction(f"{action} is not legal now. The legal actions are: {legal}.")
            rng = rng_for(self._seed, self._played + 1)
            self.position, events = self.position.play(able[0], action, rng)
            self.events += events
            self._played += 1

    def view(self, seat: int | None = None) -> View:
        """What the seat sees; by default, what a spectator does."""
        return self.position.view(Viewer(seat))


def rng_for(seed: int, action_number: int) -> Rng:
    """Actions count from 1; the setup is number 0."""
    return Rng(f"{seed}/{action_number}")


def replay(
    game: Game, seed: int, actions: Iterable[tuple[int, str]]
) -> Iterator[tuple[Position, list[Event]]]:
    """The position and the events after the setup, and then after each seat's action."""
    position, events = game.start(rng_for(seed, 0))
    yield position, events
    for number, (seat, action) in enumerate(actions, start=1):
        position, events = position.play(seat, action, rng_for(seed, number))
        yield position, events


def registry_with(modules: Sequence[ModuleType]) -> Registry:
    """The installed plugins and these, none of which may fail to load."""
    registry = Registry.load(modules=modules)
    for plugin in registry.plugins[len(registry.plugins) - len(modules) :]:
        if plugin.error:
            raise SetupError("plugins", f"{plugin.name} did not load: {plugin.error}")
    return registry
