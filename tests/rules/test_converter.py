import json
from typing import Literal

import pytest
from attrs import frozen
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop.rules.converter import Misfit, from_plain, to_plain


@frozen
class Piece:
    size: int
    colour: Literal["red", "blue"] = "red"


@frozen
class Box:
    pieces: tuple[Piece, ...]
    labels: dict[str, tuple[int, str]]
    lid: Piece | None
    note: str | None
    is_open: bool


@pytest.mark.parametrize(
    ("plain", "kind"),
    [
        ("3", int),
        (3.9, int),
        (3.0, int),
        (True, int),
        (None, str),
        (3, str),
        ("false", bool),
        (0, bool),
        ("1.5", float),
        (True, Literal[1]),
        ("3", int | None),
        (True, int | None),
        ("abc", tuple[str, ...]),
        ({"a": 1}, list[str]),
        ([1], tuple[int, int]),
        ([1, "2"], tuple[int, ...]),
        ([["a", 1]], dict[str, int]),
        ({"a": "1"}, dict[str, int]),
        ([3], Piece),
        ("x", Piece | None),
    ],
)
def test_nothing_is_coerced(plain, kind):
    with pytest.raises(Misfit):
        from_plain(plain, kind)


def test_every_fault_is_named_by_its_field():
    with pytest.raises(Misfit) as raised:
        from_plain({"colour": "green", "weight": 1}, Piece)
    assert dict(raised.value.faults) == {
        "size": "is missing",
        "colour": "must be one of red, blue",
        "": "has no field called weight",
    }


pieces = st.builds(Piece, st.integers(), st.sampled_from(["red", "blue"]))
boxes = st.builds(
    Box,
    st.lists(pieces, max_size=3).map(tuple),
    st.dictionaries(st.text("ab"), st.tuples(st.integers(), st.text("ab")), max_size=3),
    st.none() | pieces,
    st.none() | st.text("ab"),
    st.booleans(),
)


@settings(max_examples=50, derandomize=True, deadline=None)
@given(boxes)
def test_a_value_survives_json(box):
    assert from_plain(json.loads(json.dumps(to_plain(box))), Box) == box
