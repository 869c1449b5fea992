"""One game, played with every check made along the way."""

import json
import traceback
from collections.abc import Callable, Iterator, Sequence
from hashlib import sha256
from typing import TypeAlias

from ..rules.converter import from_plain, to_plain
from ..rules.errors import IllegalAction, PluginError, PluginOverran
from ..rules.game import Game, Position
from ..rules.registry import Registry, Setup
from ..rules.rng import Rng
from ..rules.values import Event
from . import attributes, pages, views
from .actions import check_actions
from .attributes import attributes_of
from .faults import Fault, SeatAction
from .hiding import Hiding
from .match import rng_for

Player: TypeAlias = Callable[[Position], SeatAction | None]
"""Gives the next action, or None to stop."""
IsThorough: TypeAlias = Callable[[int, Position, Sequence[Event]], bool]
"""Whether to make the slow checks too, after so many actions and these last events."""

_ALTERNATIVES = 3


def random_player(seed: int) -> Player:
    rng = Rng(f"{seed}/player")

    def choose(position: Position) -> SeatAction:
        seat = rng.choice(position.to_act)
        return SeatAction(seat, rng.choice(position.legal(seat)).draw(rng))

    return choose


def fingerprint(position: Position, events: Sequence[Event]) -> str:
    """What must not vary between processes: the events, the actions in order, and the view."""
    stored = [position.game.event_types.dump(event) for event in events]
    legal = [[action.text for action in position.legal(seat)] for seat in position.to_act]
    text = json.dumps([stored, legal, position.view(views.ALL_SEEING)], sort_keys=True)
    return sha256(text.encode()).hexdigest()[:16]


