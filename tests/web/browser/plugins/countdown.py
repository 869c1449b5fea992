"""A game with no template or manual, and with every kind of option that a form must ask for."""

from enum import Enum
from typing import Literal

from attrs import frozen

from tabletop import Action, HouseRule, Outcome, Ruleset, event, hookimpl, option


class Mood(Enum):
    CALM = "calm"
    WILD = "wild"


@frozen
class Options:
    stones: int = option(3, "Stones", minimum=1, presets={21: "Long game"})
    pace: Literal["slow", "fast"] = "slow"
    mood: Mood = Mood.CALM
    stake: float = 0.5
    motto: str = "<i>go</i>"
    loud: bool = True
    lucky: tuple[int, ...] = ()


@event("taken")
class Taken:
    seat: int
    count: int


class Countdown(Ruleset):
    """Take one stone or two. Whoever takes the last wins."""

    id = "countdown"
    name = "Countdown"
    events = (Taken,)
    secrets = False
    options: Options

    def initial(self):
        return self.options.stones, 0

    def legal(self, state, seat):
        counts = [count for count in (1, 2) if count <= state[0] and seat == state[1]]
        return [Action(str(n), f"Take <{n}>", ("heap", str(n))) for n in counts]

    def decide(self, state, seat, action, rng):
        return [Taken(seat, int(action))]

    def evolve(self, state, event):
        return state[0] - event.count, 1 - event.seat

    def outcome(self, state):
        return None if state[0] else Outcome([1 - state[1]], "The last stone is gone.")

    def view(self, state, viewer):
        return {"stones_left": state[0], "motto": self.options.motto}

    def describe(self, event, viewer):
        return f"{self.seat_name(event.seat)} takes {event.count}."


class Hurry(HouseRule):
    """Be quick."""

    id = "hurry"
    name = "Hurry"
    rulesets = ("countdown",)
    clashes = ("dawdle",)


class Dawdle(HouseRule):
    """Be slow."""

    id = "dawdle"
    name = "Dawdle"
    rulesets = ("countdown",)


@hookimpl
def tabletop_rulesets():
    return [Countdown]


@hookimpl
def tabletop_house_rules():
    return [Hurry, Dawdle]
