import re

import pytest

from tabletop import HouseRule, Rng, Viewer
from tabletop.kit import Around, Board, Cards, Face, Grid, Piece, Pile, Tally
from tabletop.rules.errors import PluginError
from tabletop.service.drawing import draw_board
from tabletop.web.pages.patches import patch
from tests.kit.test_secrets import Piles
from tests.rules.helpers import started

MARKUP = "<i>"


def drawn(*parts, rules=(), seat=0, facing=None, **members):
    game = started(type("Drawn", (Piles,), {"scene": lambda *_: parts, **members}), *rules).game
    return str(draw_board(game, {}, seat, (), [MARKUP, MARKUP], facing=facing))


def board_of(position, seat):
    view = position.view(Viewer(seat))
    return str(draw_board(position.game, view, seat, (), [""] * position.game.seats))


def test_a_cell_tells_a_screen_reader_what_is_on_it():
    pieces = {"a1": [0, Piece(1, text="K", name="king")], "b1": None}
    html = drawn(Board(Grid.square(2), pieces, labels={"a1": "Camp"}, sides=(1, None, 0, None)))
    assert re.findall(r'data-pick="(\w+)" role="img" aria-label="([^"]+)"', html)[:2] == [
        ("a1", "a1, Camp, Blue king, Red"),
        ("b1", "b1"),
    ]
    assert "Blue has the side from a2 to b2. Red has the side from a1 to b1." in html


def test_a1_is_at_the_bottom_left_of_a_square_grid():
    html = drawn(Board(Grid.square(2)))
    assert re.findall(r'"(?:a1|b2)" transform="translate\(([^)]+)', html) == ["0 0", "100 -100"]


def test_a_piece_off_the_grid_is_an_error():
    with pytest.raises(PluginError) as raised:
        drawn(Board(Grid.square(2), {"c1": 0}))
    assert "no cell called 'c1'" in str(raised.value.__cause__)


def test_every_text_stays_text():
    board = Board(Grid.track(2), {"1": Piece(0, MARKUP, text=MARKUP)}, labels={"2": MARKUP})
    seats = [Tally(MARKUP, MARKUP), [Cards([MARKUP, "b"], MARKUP), Cards([], pick=MARKUP)]]
    html = drawn(
        MARKUP,
        Around(seats, board),
        face=lambda self, card: Face(MARKUP, MARKUP) if card == "b" else None,
    )
    assert "&lt;i&gt;" in html
    assert MARKUP not in html


def test_copies_of_a_card_slide_apart():
    keys = re.findall(r'data-piece="([^"]+)"', drawn(Cards(["guard", "guard", None])))
    assert keys == ["card guard", "card guard #2"]


def test_on_a_shared_device_the_hand_that_is_shown_is_nearest():
    hands = [Pile(hidden=2, owner=0), Pile(["a"], owner=1)]
    assert 'near" data-origin="seat 1"' in drawn(Around(hands), seat=1, facing=0)


def test_a_house_rule_adds_parts_and_rewords():
    class Louder(HouseRule):
        id = name = "louder"

        def scene(self, view, viewer):
            return [*super().scene(view, viewer), "more"]

        def reword(self, phrase):
            return f"{phrase.name} {phrase.subject} {phrase.text.upper()}"

    html = drawn("go", Cards(["a"]), rules=[Louder], face=lambda self, card: Face("A", "draw"))
    assert re.findall(r'class="(?:words|text)">([^<]+)', html) == [
        "text None GO",
        "card a DRAW",
        "text None MORE",
    ]


def test_a_board_names_no_card_that_its_seat_cannot_see(registry):
    position, _ = registry.new_game("hearts")[0].start(Rng(0))
    html = board_of(position, 2)
    assert set(re.findall(r"\w+[♣♦♠♥]", html)) == set(position.state.hands[2])
    assert html == board_of(position.sample(Viewer(2), Rng(1)), 2)


def test_a_move_sends_only_the_lines_that_it_changes(registry):
    before = registry.new_game("hex")[0].start(Rng(0))[0].play(0, "a1", Rng(0))[0]
    after, _ = before.play(1, "f6", Rng(0))
    old, new = (board_of(each, 0).split("\n") for each in (before, after))
    # The stone, its cell, and the cell that is no longer lit.
    assert len([line for line in patch(old, new) if isinstance(line, str)]) == 3
