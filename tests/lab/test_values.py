import pytest

from tabletop.extend import Field
from tabletop_lab.values import listed_values


def read(registry, owner, name, text):
    rules = (registry.rulesets | registry.house_rules)[owner]
    return listed_values(next(x for x in Field.of(rules) if x.option == name), text)


@pytest.mark.parametrize(
    "text",
    ["1,2,3", "1 2 3", "1-3", "1,2,3,", " 1, 2;3", "1..3", "1 – 3", "1 to 3", "3-1", "1-2 2 3"],
)
def test_numbers_are_taken_as_people_type_them(registry, text):
    assert read(registry, "reserves", "start", text) == [1, 2, 3]


@pytest.mark.parametrize(
    ("owner", "name", "text", "values"),
    [
        ("reserves", "start", "1 -1", [1, -1]),
        ("reserves", "start", "-2--1", [-2, -1]),
        ("reserves", "start", "0.5 1.5", [0.5, 1.5]),
        ("reserves", "start", "2,", [2]),
        ("reserves", "start", "1,000", None),
        ("reserves", "start", "", None),
        ("focus-classic", "teams", "True false,", [True, False]),
        ("focus-icehouse", "deck", "five-colours,wild-magic", ["five-colours", "wild-magic"]),
        ("focus-icehouse", "deck", "40 Forest\n1 Niv-Mizzet, the Firemind", None),
        ("focus-stacks", "position", '{"board": {"a1": [0, 1]}, "to_move": 1}', None),
    ],
)
def test_signs_names_and_commas_inside_one_value(registry, owner, name, text, values):
    assert read(registry, owner, name, text) == values
