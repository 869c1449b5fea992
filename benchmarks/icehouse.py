"""How well the bots of `focus-icehouse` play: two seats, rotated, on the default deck.

python -m benchmarks.icehouse [--seconds 1] [--seed NAME] [MEASURE...]
"""

from collections.abc import Iterator, Sequence
from functools import cache
from math import exp
from statistics import median, quantiles
from time import perf_counter
from typing import NamedTuple

import click

from focus_icehouse.plays import Play
from tabletop import Bot, Game, Plan, Rng, Sight, View
from tabletop.bots.interval import share_interval
from tabletop.bots.match import play_on
from tabletop.rules.registry import Registry

ONE_AHEAD = "one-move-ahead"


class OneMoveAhead(Bot):
    """The yardstick. It sees what its seat sees, and plays what leaves the best table.

    It counts its own progress, less its rival's in each colour by how likely that is to be their
    Focus. It takes a win, cancels spells that cost it, and spends its cheapest card for an effect.
    """

    name = ONE_AHEAD
    levels = (ONE_AHEAD,)
    WORTH = (0, 1, 2, 3.2, 4.8, 7.5, 100)
    """Of so many sizes towards the goal."""

    def think(self, sight: Sight, rng: Rng, seconds: float) -> Plan:
        actions = rng.shuffled(action.text for action in sight.legal)
        return Plan((max(actions, key=lambda action: self._score(sight.view, action)),))

    def _score(self, view: View, action: str) -> float:
        if action == "pass":
            before, after = view["spell"]["before"], view["spell"]["after"]
            return self._table(view, before and (*before.values(),), after and (*after.values(),))
        verb, number, *rest = action.split()
        card = next(card for card in view["hand"] if card["id"] == int(number))
        if verb == "focus":
            others = list(view["hand"])
            others.remove(card)
            return sum(self._cost(each, rest[0]) for each in others)
        cost = self._cost(card, view["focus"]["colour"])
        if play := Play.parse(action):
            pyramids = (p and (p.owner, p.colour, p.size) for p in (play.before, play.after))
            return self._table(view, *pyramids) - cost
        return self._table(view, None, None) - cost

    def _cost(self, card: View, focus: str) -> float:
        is_wild = not card["colours"] or "black" in card["colours"]
        if card["type"] == "artifact":
            return 0.9
        if card["type"] in ("summon", "interrupt"):
            return 0.3 + 0.2 * is_wild
        return 0.3 * (card["type"] == "enchant") + 0.5 * (is_wild or focus in card["colours"])

    def _table(self, view: View, before: tuple | None, after: tuple | None) -> float:
        pyramids = [
            (seat, each["colour"], each["size"])
            for seat, player in enumerate(view["players"])
            for each in player["pyramids"]
        ]
        if before:
            pyramids.remove(before)
        if after:
            pyramids.append(after)

        def worth(seat: int, colour: str) -> float:
            sizes = sorted(size for *key, size in pyramids if key == [seat, colour])
            return self.WORTH[sum(sizes[-2:])] + 0.2 * sum(sizes[:-2])

        seat = view["seat"]
        rival = view["players"][1 - seat]
        odds = {
            colour: exp(0.3 * built + rival["built_by_choice"][colour])
            for colour, built in rival["built"].items()
            if colour not in rival["ruled_out"]
        }
        threat = sum(each * worth(1 - seat, colour) for colour, each in odds.items())
        return worth(seat, view["focus"]["colour"]) - threat / sum(odds.values())


class Timed(Bot):
    """Another bot, with a record of how long each of its decisions took."""

    name = "timed"
    levels = ()

    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self.seconds: list[float] = []

    def think(self, sight: Sight, rng: Rng, seconds: float) -> Plan:
        started = perf_counter()
        plan = self.bot.think(sight, rng, seconds)
        self.seconds.append(perf_counter() - started)
        return plan


class Result(NamedTuple):
    score: float
    """The first-named bot's: 1, 0, or a half for a draw."""
    turns_each: float


@cache
def registry() -> Registry:
    return Registry.load()


def make_bot(game: Game, level: str) -> Bot:
    bot = OneMoveAhead if level == ONE_AHEAD else registry().bot(game, level)
    assert bot, f"nobody plays {level}"
    return bot(level)


def match(
    game: Game, bots: Sequence[Bot], games: int, seconds: float, seed: str
) -> Iterator[Result]:
    """Each deal is played twice, with the seats swapped."""
    for number in range(games):
        seat, rng = number % 2, Rng(f"{seed}:{number // 2}")
        start, _ = game.start(rng)
        *_, last = play_on(start, bots[::-1] if seat else bots, seconds, rng)
        assert last.position.outcome
        winners = last.position.outcome.winners
        yield Result(float(seat in winners) if winners else 0.5, last.position.state.turn / 2)


MEASURES = {
    "length": ("medium", "medium", 200, "99% finish, median 15 to 40 turns each"),
    "medium": ("medium", "random", 400, "95%"),
    "strong": ("strong", ONE_AHEAD, 400, "60%"),
    "strong-medium": ("strong", "medium", 200, "none"),
    "medium-easy": ("medium", "easy", 200, "none"),
    "easy-yardstick": ("easy", ONE_AHEAD, 200, "none"),
    "easy-random": ("easy", "random", 200, "none"),
    "medium-yardstick": ("medium", ONE_AHEAD, 400, "none"),
    "yardstick-random": (ONE_AHEAD, "random", 200, "none"),
}


def share(count: float, games: int) -> str:
    low, high = share_interval(count, games)
    return f"{count / games:.1%} (95% interval {low:.1%} to {high:.1%})"


@click.command(help=__doc__)
@click.argument("measures", nargs=-1, type=click.Choice(list(MEASURES)))
@click.option("--seconds", default=1.0, show_default=True, help="Thinking time for a turn.")
@click.option("--games", type=click.IntRange(2), help="In place of each measure's own number.")
@click.option("--seed", default="measure", show_default=True)
def main(measures: Sequence[str], seconds: float, games: int | None, seed: str) -> None:
    game, _ = registry().new_game("focus-icehouse", 2)
    for name in measures or ("length", "medium", "strong"):
        first, second, usual, target = MEASURES[name]
        timed = Timed(make_bot(game, first))
        results = list(match(game, [timed, make_bot(game, second)], games or usual, seconds, seed))
        count = len(results)
        click.echo(f"{first} against {second}, {count} games (target: {target})")
        if first != second:
            click.echo(f"  score     {share(sum(each.score for each in results), count)}")
        click.echo(f"  finished  {share(sum(each.score != 0.5 for each in results), count)}")
        click.echo(f"  length    median {median(each.turns_each for each in results):g} turns each")
        slow = quantiles(timed.seconds, n=100)[-1]
        click.echo(f"  thinking  99th percentile {slow * 1000:.1f} ms of {seconds * 1000:g} ms")


if __name__ == "__main__":
    main()
