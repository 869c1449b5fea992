"""The adviser proposes, and the real rules decide.

The adviser's first choice is played unless the house rules have something to say about it: they
forbid it, punish it, prefer another turn or add one. Only then is the time shared among several.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import inf
from operator import itemgetter
from random import Random
from time import perf_counter
from typing import NamedTuple

from ..rules.bot import Plan, Sight
from ..rules.errors import PluginError
from ..rules.game import Position
from ..rules.rng import Rng
from ..rules.values import Viewer
from .adviser import Adviser
from .forced import Threats, limited
from .goal import changes
from .judge import CERTAIN, Judge
from .probing import RuleEffect, effect_of_rules
from .turns import Turn, Walker


class Effort(NamedTuple):
    turns: float
    """How many of its own turns to play through the real rules."""
    replies: float
    """How many replies to try for a win."""
    noise: float
    """The spread of what chance adds to each choice, in log-odds."""


EFFORTS = {
    "easy": Effort(40, 0, 1.0),
    "casual": Effort(120, 40, 0.4),
    "medium": Effort(400, 300, 0.1),
    "strong": Effort(inf, inf, 0),
}
_EFFECTS = ("decide", "evolve", "proceed", "outcome", "turn")
_MOST_CONTENDERS = 6
_MOST_CHECKED_FOR_NOVELTY = 60
_HEAD_START = 0.03
"""What another turn must gain on the adviser's own choice, in log-odds."""
_SURPRISE = 0.3
"""A reply that costs this much, and that the adviser cannot know, puts its choice in doubt."""
_HOPELESS = 0.1
"""A turn that looks this much worse at a glance is not searched."""


class Shares(NamedTuple):
    """Of the turn's time. What is left goes to the adviser."""

    first_proposal: float
    survey: float
    threats: float
    all: float


_SHARES = {
    RuleEffect.UNSEEN: Shares(0.01, 0.025, 0.03, 1.0),
    RuleEffect.FORBIDS: Shares(0.15, 0.04, 0.035, 0.97),
    RuleEffect.JUDGES: Shares(0.06, 0.12, 0.12, 0.97),
    RuleEffect.ALTERS: Shares(0.06, 0.15, 0.12, 0.95),
}
_STUDIED = Shares(0.04, 0.05, 0.05, 0.99)
"""For an adviser that has found out how the rules end a game."""
_INFORMED = Shares(0.06, 0.18, 0.1, 0.97)
"""For a judge that knows something which the adviser does not."""


