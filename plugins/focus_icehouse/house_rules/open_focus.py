"""A house rule that changes what is seen."""

from focus_icehouse import PyramidBoard
from tabletop import HouseRule, Phrase, View, Viewer, hookimpl

WORDS = {
    "choose-focus": "Pick a card to be your Focus. It is shown once everyone has chosen.",
    "face-down": "Focus chosen",
}


class OpenFocus(HouseRule[object]):
    """Focus cards are turned face up once everyone has chosen."""

    id = "open-focus"
    name = "Open Focus"
    rulesets = ("focus-icehouse",)

    def view(self, state: object, viewer: Viewer) -> View:
        view = super().view(state, viewer)
        if PyramidBoard.of(state).turn > 0:
            for seat, player in enumerate(view["players"]):
                player["focus"] = super().view(state, Viewer(seat))["focus"]
        return view

    def reword(self, phrase: Phrase) -> str:
        return WORDS.get(phrase.name, phrase.text)


@hookimpl
def tabletop_house_rules() -> list[type[HouseRule[object]]]:
    return [OpenFocus]
