"""Small games that do what the shipped ones do not: fail, hide things, roll dice, change."""

from attrs import evolve, frozen

from tabletop import Action, Outcome, Ruleset, event, hookimpl
from tabletop.rules.registry import Registry


@event("counted")
class Counted:
    by: int


@frozen
class Count:
    total: int = 0
    turns: int = 0


class Counting(Ruleset):
    """Seats add to a total in turn, and whoever reaches 100 wins."""

    id = "counting"
    name = "Counting"
    max_seats = 4
    secrets = False
    events = (Counted,)

    def initial(self):
        return Count()

    def legal(self, state, seat):
        texts = ["0", "1", "roll", "100", "crash", "unstorable", "13"]
        return map(Action, texts) if seat == state.turns % self.seats else ()

    def decide(self, state, seat, action, rng):
        if action == "crash":
            raise RuntimeError("the ace of spades")
        if action == "unstorable":
            return [Counted(1.5)]
        return [Counted(rng.below(6) + 1 if action == "roll" else int(action))]

    def evolve(self, state, event):
        return evolve(state, total=state.total + event.by, turns=state.turns + 1)

    def outcome(self, state):
        if state.total >= 100:
            return Outcome([(state.turns - 1) % self.seats], "The total reached 100.")
        return None

    def view(self, state, viewer):
        return {"total": state.total, "luck": 1 / (state.total - 13)}

    def describe(self, event, viewer):
        return f"Plus {event.by}."


class LaterCounting(Counting):
    """Its next version, in which every count is doubled."""

    version = 2

    def decide(self, state, seat, action, rng):
        return [Counted(2 * made.by) for made in super().decide(state, seat, action, rng)]


def registry_with(*rulesets):
    class Plugin:
        @hookimpl
        def tabletop_rulesets(self):
            return rulesets

    return Registry.load(modules=[Plugin()])
