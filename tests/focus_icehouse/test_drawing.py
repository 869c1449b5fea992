import re

from tabletop import Rng, Viewer
from tabletop.service.drawing import draw_board
from tests.focus_icehouse.helpers import new_game, play, random_game, staged


def drawn(position, seat=0):
    game = position.game
    legal = position.legal(seat)
    return draw_board(game, position.view(Viewer(seat)), seat, legal, ["<i>Ada"] * game.seats)


def test_a_waiting_table_says_so():
    assert "every seat is taken" in drawn(new_game(3).initial())


def test_every_pick_is_on_the_board():
    for position, _ in random_game(new_game(2, deck="wild-magic", summons_destroy=True), 3, 80):
        for seat in position.to_act:
            wanted = {pick for action in position.legal(seat) for pick in action.picks}
            assert wanted <= set(re.findall('data-pick="([^"]+)"', drawn(position, seat)))


def test_cards_say_what_they_do():
    html = drawn(staged("red summon, black land, white blue interrupt", "red land"))
    for words in ("Reduce any but red", "Create or grow any colour", "a white or blue spell"):
        assert words in html


def test_the_prompt_shows_the_spell_and_its_target_and_a_key_to_pass():
    start = staged("red summon", "red land", pyramids="1-green-2")
    html = drawn(play(start, "red summon", "1-green-2>1-green-1"), seat=1)
    assert "reduce your medium green pyramid" in html
    assert 'class="spot aimed" data-pick="1-green-2"' in html
    assert 'data-pick="pass" data-key="p"' in html
    assert 'data-auto="pass"' in html and "gives nothing away" in html


def test_a_table_that_finished_at_any_point_says_so_and_waits_for_nobody():
    for position, _ in random_game(new_game(3), 1, 20):
        view = position.view(Viewer(0, revealed=True))
        html = draw_board(position.game, view, 0, (), [""] * 3, finished=True)
        assert "The game is over." in html
        assert not re.search(r"It is .* turn|Waiting for|hoosing", html)


def test_names_stay_text():
    position, _ = new_game(2, deck="30 My <script>x</script> {red land}").start(Rng(1))
    html = drawn(position)
    assert "&lt;script&gt;" in html and "<script" not in html and "<i>" not in html
