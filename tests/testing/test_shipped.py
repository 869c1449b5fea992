"""Everything installed passes the conformance checks, and so does each pair of house rules."""

from contextlib import suppress
from itertools import combinations

import pytest

from tabletop import SetupError
from tabletop.rules.registry import Registry
from tabletop.testing.checker import Checker
from tabletop.testing.hash_seed import check_elsewhere


def runs_of(registry, checker, ruleset):
    """The plain game with every seat count and option; house rules at one seat count each."""
    yield from checker.runs(ruleset, None, {}, [], range(1))
    rules = registry.house_rules_for(ruleset)
    for seed, chosen in enumerate([*combinations(rules, 1), *combinations(rules, 2)]):
        ids = [rule.id for rule in (chosen if seed % 2 else reversed(chosen))]
        with suppress(SetupError):  # The two clash.
            runs = checker.runs(ruleset, None, {}, ids, range(seed, seed + 1))
            tables = [run for run in runs if run.must_end]
            yield tables[seed % len(tables)]


@pytest.mark.slow
def test_everything_shipped_passes():
    registry = Registry.load()
    assert [plugin.error for plugin in registry.plugins if plugin.error] == []
    checker = Checker(registry, stride=100)
    runs = [t for ruleset in registry.rulesets for t in runs_of(registry, checker, ruleset)]

    played = [set(run.game.house_rules) for run in runs]
    assert all({rule} in played for rule in registry.house_rules)
    assert {"reserves", "split-stacks"} in played
    audits = [checker.play(run) for run in runs]
    check_elsewhere(audits, None, ())
    for run in runs:
        checker.check_names(run)
    for ruleset in registry.rulesets:
        checker.conclude([audit for audit in audits if audit.game.ruleset.id == ruleset])
    assert checker.warnings == []
    assert all(len(ruleset.lessons) >= 5 for ruleset in registry.rulesets.values())
    assert all(audit.sampled for audit in audits if audit.game.secrets)