class AdvisedSearch:
    """One decision, in a game whose ruleset hides nothing."""

    def __init__(
        self, sight: Sight, position: Position, adviser: Adviser, judge: Judge, level: str, rng: Rng
    ) -> None:
        self._sight, self._position, self._seat = sight, position, sight.seat
        self._adviser, self._judge = adviser, judge
        self._effort = EFFORTS.get(level, EFFORTS["strong"])
        self._random = Random(rng.below(2**64))
        self._walker = Walker(rng)
        self._threats = Threats(self._walker, self._advice)
        self._alters_play = changes(sight.game, *_EFFECTS, known=adviser.known)
        self._alters_actions = changes(sight.game, "legal", "fallback", known=adviser.known)
        self._searched: set[tuple[str, ...]] = set()
        self._seconds = self._deadline = 0.0
        self._shares, self._seeks_novelty, self._is_altered = _INFORMED, False, False

    def plan(self, seconds: float) -> Plan | None:
        """None if the adviser has nothing to offer."""
        started, judge = perf_counter(), self._judge
        if not (self._alters_play or self._alters_actions or judge.corrects):
            return next(self._adviser.propose(self._sight, seconds), None)
        found = effect_of_rules(self._sight.game, self._adviser.known)
        # The plain game lacks the known rules too, whose doings the adviser has weighed already.
        has_known = not set(self._sight.game.house_rules).isdisjoint(self._adviser.known)
        self._is_altered = found is RuleEffect.ALTERS
        self._seeks_novelty = self._is_altered or not has_known
        is_informed = judge.has_learnt or (judge.corrects and found >= RuleEffect.JUDGES)
        self._shares, self._seconds = _INFORMED if is_informed else _SHARES[found], seconds
        if self._adviser.has_findings and found is not RuleEffect.ALTERS:
            self._shares = _STUDIED
        # Probing the rules, which is done once, must leave time to search.
        self._deadline = max(started + self._shares.all * seconds, perf_counter() + seconds / 2)
        proposals = self._adviser.propose(self._sight, self._shares.first_proposal * seconds)
        if (proposal := next(proposals, None)) is None:
            return None
        surveyed = self._survey()
        if surveyed and surveyed[0][1] >= CERTAIN and surveyed[0][0].is_sure:
            winner = surveyed[0][0]
            scores = Judge.to_scores(self._judge.log_odds(winner.end))
            sides = tuple(float(s == self._seat or score == 1) for s, score in enumerate(scores))
            return Plan(winner.actions, sides)

        favourite, is_intact = self._play_out(proposal)
        others = [turn for turn, _ in surveyed]
        if is_intact and self._stands(favourite):
            others = list(islice(self._challengers(favourite, surveyed), _MOST_CONTENDERS - 1))
            if not others:
                return self._deeper(proposal)
            if self._judge.corrects:
                others[2:2] = (self._play_out(each)[0] for each in islice(proposals, 1))
        else:
            others[:0] = (self._play_out(each)[0] for each in islice(proposals, 2))
        return self._compare(favourite, others)

    def _survey(self) -> list[tuple[Turn, float]]:
        """Turns that the real rules allow, with their worth at a glance, best first."""
        share = self._shares.survey
        deadline, legal = self._within(share), {action.text for action in self._sight.candidates}

        def worth(turn: Turn) -> float:
            if self._alters_play and self._threats.wins(turn, self._seat, self._within(share)):
                # A win at once goes before one that waits for an answer.
                return CERTAIN + bool(turn.end.outcome)
            return self._judge.log_odds(turn.end)[self._seat]

        found = []
        walk = self._walker.turns(self._position, self._seat, worth)
        for turn, value in limited(walk, self._effort.turns, deadline):
            # A guess at a rule's memory may allow what the rule itself does not.
            if turn.actions[0] in legal:
                found.append((turn, value))
                if value > CERTAIN:
                    break
        return sorted(found, key=itemgetter(1), reverse=True)

    def _play_out(self, plan: Plan) -> tuple[Turn, bool]:
        """The plan, mended where the rules cut it; and whether it went as in the plain game."""
        turn = self._walker.follow(self._position, self._seat, plan.actions)
        if turn.actions == plan.actions and turn.is_complete:
            return turn, not self._is_novel(self._position, self._seat, turn)
        if not turn.actions:
            return Turn(plan.actions[:1], self._position, True, False), True
        if not turn.is_complete:
            for rest in self._advice(turn.end, self._seat):
                return rest._replace(actions=turn.actions + rest.actions), False
        return self._walker.close(turn, self._seat), False

    def _advice(self, position: Position, seat: int) -> Iterator[Turn]:
        """The adviser's quickest thought, as a turn that the rules allow."""
        proposals = self._adviser.propose(Sight(position, Viewer(seat)), 0.01 * self._seconds)
        for plan in islice(proposals, 1):
            yield self._walker.close(self._walker.follow(position, seat, plan.actions), seat)

    def _challengers(
        self, favourite: Turn, surveyed: Sequence[tuple[Turn, float]]
    ) -> Iterator[Turn]:
        """The best turns that have something for them which the adviser cannot see."""
        bar = self._judge.correction(favourite.end, self._seat) + _HEAD_START
        deadline = self._within(self._shares.survey / 2)
        least = self._judge.log_odds(favourite.end)[self._seat] - _HOPELESS
        for turn, worth in limited(surveyed, _MOST_CHECKED_FOR_NOVELTY, deadline):
            if worth < least:
                return
            is_preferred = self._judge.correction(turn.end, self._seat) > bar
            if is_preferred or self._is_novel(self._position, self._seat, turn):
                yield turn

    def _is_novel(self, position: Position, seat: int, turn: Turn) -> bool:
        """Whether the plain game lacks the turn, or would make something else of it."""
        if not self._seeks_novelty:
            return False
        try:
            plainly = self._walker.follow(position.plain, seat, turn.actions)
        except PluginError:
            return True
        if plainly.actions != turn.actions:
            return True
        end = plainly.end
        return turn.is_sure and (end.state != turn.end.state or end.outcome != turn.end.outcome)

    def _stands(self, turn: Turn) -> bool:
        """Whether the rules have no reply to it that the adviser should have feared."""
        if self._loses(turn):
            return False
        if not self._is_altered:
            return True
        bar = self._judge.log_odds(turn.end)[self._seat] - _SURPRISE
        return self._worst_surprise(turn, bar, self._within(self._shares.threats)) >= bar

    def _worst_surprise(self, turn: Turn, worst: float, deadline: float) -> float:
        """The seat's prospects after a reply that the plain game lacks, if those are worse."""
        end, seat = turn.end, self._seat
        if end.outcome or seat in end.to_act or not self._effort.replies:
            return worst
        rival = end.to_act[0]
        walk = self._walker.turns(end, rival, lambda reply: -self._judge.log_odds(reply.end)[seat])
        for reply, harm in limited(walk, self._effort.replies, deadline):
            if -harm < worst and reply.is_sure and self._is_novel(end, rival, reply):
                worst = -harm
        return worst

    def _loses(self, turn: Turn, replies: bool = True) -> bool:
        """Whether the rules' own threats refute the turn. Known ones cost little to try."""
        searches = replies and self._alters_play and turn.actions not in self._searched
        if searches:
            self._searched.add(turn.actions)
        count = self._effort.replies if searches else 0
        return self._threats.loses(turn, self._seat, count, self._within(self._shares.threats))

    def _deeper(self, proposal: Plan) -> Plan:
        """The adviser's choice after all the time that is left, if the rules let that stand too."""
        if self._effort.turns < inf:
            return proposal
        kept = (self._alters_play + self._is_altered) * self._shares.threats * self._seconds
        left = self._deadline - perf_counter() - kept
        deeper = next(self._adviser.propose(self._sight, left), proposal)
        turn, is_intact = self._play_out(deeper)
        return deeper if is_intact and self._stands(turn) else proposal

    def _compare(self, favourite: Turn, others: Sequence[Turn]) -> Plan:
        """The best turn once the adviser has searched the reply to each, that no threat refutes."""
        turns = iter({turn.actions: turn for turn in (favourite, *others)}.values())
        judged: list[tuple[float, Plan, Turn]] = []
        refuted = Plan(favourite.actions)
        while not judged or perf_counter() < self._deadline:
            if not judged:
                unrefuted = (
                    turn
                    for turn in limited(turns, inf, self._deadline)
                    if not self._loses(turn, replies=False)
                )
                batch = list(islice(unrefuted, _MOST_CONTENDERS))
                share = 0.6 if self._alters_play else 0.9
                each = share * (self._deadline - perf_counter()) / max(len(batch), 1)
                judged = [self._after_reply(turn, turn is favourite, each) for turn in batch]
                judged.sort(key=itemgetter(0))
                if not judged:
                    return refuted
            if not self._loses(judged[-1][2]):
                break
            refuted = judged.pop()[1]
            judged = [entry for entry in judged if not self._loses(entry[2], replies=False)]
        return judged[-1][1]

    def _after_reply(self, turn: Turn, leads: bool, seconds: float) -> tuple[float, Plan, Turn]:
        end, advice, deadline = turn.end, None, min(perf_counter() + seconds, self._deadline)
        seconds /= 3 if self._is_altered else 1
        if not end.outcome and perf_counter() < self._deadline:
            reply = next(self._adviser.propose(Sight(end, Viewer(end.to_act[0])), seconds), None)
            advice = reply.chances if reply else None
        log_odds = self._judge.log_odds(end, advice)
        merit = log_odds[self._seat] if turn.is_sure or not end.outcome else 0
        if self._is_altered:
            merit = self._worst_surprise(turn, merit, deadline)
        merit += leads * _HEAD_START + self._random.gauss(0, self._effort.noise)
        return merit, Plan(turn.actions, Judge.to_scores(log_odds)), turn

    def _within(self, share: float) -> float:
        return min(perf_counter() + share * self._seconds, self._deadline)
