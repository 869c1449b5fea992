from collections import Counter

import pytest

from tabletop import Outcome
from tests.focus_stacks.helpers import (
    board,
    classic,
    legal,
    play,
    random_game,
    sequences,
    start,
    told,
    view,
)

ALONE = {"teams": False}


@pytest.mark.parametrize(("length", "count"), [(1, 68), (2, 4460), (3, 299912)])
def test_known_counts_of_move_sequences(length, count):
    assert sequences(start("focus-classic"), length) == count


@pytest.mark.parametrize(
    ("seats", "each", "rank_7"), [(2, 18, "rrbbrr"), (3, 12, "rrggbb"), (4, 13, "uuurur")]
)
def test_the_layouts(seats, each, rank_7):
    pieces = view(start("focus-classic", seats))["board"]
    assert Counter(seat for (seat,) in pieces.values()) == dict.fromkeys(range(seats), each)
    assert [pieces[f"{file}7"][0] for file in "bcdefg"] == board(f"a1:{rank_7}")["a1"]


def test_moves_are_straight_no_longer_than_the_stack_and_stay_on_the_board():
    targets = ["b3", "b4", "c2", "d2"]
    assert legal(classic("b2:br g7:rb")) == {f"b2-{target}" for target in targets}


def test_the_distance_is_how_many_pieces_go_over_anything():
    position = play(classic("c3:brbr d3:bbbbb e3:b"), "c3-e3")
    assert view(position)["board"] == board("c3:br d3:bbbbb e3:bbr")
    assert position.to_act == (1,)


def test_own_pieces_are_reserved_and_others_captured():
    position = classic("c3:rrr f3:brbbb g7:b")
    assert told(position, "c3-f3") == (
        "Red moves 3 from c3 to f3. 2 black captured. 1 to Red’s reserve."
    )
    seen = view(play(position, "c3-f3"))
    assert seen["board"] == board("f3:bbrrr g7:b")
    assert (seen["reserves"], seen["captured"]) == ([1, 0], [2, 0])


def test_a_reserve_drops_on_any_square_and_can_capture():
    position = classic("d4:bbbbb g7:b", reserves=(1, 0))
    assert len(legal(position)) == 52
    seen = view(play(position, "@d4"))
    assert (seen["board"]["d4"], seen["reserves"], seen["captured"]) == (
        [1, 1, 1, 1, 0],
        [0, 0],
        [1, 0],
    )


def test_whoever_cannot_move_loses_but_a_reserve_is_a_move():
    assert play(classic("d4:r e4:b"), "d4-e4").outcome == Outcome([0], "Black cannot move")
    assert play(classic("d4:r e4:b", reserves=(0, 1)), "d4-e4").to_act == (1,)


def test_quiet_turns_draw_unless_a_piece_leaves_the_board():
    position = classic("d4:r e4:rrrrr g7:b", turns_left=1)
    assert play(position, "d4-d5").outcome == Outcome([], "No piece left the board in 200 turns")
    assert view(play(position, "d4-e4"))["turns_left"] == 200
    assert play(start("focus-classic", quiet_turns=2), "b7-c7 b6-c6").outcome.winners == ()


def test_three_players_first_place_a_piece_on_an_empty_square():
    position = start("focus-classic", 3)
    for seat, square in enumerate(["c8", "a4", "h5"]):
        assert position.to_act == (seat,)
        assert len(legal(position)) == 16 - seat
        assert all(action[1:] not in view(position)["board"] for action in legal(position))
        position = play(position, f"@{square}")
    assert (view(position)["placing"], view(position)["reserves"]) == (False, [0, 0, 0])
    assert "c8-d8" in legal(position)


