"""A bluffing game, and a bot that plays it by the odds alone."""

from math import comb

from attrs import evolve, frozen

from tabletop import Action, Bot, Outcome, Plan, Ruleset, event, hookimpl, option

FACES = range(1, 7)
CALL = Action("call")


@frozen
class Options:
    dice: int = option(3, "Dice each", minimum=1, maximum=5)
    one_round: bool = option(False, "The first call decides the game")


@frozen
class State:
    counts: tuple[int, ...]
    cups: tuple[tuple[int, ...], ...] = ((), ())
    bids: tuple[tuple[int, int], ...] = ()
    to_move: int = 0


@event("rolled")
class Rolled:
    cups: tuple[tuple[int, ...], ...]


@event("bid")
class Bid:
    count: int
    face: int


@event("lost")
class Lost:
    seat: int


BIDS = [Action(f"bid {count} {face}") for count in range(1, 11) for face in FACES]


class LiarsDice(Ruleset):
    """Bid on how many of all the dice show a face, or call the last bid. The loser drops a die."""

    id = name = "liars-dice"
    events = (Rolled, Bid, Lost)
    options: Options

    def initial(self):
        return State((self.options.dice,) * 2)

    def legal(self, state, seat):
        if seat != state.to_move or not state.cups[0]:
            return []
        count, face = state.bids[-1] if state.bids else (1, 0)
        return BIDS[6 * (count - 1) + face : 6 * sum(state.counts)] + [CALL] * bool(state.bids)

    def proceed(self, state, rng):
        yield Rolled(tuple(roll(count, rng) for count in state.counts))

    def decide(self, state, seat, action, rng):
        if action != CALL.text:
            return [Bid(*map(int, action.split()[1:]))]
        count, face = state.bids[-1]
        return [Lost(seat if sum(cup.count(face) for cup in state.cups) >= count else 1 - seat)]

    def evolve(self, state, event):
        match event:
            case Rolled(cups):
                return evolve(state, cups=cups)
            case Bid(count, face):
                return evolve(state, bids=(*state.bids, (count, face)), to_move=1 - state.to_move)
        counts = list(state.counts)
        counts[event.seat] = 0 if self.options.one_round else counts[event.seat] - 1
        return State(tuple(counts), to_move=event.seat)

    def outcome(self, state):
        return Outcome([1 - state.counts.index(0)], "No dice left") if 0 in state.counts else None

    def view(self, state, viewer):
        return {
            "seat": viewer.seat,
            "dice": [] if viewer.seat is None else list(state.cups[viewer.seat]),
            "counts": list(state.counts),
            "bids": [list(bid) for bid in state.bids],
            "to_move": state.to_move,
        }

    def describe(self, event, viewer):
        return "The dice are rolled." if isinstance(event, Rolled) else f"{event}."

    def sample(self, view, rng):
        cups = [roll(count, rng) for count in view["counts"]]
        if view["seat"] is not None:
            cups[view["seat"]] = tuple(view["dice"])
        bids = tuple(map(tuple, view["bids"]))
        return State(tuple(view["counts"]), tuple(cups), bids, view["to_move"])


def roll(count, rng):
    return tuple(sorted(rng.choice(FACES) for _ in range(count)))


class OddsCounter(Bot):
    """Makes the bid that is likeliest to be true, or calls if that is likelier to be right."""

    name = "odds counter"
    levels = ("odds",)
    rulesets = ("liars-dice",)

    def think(self, sight, rng, seconds):
        dice, unseen = sight.view["dice"], sight.view["counts"][1 - sight.seat]

        def truth(count, face):
            enough = range(max(0, count - dice.count(face)), unseen + 1)
            return sum(comb(unseen, n) * 5 ** (unseen - n) for n in enough) / 6**unseen

        def odds(action):
            if action == CALL.text:
                return 1 - truth(*sight.view["bids"][-1])
            return truth(*map(int, action.split()[1:]))

        return Plan((max(rng.shuffled(action.text for action in sight.legal), key=odds),))


@hookimpl
def tabletop_rulesets():
    return [LiarsDice]


@hookimpl
def tabletop_bots():
    return [OddsCounter]
