"""A stand-in for a beginner against a bot. It should beat `easy` as often as not."""

import click

from tabletop import Bot, Plan, Rng, Sight

from .matches import (
    bot_for,
    house_rules_flag,
    match,
    new_game,
    rulesets_flag,
    seconds_flag,
    seed_flag,
)


class Beginner(Bot):
    """Takes whichever single action the rules' own evaluation likes best. It sees no reply."""

    name = "beginner"

    def think(self, sight: Sight, rng: Rng, seconds: float) -> Plan:
        position = sight.sample(rng)
        assert position

        def looks(action: str) -> float:
            return position.play(sight.seat, action, rng)[0].evaluate(sight.seat) or 0

        return Plan((max(rng.shuffled(action.text for action in sight.legal), key=looks),))


@click.command(help=__doc__)
@rulesets_flag
@house_rules_flag
@click.option("--level", default="easy", show_default=True)
@click.option("--games", default=100, show_default=True)
@seconds_flag
@seed_flag
def main(
    rulesets: tuple[str, ...],
    house_rules: tuple[str, ...],
    level: str,
    games: int,
    seconds: float,
    seed: str,
) -> None:
    for ruleset in rulesets:
        game = new_game(ruleset, house_rules)
        bot = bot_for(game, level)
        score = match(game, Beginner("beginner"), bot, games, seconds, seed)
        click.echo(f"{ruleset}, {bot.name}: the beginner against {level}: {score}")


if __name__ == "__main__":
    main()