class Audit:
    """After `run`, it holds the `actions` played and, if the last one showed it, a `fault`."""

    def __init__(self, registry: Registry, game: Game, seed: int, every_board: bool) -> None:
        self._every_board = every_board
        self.registry = registry
        self.game = attributes.fresh_copy(game)
        self.seed = seed
        self.actions: list[SeatAction] = []
        self.fingerprints: list[str] = []
        self.fault: Fault | None = None
        self.finished = False
        self.overran = False
        self.sampled = False
        self.hiding = Hiding()
        self.changed_attributes: set[str] = set()
        """The attributes that the rules have changed on `self`."""

    def run(self, player: Player, is_thorough: IsThorough, max_actions: int) -> "Audit":
        try:
            self._run(player, is_thorough, max_actions)
        except Fault as fault:
            self.fault = fault
        except PluginError as error:
            self.overran = isinstance(error, PluginOverran)
            trace = traceback.format_exception(error.__cause__) if error.__cause__ else []
            self.fault = Fault("errors", f"{error}\n{''.join(trace)}".strip())
        except Exception:
            # The core tripped over something that a plugin returned.
            self.fault = Fault("errors", traceback.format_exc().strip())
        return self

    def _run(self, player: Player, is_thorough: IsThorough, max_actions: int) -> None:
        # A server that reads the log has its own instances of the rules, and only the events.
        folded = self._stored_game().initial()
        at_first = attributes_of(folded)
        before = self.game.initial()
        while True:
            position, events = self._advance(before)
            check_actions(position)
            folded = self._fold(folded, events, position)
            untouched = repr(position)
            for viewer in views.all_viewers(self.game):
                self.game.describe(events, viewer)
            position.starts_turn(before)
            if is_thorough(len(self.actions), position, events):
                self._make_slow_checks(before, position, events, folded)
            self.fingerprints.append(self._fingerprint(position, events))
            _check_unchanged(position, untouched, "`view`, `evaluate` or `turn`")
            for each in (before, position):
                self.changed_attributes.update(attributes.changed(at_first, attributes_of(each)))
            if self.changed_attributes:
                self._check_attributes(before, position, events)

            self.finished = position.outcome is not None
            is_over = self.finished or len(self.actions) >= max_actions
            if is_over or not (chosen := player(position)):
                return
            self.actions.append(chosen)
            before = position

    def _stored_game(self) -> Game:
        try:
            plain = json.loads(json.dumps(to_plain(Setup.of(self.game))))
            return self.registry.game(from_plain(plain, Setup))
        except (TypeError, ValueError) as error:
            raise Fault("events", f"The options do not survive storage: {error}") from error

    def _play(self, before: Position, rng: Rng | None = None) -> tuple[Position, list[Event]]:
        rng = rng or rng_for(self.seed, len(self.actions))
        return before.play(*self.actions[-1], rng) if self.actions else self.game.start(rng)

    def _advance(self, before: Position) -> tuple[Position, list[Event]]:
        untouched = repr(before)
        result = self._play(before)
        _check_unchanged(before, untouched, "`decide`, `evolve` or `remember`")
        if self._play(before)[1] != result[1]:
            raise Fault(
                "repeatability",
                "The same action and seed gave other events a second time. "
                "Take every random result from `rng`, and keep nothing on `self`.",
            )
        return result

    def _fold(self, folded: Position, events: Sequence[Event], live: Position) -> Position:
        folded = folded.after([self._through_storage(event) for event in events])
        if folded == live:
            return folded
        untouched = repr(folded)
        folded.legal(0)
        _check_unchanged(folded, untouched, "`legal` or `outcome`")
        raise Fault(
            "events",
            "The stored events fold to another state. `evolve` may depend on the state and the "
            f"event alone, and states must compare by value.\n{live!r:.500}\n{folded!r:.500}",
        )

    def _through_storage(self, event: Event) -> Event:
        types = self.game.event_types
        try:
            loaded = types.load(json.loads(json.dumps(types.dump(event), allow_nan=False)))
        except Exception as error:
            raise Fault("events", f"{event!r:.300} cannot be stored and read: {error}") from error
        if loaded != event:
            raise Fault(
                "events",
                f"{event!r:.300} comes back from storage as {loaded!r:.300}. "
                "Does each field hold the type that it declares?",
            )
        return loaded

    def _fingerprint(self, position: Position, events: Sequence[Event]) -> str:
        try:
            return fingerprint(position, events)
        except TypeError:
            views.check_views(position)  # It says which value JSON cannot hold.
            raise

    def _check_attributes(
        self, before: Position, position: Position, events: Sequence[Event]
    ) -> None:
        """A cache passes: it stops changing when a call is repeated, and changes no answer."""
        advice = "Keep nothing on `self`: put it in the state, or in a house rule's memory."

        def repeat(start: Position, end: Position) -> list[object]:
            return [self._play(start), _answers(end, events)]

        def after_repeating() -> attributes.Attributes:
            repeat(before, position)
            _answers(before, events)
            return attributes_of(before)

        if growing := attributes.changed(after_repeating(), after_repeating()):
            raise Fault("purity", f"{growing[0]} changes whenever the rules are asked. {advice}")
        copies = map(attributes.on_fresh_rules, (before, position))
        try:
            is_same = repeat(*copies) == repeat(before, position)
        except (IllegalAction, PluginError):
            is_same = False
        if not is_same:
            names = ", ".join(sorted(self.changed_attributes))
            raise Fault("purity", f"The rules play differently without {names}. {advice}")

    def _make_slow_checks(
        self, before: Position, position: Position, events: Sequence[Event], folded: Position
    ) -> None:
        untouched = repr(position)
        views.check_views(position)
        _check_unchanged(position, untouched, "`view`, `note`, `marks` or `evaluate`")
        if fingerprint(folded, events) != fingerprint(position, events):
            raise Fault(
                "purity",
                "The same state gives other actions or another view once it is read from the "
                "log. Keep nothing on `self` or in a global.",
            )
        rng = Rng(f"{self.seed}/{len(self.actions)}/look")
        if self.game.secrets:
            actor = self.actions[-1].seat if self.actions else None
            alternatives = []
            if position.outcome is None:
                self.sampled |= views.check_samples(position, rng)
                alternatives = list(self._alternatives(before, events, rng))
                views.check_move_list(position, events, actor, alternatives)
            self.hiding.observe(position, events, (other for other, _ in alternatives), rng)
        else:
            views.check_nothing_is_hidden(position, events)
        if not self.actions:
            pages.check_files(self.game)
            pages.check_waiting_board(self.game)
        pages.check_boards(position, None if self._every_board or position.outcome else rng)

    def _alternatives(
        self, before: Position, events: Sequence[Event], rng: Rng
    ) -> Iterator[tuple[Position, list[Event]]]:
        """The last action with other luck or, if it took none, other choices of the same kind.

        What kind of thing a seat did is often told though no view shows it.
        """
        luck = rng_for(self.seed, len(self.actions))
        self._play(before, luck)
        for _ in range(_ALTERNATIVES):
            if luck.used:
                yield self._play(before, rng)
            elif self.actions:
                seat = self.actions[-1].seat
                other = before.play(seat, rng.choice(before.legal(seat)).draw(rng), rng)
                if list(map(type, other[1])) == list(map(type, events)):
                    yield other


def _answers(position: Position, events: Sequence[Event]) -> list[object]:
    game = position.game
    asked = position.after(())  # It has not listed its actions yet.
    shown = [(views.shown(asked, v), game.describe(events, v)) for v in views.all_viewers(game)]
    return [shown, asked.outcome, [asked.legal(seat) for seat in range(game.seats)]]


def _check_unchanged(position: Position, untouched: str, suspects: str) -> None:
    if repr(position) != untouched:
        raise Fault("purity", f"{suspects} changed a state or memory in place. Make a new one.")
