"""The search for games with dice or secrets: every action is played out with the same luck.

A round guesses what is hidden, and fixes the dice and the seats' later choices. What then differs
between two actions is mostly their own doing, so a few dozen rounds tell more than thousands of
unrelated playouts would.
"""

from collections import defaultdict
from math import ceil, inf, sqrt
from random import Random
from time import perf_counter

from ..rules.bot import Plan, Sight
from ..rules.game import Position
from ..rules.rng import Rng
from .judge import Judge, final_scores
from .match import next_to_act
from .node import Scores
from .playouts import LONGEST_PLAYOUT
from .scoring import Scoring, scoring_of

_GOLDEN_RATIO = (sqrt(5) - 1) / 2
_LEAD_WEIGHT = 0.5
"""What a lead of one standard deviation is worth, where a win is 1 and a loss 0."""
_LEAD_LOG_ODDS = 3.0
_MOST_ACTIONS_TO_LUCK = 60
"""How far past its last turn a playout goes on, while that adds no luck: to the end of a deal."""
_MOST_TRIED = 16
_SURE_ROUNDS, _SURE_ERRORS = 30, 3.0
"""After so many rounds, an action that trails by so many standard errors is dropped."""


class _Luck(Rng):
    """A round's random numbers. Each turn has its own, so a longer turn disturbs no later one."""

    def __init__(self, random: Random, first: float) -> None:
        super().__init__(0)
        self.numbers: dict[object, float] = defaultdict(random.random, {(0, 0): first})
        self.begin(0)

    def begin(self, turn: int) -> None:
        self._turn, self._draws = turn, 0

    @property
    def place(self) -> tuple[int, int]:
        return self._turn, self._draws

    def below(self, bound: int) -> int:
        if bound < 1:
            return super().below(bound)
        self._draws += 1
        return int(self.numbers[self._turn, self._draws - 1] * bound)


