"""A ruleset with its options and house rules, and the positions that play passes through."""

import traceback
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from attrs import frozen

from . import choices, overruns
from .errors import IllegalAction, PluginError, PluginOverran
from .events import EventTypes
from .house_rule import HouseRule, has_secrets, overrides
from .rng import Rng
from .ruleset import Rules, Ruleset
from .sentences import Sentence, joined
from .values import Action, Event, Mark, Outcome, View, Viewer
from .watchdog import PLUGIN_FAULTS, limited

MAX_PROCEEDS = 1000
"""How often a game may go on by itself before someone must have an action."""
MAX_OVERRUNS = 3
"""How often one function may run over its time at one table before it is no longer called."""


@frozen
class Chosen:
    """A house rule as one table plays it."""

    rule: type[HouseRule[Any]]
    options: Any


class Game:
    """One table's `ruleset` instance, number of `seats` and the ids of its `house_rules`.

    `secrets` says whether any of them hides something. What they raise becomes a `PluginError`.
    `chosen` has each house rule's class, as `rule`, with its `options`.
    """

    def __init__(
        self,
        ruleset: Ruleset[Any],
        chosen: Sequence[Chosen] = (),
        editions: Mapping[str, str] | None = None,
    ) -> None:
        if not callable(ruleset.marks):
            raise PluginError(ruleset.id, "self.marks hides the function marks: rename it")
        self.ruleset = ruleset
        self.editions = editions or {}
        """Of those of its plugins that come from a folder, by id."""
        self.removed: tuple[str, ...] = ()
        """Those that the host has removed, and that run only from an archived edition."""
        self._overruns: tuple[tuple[str, str], ...] = ()
        self.seats = ruleset.seats
        self.house_rules = tuple(choice.rule.id for choice in chosen)
        self.secrets = ruleset.secrets or any(has_secrets(choice.rule) for choice in chosen)
        self.chosen = tuple(chosen)
        self._remembers = any(overrides(choice.rule, "remember") for choice in chosen)
        self._layers = self._wrap([choice.rule.memory for choice in chosen])
        self._falls_back = bool(chosen) or type(ruleset).fallback is not Rules.fallback

    @cached_property
    def event_types(self) -> EventTypes:
        own = {f"{choice.rule.id}/": choice.rule.events for choice in self.chosen}
        return EventTypes({"": self.ruleset.events, **own})

    @cached_property
    def plain(self) -> "Game":
        """The same ruleset, options and seats, with no house rules."""
        return Game(self.ruleset)

    @cached_property
    def seat_names(self) -> tuple[str, ...]:
        return tuple(map(self.seat_name, range(self.seats)))

    @cached_property
    def partnerships(self) -> tuple[tuple[int, ...], ...]:
        sides = tuple(map(tuple, self._list(self.ruleset.partnerships)))
        if sorted(seat for side in sides for seat in side) != list(range(self.seats)):
            raise PluginError(self.ruleset.id, "its partnerships do not name each seat once")
        return sides

    @property
    def teams(self) -> tuple[tuple[int, ...], ...]:
        """The partnerships, unless every seat is on its own."""
        return self.partnerships if len(self.partnerships) < self.seats else ()

    def initial(self) -> "Position":
        """The position before the setup."""
        return Position(self, self._call(self._rules.initial), self._layers)

    def start(self, rng: Rng) -> tuple["Position", list[Event]]:
        """The position at which the first action is asked for, and the events that led to it."""
        position = self.initial()
        return position._settle(self._list(self._rules.setup, position.state, rng), rng)

    def describe(self, events: Iterable[Event], viewer: Viewer) -> str:
        """The events as the viewer reads them in the move list."""
        return " ".join(self._sentences(events, viewer))

    def sentence(self, events: Iterable[Event], viewer: Viewer) -> Sentence:
        """The same words, with their short form."""
        return joined(self._sentences(events, viewer))

    def reveals(self, events: Iterable[Event]) -> bool:
        """Whether any of the events shows a secret."""
        return any(self._call(self._rules.reveals, event) for event in events)

    def scene(self, view: View, viewer: Viewer) -> tuple[Any, ...]:
        """House rules have only their starting memories here, so it cannot show a secret."""
        return self._list(self._rules.scene, view, viewer)

    def seat_name(self, seat: int) -> str:
        return str(self._call(self._rules.seat_name, seat))

    @property
    def _rules(self) -> Rules[Any]:
        return self._layers[-1] if self._layers else self.ruleset

    def _sentences(self, events: Iterable[Event], viewer: Viewer) -> list[str]:
        return [*filter(None, (self._call(self._rules.describe, x, viewer) for x in events))]

    def _wrap(self, memories: Iterable[Any]) -> tuple[HouseRule[Any], ...]:
        layers: list[HouseRule[Any]] = []
        for choice, memory in zip(self.chosen, memories, strict=True):
            layers.append(
                choice.rule(layers[-1] if layers else self.ruleset, choice.options, memory)
            )
        return tuple(layers)

    @limited
    def _call(self, function: Any, *arguments: Any) -> Any:
        if overruns.known:
            self._refuse_repeat(function, arguments)
        try:
            return function(*arguments)
        except PLUGIN_FAULTS as error:
            raise self._blame(error, function, arguments) from error

    @limited
    def _list(self, function: Any, *arguments: Any) -> tuple[Any, ...]:
        if overruns.known:
            self._refuse_repeat(function, arguments)
        try:
            return tuple(function(*arguments))
        except PLUGIN_FAULTS as error:
            raise self._blame(error, function, arguments) from error

    def _blame(self, error: BaseException, function: Any, arguments: Sequence[Any]) -> PluginError:
        """Name the innermost plugin whose own code was running."""
        culprit, doing = function.__self__, function.__name__
        for frame, _ in traceback.walk_tb(error.__traceback__):
            owner = frame.f_locals.get("self")
            if isinstance(owner, Rules) and frame.f_globals["__name__"] != HouseRule.__module__:
                culprit = owner
        inputs = self._inputs(function, arguments)
        failure = overruns.failure(error, culprit.id, doing, f"{self._code} {doing}", inputs)
        if isinstance(failure, PluginOverran):
            self._overruns += ((culprit.id, doing),)
        return failure

    def _refuse_repeat(self, function: Any, arguments: Sequence[Any]) -> None:
        place = f"{self._code} {function.__name__}"
        if place in overruns.known:
            overruns.refuse_repeat(place, self._inputs(function, arguments))
            earlier = [each for each in self._overruns if each[1] == function.__name__]
            if len(earlier) >= MAX_OVERRUNS:
                raise overruns.overran(*earlier[-1])

    @cached_property
    def _code(self) -> str:
        """What tells these rules from any others, even from another edition of the same."""
        classes = [type(self.ruleset), *(choice.rule for choice in self.chosen)]
        return " ".join(f"{cls.__module__}.{cls.id}" for cls in classes)

    def _inputs(self, function: Any, arguments: Sequence[Any]) -> list[Any]:
        rules, inputs = function.__self__, [self.seats, self.ruleset.options, arguments]
        while isinstance(rules, HouseRule):
            inputs += [rules.options, rules.memory]
            rules = rules._inner
        return inputs


