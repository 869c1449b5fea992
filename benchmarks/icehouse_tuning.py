"""One round of fitting the weights of the `focus-icehouse` bot. It prints the new tables.

`medium` plays itself and the yardstick. Each position after one of its turns is given a target by
temporal differences, and logistic regression fits the features to those. Put the tables in
`plugins/focus_icehouse/bot/weights.py`, and repeat with another seed while play improves.

python -m benchmarks.icehouse_tuning [--games 600] [--seed NAME]
"""

import json
from collections.abc import Iterator, Sequence

import click
import numpy as np

from focus_icehouse.bot.outlook import belief, outlook_of
from focus_icehouse.bot.standing import own_features, rival_features
from focus_icehouse.bot.weights import BELIEF, OWN, RIVAL
from focus_icehouse.cards import COLOURS
from focus_icehouse.views import known_state
from tabletop import Game, Position, Rng, Viewer
from tabletop.bots.match import play_on

from .icehouse import ONE_AHEAD, make_bot, registry

LOOK_AHEAD = 0.6
"""The lambda of TD(lambda): at 1 a position's target is the result, at 0 the next estimate."""
INERTIA = 25
"""How firmly a weight is held near its present value, so that one round's luck cannot swing it."""


def turn_ends(game: Game, levels: Sequence[str], rng: Rng) -> Iterator[Position]:
    """The position as each turn but the first begins, and then the last."""
    before, _ = game.start(rng)
    for played in play_on(before, [make_bot(game, level) for level in levels], 1, rng):
        if played.position.outcome or played.position.state.turn > before.state.turn > 0:
            yield played.position
        before = played.position


def features(position: Position, seat: int) -> np.ndarray:
    view, cards = position.view(Viewer(seat)), position.game.ruleset.options.cards
    outlook = outlook_of(known_state(view, cards), view, summons_destroy=False)
    own, rival, goal = outlook.seats[seat], outlook.seats[1 - seat], outlook.goal
    by_colour = [rival_features(rival.row, at, own.hand, goal) for at in range(len(COLOURS))]
    threat = np.array(belief(rival.row, rival.tells, goal)) @ np.array(by_colour)
    return np.concatenate([own_features(own, goal), -threat])


def signs(position: Position, seat: int) -> np.ndarray:
    """For each wrong colour, how much more the seat has favoured its Focus, as in `BELIEF`."""
    player = position.view(Viewer(seat))["players"][seat]

    def shown(colour: str) -> np.ndarray:
        sizes = [each["size"] for each in player["pyramids"] if each["colour"] == colour]
        return np.array(
            [player["built"][colour], player["built_by_choice"][colour], sum(sizes[-2:])]
        )

    focus = position.state.wizards[seat].focus.colour
    return np.array([shown(focus) - shown(colour) for colour in COLOURS if colour != focus])


def logistic(scores: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-scores))


def targets(estimates: np.ndarray, result: float) -> list[float]:
    backwards = [result]
    for estimate in estimates[:0:-1]:
        backwards.append(LOOK_AHEAD * backwards[-1] + (1 - LOOK_AHEAD) * estimate)
    return backwards[::-1]


def fit(rows: np.ndarray, wanted: np.ndarray, start: np.ndarray) -> np.ndarray:
    """Logistic regression by Newton's method, which can diverge unless it sets out from zero."""
    weights = np.zeros_like(start)
    for _ in range(8):
        guess = logistic(rows @ weights)
        slope = rows.T @ (guess - wanted) + INERTIA * (weights - start)
        curve = (rows.T * guess * (1 - guess)) @ rows + INERTIA * np.eye(len(start))
        weights = weights - np.linalg.solve(curve, slope)
    return weights


@click.command(help=__doc__)
@click.option("--games", default=600, show_default=True)
@click.option("--seed", default="tune", show_default=True)
def main(games: int, seed: str) -> None:
    game, _ = registry().new_game("focus-icehouse", 2)
    careers, told = [], []
    for number in range(games):
        levels = ("medium", ONE_AHEAD if number % 2 else "medium")
        *positions, end = turn_ends(game, levels, Rng(f"{seed}:{number}"))
        for seat, level in enumerate(levels):
            own = [each for each in positions if each.state.caster != seat]
            told += [signs(each, seat) for each in own[3::4]]
            if level == "medium" and end.outcome.winners:
                careers.append(
                    (np.array([features(p, seat) for p in own]), seat in end.outcome.winners)
                )
    start = weights = np.array([*OWN.values(), *RIVAL.values()])
    rows = np.concatenate([career for career, _ in careers])
    for _ in range(10):
        wanted = [t for career, won in careers for t in targets(logistic(career @ weights), won)]
        weights = fit(rows, np.array(wanted), start)
    pairs = np.concatenate(told)
    reading = fit(pairs, np.ones(len(pairs)), np.array(list(BELIEF.values())))
    fitted = iter(np.concatenate([reading, weights]).round(3).tolist())
    for name, table in (("BELIEF", BELIEF), ("OWN", OWN), ("RIVAL", RIVAL)):
        click.echo(f"\n{name} = {json.dumps({key: next(fitted) for key in table}, indent=4)}")


if __name__ == "__main__":
    main()
