"""What each type and colour of card can do."""

import pytest

from tests.focus_icehouse.helpers import effects, play, pyramids, staged

NEW = {f"none>0-{colour}-1" for colour in ("white", "blue", "red", "green")}


@pytest.mark.parametrize(
    ("card", "table", "expected"),
    [
        ("red land", "", {"none>0-red-1"}),
        ("red land", "0-red-1 1-red-2", {"none>0-red-1", "0-red-1>0-red-2", "1-red-2>1-red-3"}),
        ("red land", "0-red-3 0-blue-1", {"none>0-red-1"}),
        ("black land", "", NEW),
        ("colourless land", "1-green-1", {*NEW, "1-green-1>1-green-2"}),
        ("black red land", "", NEW),
        ("white blue land", "0-red-1", {"none>0-white-1", "none>0-blue-1"}),
        ("red summon", "0-blue-1 1-green-3 1-red-2", {"0-blue-1>none", "1-green-3>1-green-2"}),
        ("black summon", "1-red-2", {"1-red-2>1-red-1"}),
        ("white blue summon", "1-blue-2", {"1-blue-2>1-blue-1"}),
        ("red enchant", "0-red-1 1-blue-3", {"1-blue-3>1-red-3"}),
        ("white blue enchant", "0-blue-1", {"0-blue-1>0-white-1"}),
        ("black enchant", "1-red-1", {f"1-red-1>1-{c}-1" for c in ("white", "blue", "green")}),
        ("red sorcery", "1-red-2 1-blue-1", {"1-red-2>1-red-3", "1-red-2>1-red-1"}),
        ("red instant", "0-red-1 1-red-3", {"0-red-1>0-red-2", "0-red-1>none", "1-red-3>1-red-2"}),
        ("colourless instant", "1-green-3", {"1-green-3>1-green-2"}),
        ("red sorcery", "", set()),
        ("black interrupt", "1-red-1", set()),
        (
            "red artifact",
            "1-blue-1",
            {*NEW, "1-blue-1>1-blue-2", "1-blue-1>none"}
            | {f"1-blue-1>1-{c}-1" for c in ("white", "red", "green")},
        ),
    ],
)
def test_what_a_card_can_do(card, table, expected):
    assert effects(staged(card, "red land", pyramids=table)) == expected


def test_summons_destroy_takes_a_pyramid_of_any_size():
    position = staged("red summon", "red land", pyramids="1-blue-3", summons_destroy=True)
    assert effects(position) == {"1-blue-3>none"}


def test_an_artifact_can_then_destroy_as_a_summon_or_reduce_as_a_sorcery():
    position = staged("red artifact", "red land", pyramids="1-blue-3", summons_destroy=True)
    assert {"1-blue-3>none", "1-blue-3>1-blue-2"} <= effects(position)


def test_a_play_changes_one_of_several_like_pyramids():
    position = staged("red land", "red land", pyramids="1-red-1 1-red-1")
    assert pyramids(play(position, "red land", "1-red-1>1-red-2")) == "1-red-1 1-red-2"


def test_the_supply_is_unlimited():
    assert "none>0-red-1" in effects(staged("red land", "red land", pyramids="0-red-1 " * 30))


def picks(card, table):
    return {action.picks[1:] for action in staged(card, "red land", pyramids=table).legal(0)}


def test_a_third_pick_is_asked_for_only_where_there_is_a_choice():
    assert picks("red land", "0-red-1") == {("new",), ("0-red-1",)}
    assert picks("black summon", "1-red-1") == {("1-red-1",)}
    assert picks("white blue land", "") == {("new", "white"), ("new", "blue")}
    assert picks("red instant", "0-red-3 1-red-2") == {
        ("0-red-3",),
        ("1-red-2", "grow"),
        ("1-red-2", "reduce"),
    }


def test_an_artifact_offers_a_few_uses_for_each_target():
    uses = {each[1] for each in picks("red artifact", "1-red-2") if each[0] == "1-red-2"}
    assert uses == {"grow", "grow-as-sorcery", "reduce", "white", "blue", "green"}