class SampledSearch:
    """One decision."""

    def __init__(self, sight: Sight, sample: Position, rng: Rng, judge: Judge) -> None:
        self._sight, self._seat, self._sample = sight, sight.seat, sample
        self._random = Random(rng.below(2**64))
        self._rng = rng
        self._judge = judge if judge.scores(sample) else None
        self._careful_turns = 1 if sight.game.secrets or judge.has_learnt else 2
        """Rivals do not get to choose with care where they would be looking at this seat's hand."""
        self._scoring = (
            Scoring(turns=self._careful_turns) if self._judge else scoring_of(sight.game)
        )
        actions = [action.text for action in sight.candidates]
        self._random.shuffle(actions)
        self._worths: dict[str, list[float]] = {action: [] for action in actions}
        self._chances: dict[str, list[Scores]] = {action: [] for action in actions}
        self._open = actions
        self._dropped: list[str] = []

    def run(self, rounds: float, deadline: float) -> None:
        """Play rounds until one action is left. The worst are dropped as the time goes by."""
        started, count, first = perf_counter(), len(self._open), self._random.random()
        done = 0
        while not done or (done < rounds and len(self._open) > 1 and perf_counter() < deadline):
            # Stepping by the golden ratio spreads the first throw evenly over the die's faces.
            luck = _Luck(self._random, (first + done * _GOLDEN_RATIO) % 1)
            guess = self._sight.sample(self._rng) or self._sample
            ends: dict[str, Position] = {}
            for action in self._open:
                if ends and perf_counter() > deadline:
                    break
                # A guess at a rule's memory may forbid what the rule itself allows.
                is_legal = guess.find(self._seat, action)
                ends[action] = self._play_out(guess, action, luck, deadline) if is_legal else guess
            if done and perf_counter() > deadline:
                return
            for action, end in ends.items():
                worths, chances = self._assess(end)
                self._worths[action].append(worths[self._seat])
                self._chances[action].append(chances)
            done += 1
            spent = min((perf_counter() - started) / max(deadline - started, 1e-9), 1)
            self._narrow(done, max(2, ceil(count * (2 / count) ** (1.25 * spent))))

    def ranking(self) -> list[str]:
        """The seat's actions, best first."""
        return self._open + self._dropped

    def may_act_again(self) -> bool:
        """Whether some action leaves the turn with this seat, which must then keep some time."""
        sample, seat = self._sample, self._seat
        for action in sample.candidates(seat)[:_MOST_TRIED]:
            end, _ = sample.play(seat, action.text, luck := Rng(0))
            # After a throw of the dice, a bot is given its time afresh.
            if end.to_act == (seat,) and not (luck.used or end.starts_turn(sample)):
                return True
        return False

    def best_plan(self) -> Plan:
        seen = self._chances[action := self._open[0]]
        chances = tuple(sum(each) / len(seen) for each in zip(*seen, strict=True))
        return Plan((action,), chances or None)

    def _narrow(self, rounds: int, most: int) -> None:
        worths = self._worths
        self._open.sort(key=lambda action: -sum(worths[action] or [-inf]))
        best = worths[self._open[0]]

        def is_beaten(action: str) -> bool:
            gaps = [one - other for one, other in zip(best, worths[action], strict=True)]
            mean = sum(gaps) / rounds
            return mean * rounds > _SURE_ERRORS * sqrt(sum([(gap - mean) ** 2 for gap in gaps]))

        kept = self._open[: most if rounds > 2 else None]
        if rounds % _SURE_ROUNDS == 0:
            kept = [action for action in kept if not is_beaten(action)]
        self._dropped[:0] = [action for action in self._open if action not in kept]
        self._open = kept

    def _play_out(self, position: Position, action: str, luck: _Luck, deadline: float) -> Position:
        """Later choices go by a random ranking of actions, the same for every action tried.

        With secrets one ranking lasts, so that a seat plays its cards in much the same order.
        """
        seat, turn, beyond, numbers = self._seat, 0, 0, luck.numbers
        # The actions that were passed over share the same ranks, whichever one was taken.
        listed = [each.text for each in self._sight.candidates]
        ranked_as = dict(zip([text for text in listed if text != action], listed, strict=False))
        luck.begin(0)
        has_secrets, uses = position.game.secrets, dict[str, int]()
        for step in range(LONGEST_PLAYOUT):
            place = luck.place
            after, _ = position.play(seat, action, luck)
            if turn >= self._scoring.turns and luck.place != place:
                # The last card of a deal also shuffles for the next, and must be counted.
                return after if beyond else position
            position, uses[action] = after, uses.get(action, 0) + 1
            beyond += turn >= self._scoring.turns
            if position.outcome or beyond > _MOST_ACTIONS_TO_LUCK:
                break
            if step % 16 == 15 and perf_counter() > deadline:
                break
            if seat != (seat := next_to_act(position, seat)) or position.game.seats == 1:
                turn += 1
                luck.begin(turn)
                uses = uses if has_secrets else {}
            legal = [each.draw(luck) for each in position.legal(seat)]
            if len(legal) > 1:
                when, names = (None, ranked_as) if has_secrets else (turn, {})
                legal.sort(key=lambda text: numbers[when, names.get(text, text), uses.get(text)])
                if turn < self._careful_turns:
                    legal = [self._greediest(position, seat, legal[:_MOST_TRIED])]
            action = legal[0]
        return position

    def _greediest(self, position: Position, seat: int, actions: list[str]) -> str:
        """The action that gains most at once. One that takes luck counts as gaining nothing."""
        standing = self._assess(position)[0][seat]

        def worth(action: str) -> float:
            after, _ = position.play(seat, action, luck := Rng(0))
            return standing if luck.used else self._assess(after)[0][seat]

        return max(actions, key=worth)

    def _assess(self, position: Position) -> tuple[Scores, Scores]:
        """What the position is worth to each seat, and each seat's chances."""
        if self._judge:
            scores = self._judge.scores(position) or (0.5,) * position.game.seats
            return scores, scores
        leads = self._scoring.leads(position) or [0.0] * position.game.seats
        result = final_scores(position)
        worths = zip(result or (0.5,) * len(leads), leads, strict=True)
        chances = result or Judge.to_scores([_LEAD_LOG_ODDS * lead for lead in leads])
        return tuple([score + _LEAD_WEIGHT * lead for score, lead in worths]), chances
