from attrs import frozen

from tabletop import Action, Outcome, hookimpl, option
from tabletop.kit import Dice, KitRuleset, Played, Rolled, ScoreSheet, Tally, put


@frozen
class State:
    scores: tuple[int, ...]
    to_move: int = 0
    at_stake: int = 0
    dice: tuple[int, ...] = ()


@frozen
class Options:
    head_start: int = option(0, "Head start for the later players", minimum=0, maximum=50)


class Pig(KitRuleset):
    """Roll as often as you dare, then hold to bank the total. A 1 loses it. First to 100 wins."""

    id = "pig"
    name = "Pig"
    max_seats = 6
    secrets = False
    options: Options

    def initial(self):
        return State((0, *[self.options.head_start] * (self.seats - 1)))

    def legal(self, state, seat):
        hold = [Action("hold", f"Hold {state.at_stake}")] if state.at_stake else []
        return [Action("roll", "Roll"), *hold] if seat == state.to_move else []

    def decide(self, state, seat, action, rng):
        yield Rolled(seat, [1 + rng.below(6)]) if action == "roll" else Played(seat, action)

    def evolve(self, state, event):
        seat, scores, other = event.seat, state.scores, (event.seat + 1) % self.seats
        if isinstance(event, Played):
            return State(put(scores, seat, scores[seat] + state.at_stake), other)
        dice = state.dice + event.dice if state.at_stake else event.dice
        return State(scores, other, 0, dice) if 1 in dice else State(scores, seat, sum(dice), dice)

    def outcome(self, state):
        return Outcome.by_score(state.scores, "100 points") if max(state.scores) >= 100 else None

    def scene(self, view, viewer):
        sheet = ScoreSheet({"Score": view["scores"]}, goal=100)
        return [sheet, Dice(view["dice"]), Tally(view["at_stake"], "at stake")]


@hookimpl
def tabletop_rulesets():
    return [Pig]
