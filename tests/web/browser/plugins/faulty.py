"""A bot that never manages a move."""

from tabletop import Bot, hookimpl


class Faulty(Bot):
    name = "faulty bot"
    levels = ("faulty",)
    rulesets = ("countdown",)

    def think(self, sight, rng, seconds):
        raise RuntimeError("out of order")


@hookimpl
def tabletop_bots():
    return [Faulty]
