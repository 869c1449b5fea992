"""Bots and rules whose results in `race` can be worked out by hand, and a way to run them."""

import json
import os
import time
from pathlib import Path

from attrs import frozen
from click.testing import CliRunner

from tabletop import Action, Bot, HouseRule, Outcome, Plan, Viewer, hookimpl
from tabletop.cli import main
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


@hookimpl
def tabletop_house_rules():
    return [*games.tabletop_house_rules(), Exact, Leap, Double]


def arena(plugins, command):
    arguments = ["arena", "--plugins-dir", str(plugins), "--processes", "1", *command.split()]
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def report(plugins, command):
    result = arena(plugins, f"{command} --format json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)
