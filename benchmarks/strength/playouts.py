"""Where a random playout's time goes: to the rules' own functions, or to `Position` around them."""

from random import Random
from time import process_time

import click

from tabletop import Rng
from tabletop.bots.match import next_to_act

from .duel import registry_for


@click.command(help=__doc__)
@click.argument("rulesets", nargs=-1, required=True)
@click.option("--actions", default=10_000, show_default=True)
def main(rulesets: tuple[str, ...], actions: int) -> None:
    for id in rulesets:
        game, random, rng = registry_for(id).new_game(id)[0], Random(0), Rng(0)
        first = position = game.start(rng)[0]
        steps, seat, rules, started = [], -1, game.ruleset, process_time()
        for _ in range(actions):
            position = first if position.outcome else position
            seat = next_to_act(position, seat)
            action = random.choice(position.legal(seat)).draw(rng)
            steps.append((position.state, seat, action))
            position, _events = position.play(seat, action, rng)
        whole, started = process_time() - started, process_time()
        for state, seat, action in steps:
            after = state
            for event in rules.decide(state, seat, action, rng):
                after = rules.evolve(after, event)
            if not rules.outcome(after):
                for each in range(game.seats):
                    tuple(rules.legal(after, each))
        own = process_time() - started
        click.echo(f"{id}: {1e6 * whole / actions:.0f} µs an action, {own / whole:.0%} in rules")


if __name__ == "__main__":
    main()
