from tests.focus_stacks.helpers import board, legal, play, stacks, told, view

ONE_EACH = {"id": "reserves", "options": {"start": 1}}


def test_your_own_checkers_are_saved_and_the_others_captured():
    seen = view(play(stacks("d4:rrr e4:rbrbb h8:b", "reserves"), "d4-e4"))
    assert seen["board"] == board("e4:bbrrr h8:b")
    assert (seen["reserves"], seen["lost"]) == ([2, 0], [0, 1])


def test_a_drop_is_a_whole_turn_and_needs_a_reserve():
    position = stacks("d4:r e4:rbbbb h8:b", "reserves")
    assert "@a1" not in legal(position)
    position = play(position, "d4-e4")
    assert "@a1" not in legal(position)
    position = play(position, "end h8-h7 @e4")
    assert position.to_act == (1,)
    assert (view(position)["reserves"], view(position)["lost"]) == ([0, 0], [0, 1])


def test_dropping_and_saving_cannot_put_off_the_stalemate():
    position = stacks("a1:rrrrr h8:bbbbb", ONE_EACH, quiet_turns=4)
    assert told(position, "@a1") == "Red drops a reserve on a1. 1 to Red’s reserve."
    assert play(position, "@a1 @h8 @a1 @h8").outcome.winners == ()


def test_a_reserve_keeps_you_in_the_game():
    position = play(stacks("d4:r e4:b", ONE_EACH), "d4-e4 end")
    assert len(legal(position)) == 64
    assert play(position, "@e5 e4-e5").outcome.winners == (0,)


def test_bots_count_reserves():
    position = stacks("a1:r h8:b", ONE_EACH)
    assert position.evaluate(0) == 0
    assert play(position, "@a3").evaluate(1) > play(stacks("a1:r a2:r h8:b"), "a2-a3").evaluate(1)
