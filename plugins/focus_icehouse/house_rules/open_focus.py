"""A house rule that changes what is seen."""

from tabletop import HouseRule, View, Viewer

from ..state import State


class OpenFocus(HouseRule[State]):
    """Focus cards are turned face up once everyone has chosen."""

    id = "open-focus"
    name = "Open Focus"
    rulesets = ("focus-icehouse",)

    def view(self, state: State, viewer: Viewer) -> View:
        view = super().view(state, viewer)
        if state.turn > 0:
            for seat, player in enumerate(view["players"]):
                player["focus"] = super().view(state, Viewer(seat))["focus"]
        return view
