"""House rules that the engine does not know. The search under advice was tuned on these."""

from focus_stacks import Checkerboard, Moved, TurnEnded, route
from tabletop import Action, HouseRule, Outcome, hookimpl


class Nothing(HouseRule):
    """Changes nothing, but overrides enough that a bot cannot know that."""

    id = name = "nothing"

    def legal(self, state, seat):
        return super().legal(state, seat)

    def decide(self, state, seat, action, rng):
        return super().decide(state, seat, action, rng)

    def outcome(self, state):
        return super().outcome(state)

    def evaluate(self, state, seat):
        return super().evaluate(state, seat)


class NoRetreat(HouseRule):
    """No step goes towards your own side."""

    id = name = "no-retreat"
    rulesets = ("focus-stacks",)

    def legal(self, state, seat):
        def retreats(picks):
            return len(picks) > 1 and (int(picks[-1][1]) - int(picks[0][1])) * (1 - 2 * seat) < 0

        return [action for action in super().legal(state, seat) if not retreats(action.picks)]


class NoBullying(HouseRule):
    """No stack lands on a lower one of the other side."""

    id = name = "no-bullying"
    rulesets = ("focus-stacks", "focus-classic")

    def legal(self, state, seat):
        def bullies(picks):
            stack, under = state.board[picks[0]], state.board[picks[-1]]
            return under and under[-1] != seat and len(under) < len(stack)

        return [action for action in super().legal(state, seat) if not bullies(action.picks)]


class Tired(HouseRule):
    """The stack that you moved last must rest for a turn."""

    id = name = "tired"
    rulesets = ("focus-stacks",)
    secrets = False
    memory = (None, None)

    def legal(self, state, seat):
        resting = None if state.path else self.memory[seat]
        return [action for action in super().legal(state, seat) if action.picks[0] != resting]

    def remember(self, state, event):
        if not isinstance(event, Moved):
            return self.memory
        return tuple(event.target if s == event.seat else m for s, m in enumerate(self.memory))


class MustTake(HouseRule):
    """If you can step onto a stack of the other side, you must."""

    id = name = "must-take"
    rulesets = ("focus-stacks",)

    def legal(self, state, seat):
        board, legal = Checkerboard.of(state), super().legal(state, seat)
        return [a for a in legal if route(a) and board.top(route(a)[1]) == 1 - seat] or legal


class NoCentre(HouseRule):
    """No turn ends on a centre square."""

    id = name = "no-centre"
    rulesets = ("focus-stacks",)

    def legal(self, state, seat):
        board, centre = Checkerboard.of(state), ("d4", "e4", "d5", "e5")

        def stays(action):
            if not (way := route(action)):
                return board.path[-1] in centre
            return way[1] in centre and len(board.stacks[way[0]]) <= max(len(board.path), 1)

        return [action for action in super().legal(state, seat) if not stays(action)]


class Leaps(HouseRule):
    """A turn may begin with a leap of two squares in a straight line."""

    id = name = "leaps"
    rulesets = ("focus-stacks",)

    def legal(self, state, seat):
        board, legal = Checkerboard.of(state), list(super().legal(state, seat))
        for source in board.stacks if seat == board.to_move and not board.path else ():
            for across, up in ((2, 0), (-2, 0), (0, 2), (0, -2)):
                target = f"{chr(ord(source[0]) + across)}{int(source[1]) + up}"
                if board.top(source) == seat and target in board.squares:
                    legal.append(Action(f"{source}-{target}", picks=(source, target)))
        return legal


class Summit(HouseRule):
    """Hold a stack of four or more on a centre square through the reply, and you win."""

    id = name = "summit"
    rulesets = ("focus-stacks",)

    def outcome(self, state):
        for square in () if state.path else ("d4", "e4", "d5", "e5"):
            stack = state.board[square]
            if len(stack) >= 4 and stack[-1] == state.to_move:
                return Outcome([state.to_move], "Held the summit")
        return super().outcome(state)


class Touchdown(HouseRule):
    """Bring a stack of three or more to the far rank, and you win."""

    id = name = "touchdown"
    rulesets = ("focus-stacks",)

    def outcome(self, state):
        for square, stack in state.board.items():
            if len(stack) >= 3 and square[1] == "81"[stack[-1]]:
                return Outcome([stack[-1]], "Touchdown")
        return super().outcome(state)


class Pairs(HouseRule):
    """Have five stacks of exactly two checkers when your turn begins, and you win."""

    id = name = "pairs"
    rulesets = ("focus-stacks",)

    def outcome(self, state):
        pairs = sum(len(s) == 2 and s[-1] == state.to_move for s in state.board.values())
        if pairs >= 5 and not state.path:
            return Outcome([state.to_move], "Five pairs")
        return super().outcome(state)


class Flanks(HouseRule):
    """Have three stacks on the outer files, away from home, when your turn begins, and you win."""

    id = name = "flanks"
    rulesets = ("focus-stacks",)

    def outcome(self, state):
        board = Checkerboard.of(state)
        held = sum(board.top(file + rank) == board.to_move for file in "ah" for rank in "3456")
        if held >= 3 and not board.path:
            return Outcome([board.to_move], "Held the flanks")
        return super().outcome(state)


class Outposts(HouseRule):
    """End your turn with four stacks on your third rank, and you win."""

    id = name = "outposts"
    rulesets = ("focus-stacks",)

    def outcome(self, state):
        board = Checkerboard.of(state)
        seat = 1 - board.to_move
        if not board.path and sum(board.top(file + "36"[seat]) == seat for file in "abcdefgh") >= 4:
            return Outcome([seat], "Four outposts")
        return super().outcome(state)


class Invasion(HouseRule):
    """End your turn with seven checkers under your control in the far half, and you win."""

    id = name = "invasion"
    rulesets = ("focus-stacks",)

    def outcome(self, state):
        board = Checkerboard.of(state)
        seat = 1 - board.to_move
        far = (s for at, s in board.stacks.items() if s[-1] == seat and (at[1] < "5") == seat)
        if not board.path and sum(map(len, far)) >= 7:
            return Outcome([seat], "Invaded")
        return super().outcome(state)


class Rent(HouseRule):
    """Each turn that you begin with a stack on c3 or f6 earns a point. Five points win."""

    id = name = "rent"
    rulesets = ("focus-stacks",)
    secrets = False
    memory = (0, 0)

    def remember(self, state, event):
        board, points = Checkerboard.of(state), list(self.memory)
        if isinstance(event, TurnEnded) and board.to_move in (board.top("c3"), board.top("f6")):
            points[board.to_move] += 1
        return tuple(points)

    def note(self, state, viewer):
        return f"Red has {self.memory[0]} points and Black {self.memory[1]}."

    def outcome(self, state):
        if 5 in self.memory:
            return Outcome([self.memory.index(5)], "Collected the rent")
        return super().outcome(state)


@hookimpl
def tabletop_house_rules():
    return [
        Nothing,
        NoRetreat,
        NoBullying,
        Tired,
        MustTake,
        NoCentre,
        Leaps,
        Summit,
        Touchdown,
        Pairs,
        Flanks,
        Outposts,
        Invasion,
        Rent,
    ]