class Position:
    """A `game` in one `state`. It never changes; `play` gives the next one."""

    __slots__ = ("_layers", "_legal", "_outcome", "_rules", "_to_act", "game", "state")

    def __init__(self, game: Game, state: Any, layers: tuple[HouseRule[Any], ...]) -> None:
        self.game = game
        self.state = state
        self._layers = layers
        self._rules: Rules[Any] = layers[-1] if layers else game.ruleset
        self._legal: list[tuple[Action, ...]] | None = None
        self._outcome: Outcome | None = None
        self._to_act: tuple[int, ...] = ()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return bool(self.state == other.state and self.memories == other.memories)

    def __repr__(self) -> str:
        return f"Position({self.state!r}, memories={self.memories!r})"

    @property
    def memories(self) -> dict[str, Any]:
        """Each house rule's own state, under its id."""
        return {layer.id: layer.memory for layer in self._layers}

    @property
    def plain(self) -> "Position":
        """The same state in the plain game, which may fail on what house rules have made of it."""
        return Position(self.game.plain, self.state, ())

    @property
    def outcome(self) -> Outcome | None:
        if self._legal is None:
            self._actions()
        return self._outcome

    @property
    def to_act(self) -> tuple[int, ...]:
        """The seats that have actions."""
        if self._legal is None:
            self._actions()
        return self._to_act

    def legal(self, seat: int) -> tuple[Action, ...]:
        return (self._legal or self._actions())[seat]

    def find(self, seat: int, text: str) -> Action | None:
        """The legal action that the text plays, if any. A choice is put in its canonical form."""
        return choices.find(self.legal(seat), text)

    def candidates(self, seat: int) -> tuple[Action, ...]:
        """Actions for a search to try: the legal ones, with a few ways to make each choice."""
        return choices.candidates(self.legal(seat))

    def play(self, seat: int, action: str, rng: Rng) -> tuple["Position", list[Event]]:
        """The next position and the events that led to it. An illegal action is a `ValueError`."""
        for listed in self.legal(seat):
            if listed.text == action:
                break
        else:
            if (member := self.find(seat, action)) is None:
                raise IllegalAction(action)
            action = member.text
        return self._settle(self.game._list(self._rules.decide, self.state, seat, action, rng), rng)

    def after(self, events: Iterable[Event]) -> "Position":
        """The position once these events have happened. It consults `evolve` and no rule."""
        game, state, layers, rules = self.game, self.state, self._layers, self._rules
        for event in events:
            state = game._call(rules.evolve, state, event)
            if game._remembers:
                layers = game._wrap([game._call(rule.remember, state, event) for rule in layers])
                rules = layers[-1]
        return Position(game, state, layers)

    def starts_turn(self, before: "Position") -> bool:
        """Whether a turn started with the action that led from `before` to here."""
        turn = self.game._call(self._rules.turn, self.state)
        if turn is not None:
            return bool(turn != self.game._call(before._rules.turn, before.state))
        # While the last seats are still answering a question put to several, its turn goes on.
        return not set(self.to_act) <= set(before.to_act)

    def view(self, viewer: Viewer) -> View:
        view: View = self.game._call(self._rules.view, self.state, viewer)
        return view

    def notes(self, viewer: Viewer) -> dict[str, str]:
        """What each house rule has to tell the viewer, under its id."""
        return {rule.id: self.game._call(rule.note, self.state, viewer) for rule in self._layers}

    def marks(self, viewer: Viewer) -> tuple[Mark, ...]:
        """What the rules draw on the board for the viewer."""
        marks = self.game._list(self._rules.marks, self.state, viewer)
        if not all(isinstance(mark, Mark) for mark in marks):
            raise PluginError(self._rules.id, "marks must list Marks; if it is a helper, rename it")
        return marks

    def evaluate(self, seat: int) -> float | None:
        """The seat's prospects from -1 to 1, if the rules can say."""
        score: float | None = self.game._call(self._rules.evaluate, self.state, seat)
        return score

    def sample(self, viewer: Viewer, rng: Rng) -> "Position | None":
        """A position that the viewer cannot tell from this one, built from what they may know.

        None if the game has secrets and no `sample`.
        """
        game = self.game
        if viewer.revealed or not game.secrets:
            return self
        view = self.view(viewer)
        layers = game._wrap(
            game._call(blank.sample_memory, view, rng) if has_secrets(type(rule)) else rule.memory
            for rule, blank in zip(self._layers, game._layers, strict=True)
        )
        hiding = (type(rule) for rule in layers if has_secrets(type(rule)))
        if not game.ruleset.secrets and not any(overrides(rule, "view") for rule in hiding):
            return Position(game, self.state, layers)
        state = game._call((layers[-1] if layers else game.ruleset).sample, view, rng)
        return None if state is None else Position(game, state, layers)

    def forget(self) -> None:
        """Drop the listed actions, which outweigh the state, from a position kept as history."""
        self._legal = None

    def _actions(self) -> list[tuple[Action, ...]]:
        if self._legal is None:
            game, rules, state = self.game, self._rules, self.state
            self._outcome = game._call(rules.outcome, state)
            legal: list[tuple[Action, ...]] = [()] * game.seats
            to_act: tuple[int, ...] = ()
            for seat in () if self._outcome else range(game.seats):
                if actions := game._list(rules.legal, state, seat):
                    actions = _possible(actions)
                if not actions and game._falls_back:
                    actions = _possible(game._list(rules.fallback, state, seat))
                if actions:
                    legal[seat], to_act = actions, (*to_act, seat)
            self._legal, self._to_act = legal, to_act
        return self._legal

    def _settle(self, decided: Sequence[Event], rng: Rng) -> tuple["Position", list[Event]]:
        position, events = self.after(decided), list(decided)
        for _ in range(MAX_PROCEEDS):
            if position.to_act or position._outcome:
                return position, events
            more = self.game._list(position._rules.proceed, position.state, rng)
            if not more:
                break
            position = position.after(more)
            events += more
        plugins = " with ".join([self.game.ruleset.id, *self.game.house_rules])
        raise PluginError(plugins, "nobody can act, yet the game is not over")


def _possible(actions: tuple[Action, ...]) -> tuple[Action, ...]:
    """Less any choice with nothing to choose, such as a bid that the seat cannot afford."""
    return actions if all(actions) else tuple(filter(None, actions))
