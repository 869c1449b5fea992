"""Hex and Hearts from examples/games against OpenSpiel's, in random games played side by side.

At every step both must ask the same seat and allow the same actions, and both must end alike.
It needs `pip install -r benchmarks/requirements.txt`: python -m benchmarks.example_games
"""

from collections import Counter
from pathlib import Path
from random import Random

import click
import pyspiel

from tabletop import Choose, Game, Rng
from tabletop.rules.registry import Registry

EXAMPLES = Path(__file__).parents[1] / "examples" / "games"
PASSES = ["Left", "Right", "Across", "No Pass"]
SIGNS = str.maketrans({"C": "♣", "D": "♦", "H": "♥", "S": "♠", "T": "10"})


def same(what: str, ours: object, theirs: object, state: pyspiel.State) -> None:
    if ours != theirs:
        raise click.ClickException(f"{what}: {ours} here, but {theirs} in OpenSpiel.\n{state}")


def named(state: pyspiel.State) -> dict[str, int]:
    return {state.action_to_string(action): action for action in state.legal_actions()}


def cards(state: pyspiel.State) -> dict[str, int]:
    return {name.translate(SIGNS): action for name, action in named(state).items()}


def play_hex(game: Game, random: Random, counts: Counter[str]) -> None:
    ours, theirs = game.start(Rng(0))[0], pyspiel.load_game("hex").new_initial_state()
    while not theirs.is_terminal():
        seat, legal = theirs.current_player(), named(theirs)
        same("To act", ours.to_act, (seat,), theirs)
        same("Legal", {action.text for action in ours.legal(seat)}, set(legal), theirs)
        cell = random.choice(list(legal))
        ours, _ = ours.play(seat, cell, Rng(0))
        theirs.apply_action(legal[cell])
        counts["moves"] += 1
    winner = theirs.returns().index(1)
    same("Winners", ours.outcome and ours.outcome.winners, (winner,), theirs)
    counts["first seat's wins"] += winner == 0


def play_hearts(game: Game, random: Random, counts: Counter[str]) -> None:
    """OpenSpiel's game is one deal, so each of our deals gets one of its own."""
    rng = Rng(random.getrandbits(64))
    ours, _ = game.start(rng)
    while not ours.outcome:
        before, theirs = ours.state, pyspiel.load_game("hearts").new_initial_state()
        theirs.apply_action(named(theirs)[PASSES[before.deals % 4]])
        for number in range(52):
            theirs.apply_action(cards(theirs)[before.hands[number % 4].cards[number // 4]])
        while not theirs.is_terminal():
            seat, legal = theirs.current_player(), cards(theirs)
            if ours.state.passed:
                (choice,) = ours.legal(seat)
                assert isinstance(choice, Choose)
                same("To pass from", set(choice.items), set(legal), theirs)
                chosen = random.sample(list(legal), 3)
                action = f"pass {' '.join(chosen)}"
            else:
                same("To act", ours.to_act, (seat,), theirs)
                same("Legal", {each.text for each in ours.legal(seat)}, set(legal), theirs)
                chosen = [action := random.choice(list(legal))]
            ours, _ = ours.play(seat, action, rng)
            for card in chosen:
                theirs.apply_action(legal[card])
            counts["moves"] += 1
        points = [new - old for new, old in zip(ours.state.scores, before.scores, strict=True)]
        same("Points", points, [26 - each for each in theirs.returns()], theirs)
        counts.update({"deals": 1, "moons": int(sum(points) == 78)})


@click.command(help=__doc__)
@click.option("--games", default=300, show_default=True)
@click.option("--seed", default=0, show_default=True)
def main(games: int, seed: int) -> None:
    registry = Registry.load(EXAMPLES)
    for id, play in (("hex", play_hex), ("hearts", play_hearts)):
        game, random, counts = registry.new_game(id)[0], Random(seed), Counter[str]()
        for _ in range(games):
            play(game, random, counts)
        seen = ", ".join(f"{count:,} {name}" for name, count in counts.items())
        click.echo(f"{id}: no difference in {games} games ({seen}).")


if __name__ == "__main__":
    main()
