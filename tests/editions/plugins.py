"""Plugins for a folder, as text that a test can edit."""

GAME = '''
from tabletop import Action, Outcome, Ruleset, event, hookimpl

@event("added")
class Added:
    amount: int

class Adding(Ruleset):
    """Add to a total in turn."""
    id = name = "adding"
    secrets = False
    events = (Added,)
    template = "adding.html"

    def initial(self):
        return 0, 0

    def legal(self, state, seat):
        return [Action(text) for text in "129" if seat == state[1] % 2]

    def decide(self, state, seat, action, rng):
        return [Added(int(action))]

    def evolve(self, state, event):
        return state[0] + event.amount, state[1] + 1

    def outcome(self, state):
        return Outcome([0], "Twelve") if state[0] >= 12 else None

    def view(self, state, viewer):
        return {"total": state[0]}

    def describe(self, event, viewer):
        return f"Plus {event.amount}."

@hookimpl
def tabletop_rulesets():
    return [Adding]
'''

RULE = '''
from adding import Added
from tabletop import HouseRule, hookimpl

class Twos(HouseRule):
    """Count the twos. After the second there are no more."""
    id = name = "twos"
    version = 1
    secrets = False
    memory = 0

    def remember(self, state, event):
        return self.memory + (event == Added(2))

    def legal(self, state, seat):
        return [a for a in super().legal(state, seat) if a.text != "2" or self.memory < 2]

    def note(self, state, viewer):
        return f"Twos: {self.memory}"

class Other(HouseRule):
    id = name = "other"

@hookimpl
def tabletop_house_rules():
    return [Twos, Other]
'''

BOT = """
import adding
from tabletop import Bot, Plan, hookimpl

class Twoer(Bot):
    name = "twoer"
    levels = ("twoer",)

    def think(self, sight, rng, seconds):
        return Plan(("2" if isinstance(sight.game.ruleset, adding.Adding) else "stranger",))

@hookimpl
def tabletop_bots():
    return [Twoer]
"""

COUNT_ONES = ("event == Added(2)", "event == Added(1)")
RAISE_VERSION = ("version = 1", "version = 2")


def write(folder):
    folder.mkdir(exist_ok=True)
    files = {"adding.py": GAME, "twos.py": RULE, "a_bot.py": BOT}
    for name, text in (files | {"adding.html": "<p>Total {{ view.total }}</p>"}).items():
        (folder / name).write_text(text)
    return folder


def edit(file, *changes):
    text = file.read_text()
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    file.write_text(text)
