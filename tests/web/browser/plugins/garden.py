"""A board in SVG that knows nothing of marks, and house rules that mark it or fail to draw."""

from tabletop import Action, HouseRule, Mark, Outcome, Ruleset, event, hookimpl

BEDS = ("left", "middle", "right")


@event("planted")
class Planted:
    bed: str


class Garden(Ruleset):
    """Plant a bed. Whoever plants the last wins."""

    id = "garden"
    name = "Garden"
    events = (Planted,)
    secrets = False
    template = "garden.html"

    def initial(self):
        return ()

    def legal(self, state, seat):
        free = [bed for bed in BEDS if bed not in state and seat == len(state) % 2]
        return [Action(bed, f"Plant the {bed} bed", ("Sow", bed)) for bed in free]

    def decide(self, state, seat, action, rng):
        return [Planted(action)]

    def evolve(self, state, event):
        return (*state, event.bed)

    def outcome(self, state):
        return Outcome([0], "The garden is full.") if len(state) == len(BEDS) else None

    def view(self, state, viewer):
        return {"beds": list(BEDS)}

    def describe(self, event, viewer):
        return f"The {event.bed} bed is planted."


class Labels(HouseRule):
    """Beds are numbered as they are planted."""

    id = "labels"
    name = "Labels"
    rulesets = ("garden",)
    template = "no-such-panel.html"
    stylesheet = "no-such-styles.css"

    def marks(self, state, viewer):
        numbers = [Mark(bed, "<b>Sown</b>", text=str(n)) for n, bed in enumerate(state, 1)]
        return [*numbers, Mark("right", "Shade", shape="cross", tone="bad"), Mark("shed", "Shed")]


class Weeds(HouseRule):
    """Its panel raises."""

    id = "weeds"
    name = "Weeds"
    rulesets = ("garden",)
    template = "weeds.html"


@hookimpl
def tabletop_rulesets():
    return [Garden]


@hookimpl
def tabletop_house_rules():
    return [Labels, Weeds]
