"""A house rule that forbids actions."""

from focus_stacks import route
from tabletop import Action, HouseRule, Phrase, hookimpl


class NoDiagonals(HouseRule[object]):
    """Stacks step only along ranks and files."""

    id = "no-diagonals"
    name = "No diagonals"
    rulesets = ("focus-stacks",)

    def legal(self, state: object, seat: int) -> list[Action]:
        return [action for action in super().legal(state, seat) if not is_diagonal(action)]

    def reword(self, phrase: Phrase) -> str:
        return f"{phrase.text} No diagonals." if phrase.name == "moves" else phrase.text


def is_diagonal(action: Action) -> bool:
    match route(action):
        case source, target:
            return source[0] != target[0] and source[1] != target[1]
    return False


@hookimpl
def tabletop_house_rules() -> list[type[HouseRule[object]]]:
    return [NoDiagonals]
