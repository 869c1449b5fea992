"""Playing a ruleset's lessons. An attempt is worked out from its actions, and is not stored."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, TypeAlias

from attrs import frozen

from ..rules.choices import find
from ..rules.errors import IllegalAction, PluginError
from ..rules.game import Game, Position
from ..rules.lesson import Lesson
from ..rules.registry import Registry
from ..rules.rng import Rng
from ..rules.values import Action, Viewer
from ..tables.refusals import Refused

MAX_ACTIONS = 100

Verdict: TypeAlias = Literal["open", "solved", "missed"]


@frozen
class Step:
    position: Position
    told: str = ""
    """The action that led here, as the learner reads it in a move list."""


@lru_cache(maxsize=64)
def _game_of(registry: Registry, ruleset: str, lesson: Lesson) -> Game:
    return registry.new_game(ruleset, lesson.seats, lesson.options)[0]


class LessonAttempt:
    """The learner's actions so far. The other seats play as the first solution that fits says."""

    def __init__(self, registry: Registry, ruleset: str, lesson: Lesson) -> None:
        game = _game_of(registry, ruleset, lesson)
        if lesson.seat not in range(game.seats):
            raise ValueError(f"Its game has no seat {lesson.seat}.")
        self._lesson = lesson
        self._ahead = [list(solution) for solution in lesson.solutions]
        """What is left of each solution that has been followed."""
        if lesson.events is None:
            self.steps = [Step(game.start(Rng("lesson/0"))[0])]
        else:
            self.steps = [Step(game.initial().after(lesson.events))]
        self._let_others_play()

    @property
    def position(self) -> Position:
        return self.steps[-1].position

    @property
    def verdict(self) -> Verdict:
        """A learner who leaves the solutions may finish the turn, since any win counts."""
        position, seat = self.position, self._lesson.seat
        if [] in self._ahead or (position.outcome and seat in position.outcome.winners):
            return "solved"
        if self._ahead:
            return "open"
        has_turn = seat in position.to_act and not position.starts_turn(self.steps[-2].position)
        return "open" if has_turn and len(self.steps) <= MAX_ACTIONS else "missed"

    @property
    def legal(self) -> Sequence[Action]:
        return self.position.legal(self._lesson.seat) if self.verdict == "open" else ()

    @property
    def hint(self) -> Action | None:
        """The next action of a solution, unless they have all been left."""
        return find(self.legal, self._ahead[0][0]) if self._ahead and self.legal else None

    def play(self, action: str) -> None:
        if self.verdict != "open":
            raise Refused("not-now", "This attempt is over. Start the lesson again.")
        try:
            self._take(self._lesson.seat, action)
        except IllegalAction:
            detail = f"The rules do not allow “{action[:60]}” here."
            raise Refused("illegal-action", detail, "action") from None
        self._let_others_play()

    def _let_others_play(self) -> None:
        while self._ahead and self.verdict == "open":
            position, action = self.position, self._ahead[0][0]
            able = [s for s in position.to_act if position.find(s, action)]
            if self._lesson.seat in able:
                return
            if not able:
                problem = f"in the lesson “{self._lesson.title}”, nobody may play {action}"
                raise PluginError(position.game.ruleset.id, problem)
            self._take(able[0], action)

    def _take(self, seat: int, action: str) -> None:
        action = found.text if (found := self.position.find(seat, action)) else action
        position, events = self.position.play(seat, action, Rng(f"lesson/{len(self.steps)}"))
        self.steps.append(Step(position, position.game.describe(events, Viewer(self._lesson.seat))))
        self._ahead = [rest[1:] for rest in self._ahead if rest[:1] == [action]]
