from tabletop import HouseRule, Mark, hookimpl

LAKE = [file + rank for file in "bcdefg" for rank in "45"]


class Lake(HouseRule):
    """No stack may step into the lake."""

    id, name, rulesets = "lake", "Lake", ("focus-stacks",)

    def legal(self, state, seat):
        return [step for step in super().legal(state, seat) if step.picks[-1] not in LAKE]

    def marks(self, state, viewer):
        return [*super().marks(state, viewer), *(Mark(at, "Lake", shape="cross") for at in LAKE)]


@hookimpl
def tabletop_house_rules():
    return [Lake]
