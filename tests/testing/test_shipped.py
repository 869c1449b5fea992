"""Everything installed passes the conformance checks, and so does each pair of house rules."""

from contextlib import suppress
from itertools import combinations

import pytest

from tabletop import SetupError
from tabletop.rules.registry import Registry
from tabletop.testing.checker import Checker
from tabletop.testing.hash_seed import check_elsewhere


def trials_of(registry, checker, ruleset):
    """The plain game with every seat count and option; house rules at one seat count each."""
    yield from checker.trials(ruleset, None, {}, [], range(1))
    rules = registry.house_rules_for(ruleset)
    for seed, chosen in enumerate([*combinations(rules, 1), *combinations(rules, 2)]):
        ids = [rule.id for rule in (chosen if seed % 2 else reversed(chosen))]
        with suppress(SetupError):  # The two clash.
            trials = checker.trials(ruleset, None, {}, ids, range(seed, seed + 1))
            tables = [trial for trial in trials if trial.must_end]
            yield tables[seed % len(tables)]


@pytest.mark.slow
def test_everything_shipped_passes():
    registry = Registry.load()
    assert [plugin.error for plugin in registry.plugins if plugin.error] == []
    checker = Checker(registry, stride=100)
    trials = [t for ruleset in registry.rulesets for t in trials_of(registry, checker, ruleset)]

    played = [set(trial.game.house_rules) for trial in trials]
    assert all({rule} in played for rule in registry.house_rules)
    assert {"reserves", "split-stacks"} in played
    audits = [checker.play(trial) for trial in trials]
    check_elsewhere(audits, None, ())
    for trial in trials:
        checker.check_names(trial)
    for ruleset in registry.rulesets:
        checker.conclude([audit for audit in audits if audit.game.ruleset.id == ruleset])
    assert checker.warnings == []
    assert all(len(ruleset.lessons) >= 5 for ruleset in registry.rulesets.values())
    assert all(audit.sampled for audit in audits if audit.game.secrets)
