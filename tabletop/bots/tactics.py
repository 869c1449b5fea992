"""Wins and losses in one move, which a search that goes by averages can overlook."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from time import perf_counter, process_time

from ..rules.bot import Plan, Sight
from ..rules.game import Position
from ..rules.rng import Rng
from .judge import final_scores
from .node import Scores

_GUESSES = 24
"""With secrets or luck, a result counts as certain if it comes in each of so many guesses."""
_MOST_SECONDS = 2.0
"""The checks go on past the turn's time, but must end before the worker is taken to have hung."""


class Tactics:
    """One decision. With no position it sees nothing, and lets every plan stand."""

    def __init__(self, sight: Sight, position: Position | None, rng: Rng) -> None:
        self._sight, self._seat, self._position, self._rng = sight, sight.seat, position, rng
        self._threat = ""
        """The last reply that won, which is the first to be tried."""
        self._guesses = [position] if position else []
        self._is_unsure = sight.game.secrets
        self.seconds = 0.0
        """How long it took to look for a win."""

    def win(self) -> Plan | None:
        started, stop = perf_counter(), process_time() + _MOST_SECONDS
        for action in self._sight.candidates if self._position else ():
            if scores := self._certain_win(action.text):
                return Plan((action.text,), scores)
            if process_time() > stop:
                break
        self.seconds = perf_counter() - started
        return None

    def checked(self, plan: Plan, ranking: Sequence[str]) -> Plan:
        """The plan or, if it loses at once, the best of the ranked actions that does not."""
        if not self._position or not self._always_loses(plan.actions):
            return plan
        # The first step of a longer plan may be sound, and the rest is then chosen again.
        for action in dict.fromkeys([plan.actions[0], *ranking]):
            if process_time() > self._stop:
                break
            if not self._always_loses([action]):
                return Plan((action,), plan.chances)
        return plan

    @cached_property
    def _stop(self) -> float:
        return process_time() + _MOST_SECONDS

    def _certain_win(self, action: str) -> Scores:
        for position in self._after_each_guess([action]):
            if not (scores := final_scores(position)) or scores[self._seat] < 1:
                return ()
        return scores

    def _always_loses(self, actions: Sequence[str]) -> bool:
        return all(map(self._is_lost, self._after_each_guess(actions)))

    def _is_lost(self, position: Position) -> bool:
        """Whether the seat has lost, or a rival can now win by one action."""
        if scores := final_scores(position):
            return scores[self._seat] == 0
        for rival in set(position.to_act) - {self._seat}:
            replies = [action.text for action in position.candidates(rival)]
            for reply in sorted(replies, key=self._threat.__ne__):
                scores = final_scores(self._after(position, rival, [reply]))
                if scores and scores[rival] > scores[self._seat] == 0:
                    self._threat = reply
                    return True
                if process_time() > self._stop:
                    return False
        return False

    def _after_each_guess(self, actions: Sequence[str]) -> Iterator[Position]:
        """One guess is enough for as long as no secret or luck has been met."""
        for number in range(_GUESSES):
            if number == len(self._guesses):
                self._guesses.append(self._sight.sample(self._rng) or self._guesses[0])
            yield self._after(self._guesses[number], self._seat, actions)
            if not self._is_unsure:
                return

    def _after(self, position: Position, seat: int, actions: Sequence[str]) -> Position:
        luck = Rng(self._rng.below(2**64))
        for action in actions:
            if position.find(seat, action):
                position, _ = position.play(seat, action, luck)
        self._is_unsure |= luck.used
        return position
