"""Advice where the ruleset hides something: each action is tried on several guesses at the rest."""

from math import inf
from random import Random
from time import perf_counter

from ..rules.bot import Plan, Sight
from ..rules.game import Position
from ..rules.rng import Rng
from ..rules.values import Viewer
from .adviser import Adviser
from .goal import changes, ends_plainly, plain_actions
from .judge import Judge, final_scores
from .match import next_to_act

GUESSES = {"easy": 1, "casual": 2, "medium": 4, "strong": 40}
_WATCHED = 4
"""How many of the best actions are searched for a rival's win."""
_MOST_ANSWERS = 8
_RISK = 0.7
"""How often a rival who holds a winning action is taken to get it through."""


class GuessingSearch:
    """One decision. It corrects the adviser's rating of each action by what the real rules show."""

    def __init__(self, sight: Sight, adviser: Adviser, judge: Judge, level: str, rng: Rng) -> None:
        self._sight, self._seat = sight, sight.seat
        self._adviser, self._judge = adviser, judge
        self._guesses = GUESSES.get(level, GUESSES["strong"])
        self._watches = level != "easy" and changes(sight.game, "outcome", known=adviser.known)
        self._random = Random(rng.below(2**64))

    def plan(self, seconds: float) -> Plan | None:
        """None if the adviser has nothing to offer."""
        sight, deadline = self._sight, perf_counter() + 0.9 * seconds
        alters = changes(sight.game, "decide", "evolve", "outcome", "evaluate")
        ratings = self._adviser.ratings(sight, seconds / 3 if alters else 0.9 * seconds)
        if not ratings:
            return None
        merits = dict(ratings)
        results: dict[str, list[float]] = {}
        for _ in range(self._guesses if alters else 0):
            if (guess := sight.sample(self._rng())) is None:
                break
            known = plain_actions(guess, self._seat)
            leaders = sorted(merits, key=merits.__getitem__, reverse=True)[:_WATCHED]
            added = [
                a.text for a in sight.candidates if a.text not in known and a.text not in ratings
            ]
            offered, found = {action.text for action in guess.candidates(self._seat)}, {}
            for action in dict.fromkeys([*leaders, *added, *ratings]):
                if action in offered and perf_counter() < deadline:
                    watches = self._watches and action in leaders
                    found[action] = self._try(guess, action, ratings.get(action), watches, deadline)
            for action, score in found.items():
                results.setdefault(action, []).append(score)
                merits[action] = sum(results[action]) / len(results[action])
            if perf_counter() >= deadline:
                break
        # The adviser's order decides between equals, and carries its level's carelessness.
        first = next(iter(ratings))
        merits[first] += max(ratings.values()) - ratings[first] + 1e-6
        best = max(merits, key=merits.__getitem__)
        own, seats = min(max(merits[best], 0), 1), sight.game.seats
        chances = [own if s == self._seat else (1 - own) / (seats - 1) for s in range(seats)]
        return Plan((best,), tuple(chances))

    def _try(
        self, guess: Position, action: str, rating: float | None, watches: bool, deadline: float
    ) -> float:
        after = self._settled(guess, self._seat, action)
        if after.outcome:
            is_known = rating is not None and ends_plainly(after)
            return (rating or 0) if is_known else final_scores(after)[self._seat]
        if rating is None:
            glance = self._adviser.judge(Sight(after, Viewer(self._seat)))
            rating = glance[self._seat] if glance else 0.0
        advice = (rating,) * guess.game.seats
        score = Judge.to_scores(self._judge.log_odds(after, advice))[self._seat]
        return score * (1 - _RISK) if watches and self._is_lost(after, deadline) else score

    def _is_lost(self, position: Position, deadline: float = inf) -> bool:
        """Whether the next seat holds an action that wins by the house rules."""
        rival = next_to_act(position, self._seat)
        for action in position.candidates(rival) if rival != self._seat else ():
            end = self._settled(position, rival, action.text)
            if end.outcome and final_scores(end)[self._seat] == 0 and not ends_plainly(end):
                return True
            if perf_counter() >= deadline:
                break
        return False

    def _settled(self, before: Position, seat: int, action: str) -> Position:
        """The position after the action, and after any answers to it, made at random."""
        position, _ = before.play(seat, action, self._rng())
        for _ in range(_MOST_ANSWERS):
            if position.outcome or position.starts_turn(before) or seat in position.to_act:
                break
            other = position.to_act[0]
            answer = self._random.choice(position.candidates(other))
            position, _ = position.play(other, answer.text, self._rng())
        return position

    def _rng(self) -> Rng:
        return Rng(self._random.getrandbits(64))
