"""A house rule that forbids actions because of what has gone before."""

from focus_stacks import Checkerboard
from tabletop import Action, HouseRule, Phrase, hookimpl


class NoBacktracking(HouseRule[object]):
    """A stack never steps onto a square that it has stood on this turn, its first included."""

    id = "no-backtracking"
    name = "No backtracking"
    rulesets = ("focus-stacks",)

    def legal(self, state: object, seat: int) -> list[Action]:
        path = Checkerboard.of(state).path
        return [action for action in super().legal(state, seat) if action.picks[-1] not in path]

    def reword(self, phrase: Phrase) -> str:
        return f"{phrase.text} No square twice." if phrase.name == "moves" else phrase.text


@hookimpl
def tabletop_house_rules() -> list[type[HouseRule[object]]]:
    return [NoBacktracking]
