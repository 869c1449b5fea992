"""The example Hex on a smaller board."""

from examples.games.hex import Hex
from tabletop import Action, hookimpl
from tabletop.kit import Grid


class SmallHex(Hex):
    id = name = "hex-7"
    grid = Grid.hex(7)
    placings = tuple(map(Action, grid.cells))


@hookimpl
def tabletop_rulesets():
    return [SmallHex]
