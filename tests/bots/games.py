"""Small games, each with one thing that a general player must cope with."""

from attrs import evolve, frozen

from tabletop import Action, Game, Outcome, Rng, Ruleset, event

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


@event("did")
class Did:
    seat: int
    what: str


class Listed(Ruleset):
    """A game whose state is the list of all that was done."""

    id = name = "listed"
    secrets = False
    events = (Did,)

    def initial(self):
        return ()

    def decide(self, state, seat, action, rng):
        yield Did(seat, action)

    def evolve(self, state, event):
        return (*state, event.what)

    def view(self, state, viewer):
        return {"done": list(state)}

    def describe(self, event, viewer):
        return f"{event.seat} did {event.what}."


class TicTacToe(Listed):
    def legal(self, state, seat):
        if len(state) % 2 == seat:
            yield from (Action(cell) for cell in "012345678" if cell not in state)

    def outcome(self, state):
        last = (len(state) - 1) % 2
        marks = set(map(int, state[last::2]))
        if any(marks.issuperset(line) for line in LINES):
            return Outcome([last], "three in a row")
        return Outcome([], "full") if len(state) == 9 else None


class Safe(Listed):
    """Seat 0 wins by dialling 2, 0, 1 in one turn of three actions; seat 1 can only watch."""

    def legal(self, state, seat):
        if seat == len(state) // 3:
            yield from map(Action, "012")

    def outcome(self, state):
        return Outcome([int(state[:3] != ("2", "0", "1"))], "dialled") if len(state) > 3 else None


class Partners(Listed):
    """Seats 0 and 2 win if they say the same word; if 0 shirks, it is a draw."""

    def legal(self, state, seat):
        if seat == 2 * len(state):
            yield from map(Action, ["left", "right", "shirk"])

    def outcome(self, state):
        if state == ("shirk",):
            return Outcome([], "shirked")
        if len(state) == 2:
            return Outcome([0, 2] if state[0] == state[1] else [1, 3], "spoken")
        return None


class Dice(Listed):
    """Seat 0 picks a die, throws it, and must then name the throw. One die is mostly blank."""

    def legal(self, state, seat):
        if seat == 0:
            yield from map(Action, ["1", "2"] if state else ["sound", "worn"])

    def decide(self, state, seat, action, rng):
        faces = {"sound": "12", "worn": "1000"}.get(action)
        yield Did(seat, rng.choice(faces) if faces else action)

    def outcome(self, state):
        return Outcome([int(state[0] != state[1])], "named") if len(state) == 2 else None


@frozen
class Guesses:
    coin: str = ""
    said: tuple[str | None, ...] = (None, None)


class BentCoin(Listed):
    """Both seats guess at once at a hidden coin that shows heads four times in five."""

    secrets = True

    def initial(self):
        return Guesses()

    def setup(self, state, rng):
        yield Did(-1, self.sample({"said": (None, None)}, rng).coin)

    def legal(self, state, seat):
        if state.said[seat] is None:
            yield from map(Action, ["heads", "tails"])

    def evolve(self, state, event):
        if event.seat < 0:
            return evolve(state, coin=event.what)
        said = (event.what if seat == event.seat else old for seat, old in enumerate(state.said))
        return evolve(state, said=tuple(said))

    def outcome(self, state):
        if None in state.said:
            return None
        right = [seat for seat in (0, 1) if state.said[seat] == state.coin]
        return Outcome(right if len(right) == 1 else [], "shown")

    def view(self, state, viewer):
        return {"said": list(state.said)}

    def describe(self, event, viewer):
        return (
            "The coin is tossed." if event.seat < 0 else f"{event.seat} guessed; {viewer.seat} saw."
        )

    def sample(self, view, rng):
        return Guesses("heads" if rng.below(5) else "tails", tuple(view["said"]))


def start(ruleset, actions="", seats=2, seed=0):
    """The position after these actions."""
    position, _ = Game(ruleset(None, seats)).start(Rng(seed))
    for action in actions:
        position, _ = position.play(position.to_act[0], action, Rng(seed))
    return position


class Passwords(Listed):
    """Each seat is dealt a word that only it sees, and scores by giving the answer to it.

    With no `sample`, an untrained bot can only guess.
    """

    id = name = "passwords"
    secrets = True
    ANSWERS = (("sun", "moon"), ("salt", "pepper"), ("cat", "dog"))

    def setup(self, state, rng):
        return [Did(seat, rng.choice(self.ANSWERS)[0]) for seat in (0, 1)]

    def legal(self, state, seat):
        return [Action(answer) for _, answer in self.ANSWERS if seat == len(state) - 2]

    def outcome(self, state):
        if len(state) < 4:
            return None
        right = [seat for seat in (0, 1) if state[seat::2] in self.ANSWERS]
        return Outcome(right if len(right) == 1 else [], "answered")

    def view(self, state, viewer):
        return {"word": None if viewer.seat is None or not state else state[viewer.seat]}

    def describe(self, event, viewer):
        return "Something is whispered."


@frozen
class Stakes:
    banked: tuple[int, ...] = (0, 0)
    at_stake: int = 0
    to_move: int = 0


class Pig(Listed):
    """Roll to raise the stake, which a 1 loses, or hold to bank it. It reports no scores."""

    id = name = "pig"

    def initial(self):
        return Stakes()

    def legal(self, state, seat):
        return map(Action, ["roll", "hold"] if seat == state.to_move else [])

    def decide(self, state, seat, action, rng):
        yield Did(seat, rng.choice("123456") if action == "roll" else action)

    def evolve(self, state, event):
        if event.what not in ("1", "hold"):
            return evolve(state, at_stake=state.at_stake + int(event.what))
        banked = list(state.banked)
        banked[event.seat] += state.at_stake * (event.what == "hold")
        return Stakes(tuple(banked), 0, 1 - event.seat)

    def outcome(self, state):
        best = max(state.banked)
        return Outcome([state.banked.index(best)], "100") if best >= 100 else None

    def view(self, state, viewer):
        players = [{"seat": seat, "points": each} for seat, each in enumerate(state.banked)]
        return {"players": players, "at_stake": state.at_stake, "to_move": state.to_move}
