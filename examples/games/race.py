from attrs import evolve, frozen

from tabletop import Action, Outcome, hookimpl
from tabletop.kit import Board, Dice, Grid, KitRuleset, Piece, Played, Rolled, put

HOME = 36
TRACK = Grid.track(HOME)
JUMPS = {5: 4, 12: -3, 16: 5, 23: -4, 27: 3, 33: -7}
LABELS = {"1": "Start", str(HOME): "Home"} | {str(at): f"{by:+}" for at, by in JUMPS.items()}


@frozen
class State:
    places: tuple[int, ...]  # Runners 0 and 1 are the first seat's, and so on.
    to_move: int = 0
    die: int | None = None
    has_rolled: bool = False


class Race(KitRuleset):
    """Roll the die and move one of your two runners. The first to bring both home wins.

    A marked square sends a runner on, or back. A rival's runner that you land on returns to the
    start. You need no exact roll to get home.
    """

    id = "race"
    name = "Race"
    max_seats = 4
    secrets = False

    def initial(self):
        return State((1,) * 2 * self.seats)

    def legal(self, state, seat):
        if seat != state.to_move:
            return []
        if not state.has_rolled:
            return [Action("roll", "Roll the die")]
        places = sorted(set(state.places[2 * seat : 2 * seat + 2]) - {HOME})
        return [Action(f"from {at}", f"Move from {at}", picks=(str(at),)) for at in places]

    def decide(self, state, seat, action, rng):
        yield Rolled(seat, [1 + rng.below(6)]) if action == "roll" else Played(seat, action)

    def evolve(self, state, event):
        if isinstance(event, Rolled):
            return evolve(state, die=event.dice[0], has_rolled=True)
        start = int(event.action.removeprefix("from "))
        end = min(start + state.die + JUMPS.get(start + state.die, 0), HOME)
        places = [
            1 if at == end != HOME and runner // 2 != event.seat else at
            for runner, at in enumerate(state.places)
        ]
        places = put(places, places.index(start, 2 * event.seat), end)
        return State(places, (event.seat + 1) % self.seats, state.die)

    def outcome(self, state):
        covered = [sum(state.places[2 * seat : 2 * seat + 2]) for seat in range(self.seats)]
        return Outcome.by_score(covered, "Both runners are home") if 2 * HOME in covered else None

    def scene(self, view, viewer):
        runners = {}
        for runner, at in enumerate(view["places"]):
            runners.setdefault(str(at), []).append(Piece(runner // 2, key=runner))
        yield Board(TRACK, runners, labels=LABELS)
        yield [Dice([view["die"]]), "Roll, then pick a runner."]


@hookimpl
def tabletop_rulesets():
    return [Race]
