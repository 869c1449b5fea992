"""Bots whose results in `race` can be worked out by hand, and a way to run the command."""

import json
import os
import time
from pathlib import Path

from click.testing import CliRunner

from tabletop import Bot, Plan, hookimpl
from tabletop.cli import main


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


def arena(plugins, command):
    arguments = ["arena", "--plugins-dir", str(plugins), "--processes", "1", *command.split()]
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def report(plugins, command):
    result = arena(plugins, f"{command} --format json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)
