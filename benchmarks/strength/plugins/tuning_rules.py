"""House rules that the engine does not know. The search under advice was tuned on these."""

from tabletop import HouseRule, Outcome, hookimpl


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


@hookimpl
def tabletop_house_rules():
    return [Nothing, NoRetreat, Summit, Touchdown, Pairs]
