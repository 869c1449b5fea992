"""Bots and rules whose results in `race` can be worked out by hand, and a way to run them."""

import json
import os
import time
from pathlib import Path

from attrs import frozen
from click.testing import CliRunner

from tabletop import Action, Bot, HouseRule, Outcome, Plan, Viewer, hookimpl
from tabletop.cli import main
from tabletop.kit import KitRuleset, Rolled
from tabletop_lab.contest import Contest, Variant
from tests.testing import games


class Racer(Bot):
    name = "racer"
    levels = ("perfect", "timid", "slow", "illegal", "fatal")
    rulesets = ("race",)

    def think(self, sight, rng, seconds):
        if self.level == "perfect":
            return Plan((str((sight.game.ruleset.options.goal - sight.view["total"]) % 4 or 1),))
        if self.level == "illegal":
            return Plan(("9",))
        if self.level == "slow":
            time.sleep(0.15)
        if self.level == "fatal" and (fuse := Path(os.environ["FUSE"])).exists():
            fuse.unlink()
            os._exit(1)
        return Plan(("1",))


class Purist(Racer):
    name = "purist"
    levels = ("easy",)
    house_rules = ()


@hookimpl
def tabletop_bots():
    return [Racer, Purist]


@frozen
class ExactOptions:
    total: int = 5


class Exact(HouseRule):
    """Whoever makes exactly this total wins."""

    id = name = "exact"
    rulesets = ("race",)
    options: ExactOptions

    def outcome(self, state):
        if self.view(state, Viewer())["total"] != self.options.total:
            return super().outcome(state)
        waiting = [
            seat for seat in range(self.seats) if not list(super(Exact, self).legal(state, seat))
        ]
        return Outcome(waiting[:1], "Exactly")


class Leap(HouseRule):
    id = name = "leap"
    rulesets = ("race",)

    def legal(self, state, seat):
        actions = list(super().legal(state, seat))
        return actions and [*actions, Action("7")]


class Double(HouseRule):
    id = name = "double"
    rulesets = ("race",)

    def decide(self, state, seat, action, rng):
        return super().decide(state, seat, str(2 * int(action)), rng)


@frozen
class CoinOptions:
    edge: int = 0


@frozen
class Toss:
    pips: int = 0


class Coin(KitRuleset):
    """The first seat tosses once, and wins (6 - edge) times in 10. So an edge of 1 is fair."""

    id = name = "coin"
    secrets = False
    options: CoinOptions

    def initial(self):
        return Toss()

    def legal(self, state, seat):
        return [] if seat else [Action("toss")]

    def decide(self, state, seat, action, rng):
        yield Rolled(seat, [1 + rng.below(10)])

    def evolve(self, state, event):
        return Toss(*event.dice)

    def outcome(self, state):
        winner = int(state.pips > 6 - self.options.edge)
        return Outcome([winner], "Tossed") if state.pips else None


@hookimpl
def tabletop_rulesets():
    return [*games.tabletop_rulesets(), Coin]


@hookimpl
def tabletop_house_rules():
    return [*games.tabletop_house_rules(), Exact, Leap, Double]


def contest_of(lineup="aa", seat_names="NS", variants=1, rounds=100):
    """For measuring made-up results: it names no rules."""
    each = (Variant(f"v={n}", None, {}, None, smallest_side=1) for n in range(variants))
    players = {level: level for level in lineup}
    return Contest("", tuple(seat_names), tuple(each), tuple(lineup), players, rounds, 1, 0, 9)


def arena(plugins, command):
    arguments = ["arena", "--plugins-dir", str(plugins), "--processes", "1", *command.split()]
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def report(plugins, command):
    result = arena(plugins, f"{command} --format json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)
