import json
from math import inf

import pytest

from tabletop.rules.converter import from_plain, to_plain
from tabletop.rules.registry import Setup
from tabletop.service.bot_games import BotGame


@pytest.mark.parametrize(
    ("ruleset", "seats", "house_rules"),
    [("focus-stacks", 2, ["reserves"]), ("focus-icehouse", 3, [])],
)
def test_a_game_is_the_same_wherever_it_is_cut(registry, ruleset, seats, house_rules):
    game, _ = registry.new_game(ruleset, seats, house_rules=house_rules)
    start = BotGame(
        Setup.of(game),
        ("random",) * seats,
        ("general player",) * seats,
        seconds=60,
        seed=3,
        max_actions=40,
    )

    def in_slices(each):
        while not each.is_over:
            yield (each := from_plain(json.loads(json.dumps(to_plain(each))), BotGame))
            each, _ = each.advance(registry, 0)
        yield each

    slices = list(in_slices(start))
    assert len(slices) > 10
    assert slices[-1] == start.advance(registry, inf)[0]


def test_the_first_player_is_whoever_opens_after_a_question_put_to_all(registry):
    setup = Setup.of(registry.new_game("focus-icehouse")[0])
    games = [
        BotGame(setup, ("random",) * 2, ("general player",) * 2, 60, seed, max_actions=5)
        for seed in range(8)
    ]
    assert {each.advance(registry, inf)[0].first_player for each in games} == {0, 1}
