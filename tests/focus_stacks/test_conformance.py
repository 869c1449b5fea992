from itertools import combinations

from tabletop.rules.registry import Registry
from tabletop.testing.checker import MAX_ACTIONS, Checker
from tabletop.testing.hash_seed import check_elsewhere


def test_both_games_keep_the_contract_under_each_pair_of_house_rules():
    registry = Registry.load()
    rules = [rule.id for rule in registry.house_rules_for("focus-stacks")]
    short = {"quiet_turns": 8, "max_height": 3}
    tables = [
        *(("focus-stacks", 2, short, pair) for pair in [(), *combinations(rules, 2)]),
        *(("focus-classic", seats, {"quiet_turns": 24}, ()) for seats in (2, 3, 4)),
        ("focus-classic", 2, {"quiet_turns": 24}, ["opening-swap"]),
    ]
    checker = Checker(registry, MAX_ACTIONS)
    trials = [trial for table in tables for trial in checker.trials(*table, range(1))]
    # One second process replays them all: starting it costs more than the games do.
    check_elsewhere([checker.play(trial) for trial in trials], None, ())
