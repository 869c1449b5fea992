import pytest

from tabletop import Outcome, SetupError
from tests.focus_stacks.helpers import (
    board,
    legal,
    play,
    random_game,
    sequences,
    stacks,
    told,
    view,
)


@pytest.mark.parametrize(("length", "count"), [(1, 94), (2, 2578), (3, 81720)])
def test_known_counts_of_action_sequences(length, count):
    assert sequences(stacks(), length) == count


def test_known_counts_of_first_turns():
    def ends(position):
        if position.to_act != (0,):
            return [position.state.board]
        return [end for action in legal(position) for end in ends(play(position, action))]

    boards = ends(stacks())
    assert (len(boards), len(set(boards))) == (20364, 6510)


def test_the_start():
    homes = {"1": 0, "2": 0, "7": 1, "8": 1}
    assert stacks().to_act == (0,)
    assert view(stacks()) == {
        "board": {file + rank: [seat] for file in "abcdefgh" for rank, seat in homes.items()},
        "to_move": 0,
        "lost": [0, 0],
        "turns_left": 20,
        "moving": None,
        "path": [],
        "carried": 0,
    }


def test_only_the_top_colour_moves_a_stack_and_in_eight_directions():
    targets = ["c3", "c4", "c5", "d3", "d5", "e3", "e4", "e5"]
    assert legal(stacks("d4:br h8:rb")) == {f"d4-{target}" for target in targets}


def test_a_lone_step_onto_an_empty_square_ends_the_turn():
    position = play(stacks(), "e2-e3")
    assert position.to_act == (1,)
    assert (view(position)["moving"], view(position)["path"]) == (None, ["e2", "e3"])


@pytest.mark.parametrize("other", "rb")
def test_landing_on_either_colour_earns_a_step(other):
    seen = view(play(stacks(f"d4:r e4:{other} h8:b"), "d4-e4"))
    assert seen["board"] == board(f"e4:{other}r h8:b")
    assert seen["moving"] == {
        "square": "e4",
        "steps_taken": 1,
        "steps_left": 1,
        "has_captured": False,
    }


def test_only_the_moving_stack_goes_on_and_it_may_stop_after_one_step():
    position = stacks("b1:rr h1:r h8:b")
    assert "end" not in legal(position)
    position = play(position, "b1-a1")
    assert legal(position) == {"a1-a2", "a1-b2", "a1-b1", "end"}
    assert play(position, "end").to_act == (1,)


def test_a_stack_may_retrace_its_path():
    position = play(stacks("d4:rrr h8:b"), "d4-d5 d5-d4 d4-d5")
    assert position.to_act == (1,)
    assert view(position)["path"] == ["d4", "d5", "d4", "d5"]


@pytest.mark.parametrize("max_height", range(3, 9))
def test_growing_earns_no_more_steps_than_the_tallest_stack_has(max_height):
    trail = ["a1", "a2", "a3", "a4", "a5", "a6", "a7", "a8", "b8"]
    position = stacks(
        "a1:r " + " ".join(f"{sq}:bb" for sq in [*trail[1:], "h1"]), max_height=max_height
    )
    for step in range(max_height):
        assert position.to_act == (0,)
        position = play(position, f"{trail[step]}-{trail[step + 1]}")
    assert position.to_act == (1,)
    assert len(view(position)["board"][trail[max_height]]) == max_height


def test_the_excess_is_captured_from_the_bottom_whatever_its_colour():
    seen = view(play(stacks("d4:brrr e4:rbbb h8:b"), "d4-e4"))
    assert (seen["board"], seen["lost"]) == (board("e4:bbrrr h8:b"), [1, 2])


def test_holding_every_stack_wins_in_mid_turn():
    position = play(stacks("d4:rr e4:b a1:r"), "d4-e4")
    assert position.outcome == Outcome([0], "Red holds every stack")


def test_each_players_turn_counts_towards_a_stalemate_and_equal_losses_draw():
    position = play(stacks(), "a2-a3 a7-a6 a3-a2 a6-a7 " * 4 + "a2-a3 a7-a6 a3-a2")
    assert (position.outcome, view(position)["turns_left"]) == (None, 1)
    assert play(position, "a6-a7").outcome == Outcome([], "Stalemate, with equal losses")


@pytest.mark.parametrize(("bottom", "winner"), [("r", 1), ("b", 0)])
def test_any_capture_restarts_the_count_and_fewer_losses_win(bottom, winner):
    position = stacks(f"d4:r e4:{bottom}rrrr a1:r h8:b", to_move=1, quiet_turns=2)
    position = play(position, "h8-h7 d4-e4 e4-e5 end")
    assert view(position)["turns_left"] == 2
    assert play(position, "h7-h8 a1-a2").outcome.winners == (winner,)


def test_the_last_stack_taken_on_the_last_quiet_turn_is_a_win():
    position = play(stacks("d4:r f4:b", to_move=1, quiet_turns=2), "f4-e4 d4-e4")
    assert position.outcome.winners == (0,)


def test_a_seat_that_house_rules_leave_no_action_passes():
    position = stacks(None, "frozen")
    assert told(position, "e2-e3") == "Red moves e2 to e3. Black cannot move and passes."
    position = play(position, "e2-e3")
    assert (position.to_act, view(position)["turns_left"]) == ((0,), 18)


def test_a_game_in_which_nobody_can_move_ends():
    assert stacks(None, "all-frozen", quiet_turns=200).outcome.winners == ()


def test_the_move_list():
    position = stacks("d4:brrr e4:rbbb h8:b")
    assert told(position, "d4-e4") == "Red moves 4 from d4 to e4. 1 red and 2 black captured."
    assert told(play(position, "d4-e4"), "end") == "Red stops."


@pytest.mark.parametrize(
    "option", [{"quiet_turns": 1}, {"quiet_turns": 201}, {"max_height": 2}, {"max_height": 9}]
)
def test_options_out_of_range_are_refused(option):
    with pytest.raises(SetupError, match=next(iter(option))):
        stacks(**option)


def test_evaluation_likes_checkers_held_and_a_lead_near_stalemate():
    assert stacks().evaluate(0) == 0
    assert stacks("a1:bbr h8:b").evaluate(0) > 0
    ahead = play(stacks("d4:r e4:bbbbb a8:bbbbb"), "d4-e4 end")
    later = play(ahead, "a8-a7 end e4-e3 end")
    assert 0 < ahead.evaluate(0) < later.evaluate(0)


@pytest.mark.parametrize("seed", range(12))
def test_random_games_keep_every_checker_and_end(seed):
    max_height = 3 + seed % 6
    for position in random_game(stacks(max_height=max_height), seed, longest=2000):
        seen = view(position)
        on_board = [checker for stack in seen["board"].values() for checker in stack]
        assert [on_board.count(seat) + seen["lost"][seat] for seat in (0, 1)] == [16, 16]
        assert all(1 <= len(stack) <= max_height for stack in seen["board"].values())
        assert -1 <= position.evaluate(0) <= 1
        assert position.evaluate(0) == pytest.approx(-position.evaluate(1))
    assert position.outcome