@pytest.mark.parametrize(
    ("seats", "captives", "reserves", "wins"),
    [
        (3, (1, 1, 2, 2, 2), 0, True),
        (3, (1, 1, 1, 1, 2, 2), 0, False),
        (3, (1,) * 6, 3, True),
        (3, (1,) * 6, 2, False),
        (4, (1, 2, 2, 3, 3), 0, True),
        (4, (1, 2, 2, 3), 0, False),
        (4, (1,) * 9, 0, True),
        (2, (1,) * 9, 3, False),
    ],
)
def test_playing_alone_enough_captures_win(seats, captives, reserves, wins):
    rivals = " ".join(["g7:b", "g6:g", "g5:u"][: seats - 1])
    position = classic(
        f"d4:r e4:bbbbb {rivals}",
        seats,
        ALONE,
        captives=(captives, *[()] * (seats - 1)),
        reserves=(reserves, *[0] * (seats - 1)),
    )
    outcome = play(position, "d4-e4").outcome
    assert (outcome and outcome.winners) == ((0,) if wins else None)


def test_playing_alone_the_stuck_pass_and_the_last_to_move_wins():
    position = play(classic("d4:r e4:b h4:g", 3), "d4-e4")
    assert position.to_act == (2,)
    assert play(position, "h4-g4 e4-g4").outcome == Outcome([0], "Black and Gold cannot move")


def test_partners_move_only_their_own_and_do_not_win_by_captures():
    position = classic("d4:r g7:b g6:g g5:u", 4, captives=((1, 3) * 6, (), (), ()))
    assert {action[:2] for action in legal(position)} == {"d4"}


@pytest.mark.parametrize(
    ("options", "reserves", "taken"),
    [({}, [1, 0, 1, 0], [0, 0, 0, 1]), (ALONE, [1, 0, 0, 0], [0, 0, 1, 1])],
)
def test_a_partners_piece_goes_to_their_reserve(options, reserves, taken):
    seen = view(play(classic("c3:rrr f3:grubb g7:b", 4, options), "c3-f3"))
    assert (seen["reserves"], seen["captured_from"][0]) == (reserves, taken)


def test_a_player_who_passed_comes_back_and_keeps_the_team_alive():
    position = play(classic("b4:r d4:bg e4:u", 4), "b4-b5")
    assert position.to_act == (2,)
    position = play(position, "d4-e4")  # It uncovers Black and covers Blue.
    assert position.to_act == (0,)
    assert play(position, "b5-b4").to_act == (1,)


def test_a_team_loses_when_neither_can_move():
    position = play(classic("d4:r e4:u g7:g", 4), "d4-e4")
    assert position.outcome == Outcome([0, 2], "Black and Blue cannot move")


def test_being_unable_to_move_is_judged_after_house_rules():
    assert play(start("focus-classic", 2, ["frozen"]), "b7-c7").outcome.winners == (0,)
    assert play(start("focus-classic", 4, ["frozen"]), "e1-f1").to_act == (2,)
    position = play(start("focus-classic", 4, ["frozen-partners"]), "e1-f1 c8-d8")
    assert position.outcome.winners == (0, 2)
    assert start("focus-classic", 3, ["all-frozen"]).outcome


def test_evaluation_values_reserves_and_is_shared_by_partners():
    assert classic("d4:r g7:b", reserves=(1, 0)).evaluate(0) > 0
    position = classic("d4:r g7:b g6:ggg g5:u", 4)
    assert position.evaluate(0) == position.evaluate(2) == -position.evaluate(1) > 0


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("seats", "teams", "each"), [(2, True, 18), (3, True, 13), (4, True, 13), (4, False, 13)]
)
def test_random_games_keep_every_piece(seats, teams, each, seed):
    for position in random_game(start("focus-classic", seats, teams=teams), seed):
        seen = view(position)
        for seat in range(seats):
            on_board = sum(stack.count(seat) for stack in seen["board"].values())
            taken = sum(row[seat] for row in seen["captured_from"])
            assert on_board + taken + seen["reserves"][seat] == each
            assert seen["reserves"][seat] >= 0
        assert all(1 <= len(stack) <= 5 for stack in seen["board"].values())
    assert any(seen["captured"])
