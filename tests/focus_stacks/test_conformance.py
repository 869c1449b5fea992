from itertools import combinations

import pytest

from tabletop.testing import check
from tests.focus_stacks.helpers import REGISTRY

RULES = [r.id for r in REGISTRY.house_rules.values() if r.rulesets == ("focus-stacks",)]


@pytest.mark.parametrize("rules", [(), *combinations(RULES, 2)], ids="+".join)
def test_stacks_keeps_the_contract_under_each_pair_of_house_rules(rules):
    check("focus-stacks", rules, options={"quiet_turns": 8, "max_height": 3}, games=1)


@pytest.mark.parametrize(("seats", "rules"), [(2, ["opening-swap"]), (3, []), (4, [])])
def test_classic_keeps_the_contract(seats, rules):
    check("focus-classic", rules, seats=seats, options={"quiet_turns": 24}, games=1)
