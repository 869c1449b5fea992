import re
from xml.etree import ElementTree

import pytest

from focus_stacks import FocusClassic, FocusStacks
from tabletop import Viewer
from tabletop.service.drawing import draw_board, draw_panels, file_of
from tests.focus_stacks.helpers import classic, play, random_game, stacks, start, told, view
from tests.servers import ROOT


def drawn(position, seat=0, finished=False):
    game = position.game
    legal = () if seat is None else position.legal(seat)
    given = game, position.view(Viewer(seat)), seat, legal, [""] * game.seats, finished
    html = "".join([draw_board(*given), *draw_panels(*given).values()])
    return ElementTree.fromstring(f"<div>{html}</div>")


def picks(page):
    return {element.get("data-pick"): element for element in page.iterfind(".//*[@data-pick]")}


def checkers(element):
    return [int(use.get("href")[-1]) for use in element.iter("use")]


def words(page):
    return " ".join("".join(page.itertext()).split())


@pytest.mark.parametrize(
    "opening",
    [
        stacks(None, "split-stacks", {"id": "reserves", "options": {"start": 1}}, max_height=8),
        start("focus-classic", 2, ["opening-swap"]),
        start("focus-classic", 3),
        start("focus-classic", 4),
    ],
    ids=["stacks", "two", "three", "four"],
)
def test_every_checker_is_drawn_and_every_pick_but_end_is_on_the_board(opening):
    for position in list(random_game(opening, seed=1, longest=80))[::3]:
        seat = position.state.to_move
        elements = picks(drawn(position, seat))
        for square, stack in view(position)["board"].items():
            assert checkers(elements[square]) == stack
        assert {p for action in position.legal(seat) for p in action.picks} <= {*elements, "end"}


@pytest.mark.parametrize(("seat", "top_left"), [(0, "a8"), (1, "h1"), (None, "a8")])
def test_the_viewers_side_is_at_the_bottom(seat, top_left):
    assert next(iter(picks(drawn(stacks(), seat)))) == top_left


def test_a_square_reads_its_stack_from_the_top():
    square = picks(drawn(stacks("d4:bbr h8:b")))["d4"]
    assert square.get("aria-label") == "d4: Red on Black on Black, 3 high"


def test_only_what_moved_slides_and_stopping_slides_nothing():
    position = play(stacks("d4:br e4:rb h8:b"), "d4-e4")
    (sliding,) = drawn(position).findall(".//*[@data-slide-from]")
    assert (sliding.get("data-slide-from"), checkers(sliding)) == ("d4", [1, 0])
    assert not drawn(play(position, "end")).findall(".//*[@data-slide-from]")


@pytest.mark.parametrize("seat", [0, 1, None])
def test_everyone_reads_the_steps_left_the_losses_and_the_countdown(seat):
    text = words(drawn(play(stacks("d4:rr e4:bbbbb h8:b"), "d4-e4"), seat))
    assert "Red holds 5 lost 0 Black holds 1 lost 2 Stalemate in 20 Red would win it" in text
    assert "4 steps left" in text


def test_a_game_won_in_mid_turn_shows_no_steps_left():
    assert "left" not in words(drawn(play(stacks("d4:rr e4:b"), "d4-e4")))


@pytest.mark.parametrize(
    ("position", "counts"),
    [
        (play(stacks("d4:rr h8:b"), "d4-e4"), ["Stalemate in 20", "1 step left"]),
        (start("focus-classic"), ["Draw in 200"]),
    ],
)
def test_nothing_counts_down_at_a_finished_table(position, counts):
    for count in counts:
        assert count in words(drawn(position, None))
        assert count not in words(drawn(position, None, finished=True))


def test_only_the_outcome_says_who_cannot_move():
    position = classic("d4:r e4:b")
    assert told(position, "d4-e4") == "Red moves d4 to e4."
    assert play(position, "d4-e4").outcome.reason == "Black cannot move"


ONE_RESERVE = {"id": "reserves", "options": {"start": 1}}


@pytest.mark.parametrize(
    ("position", "prompt"),
    [
        (stacks(None, "no-diagonals", "no-backtracking"), "high. No diagonals. No square twice."),
        (stacks(None, "king-of-the-hill"), "to win. Holding a full stack on the hill wins too."),
        (stacks(None, ONE_RESERVE), "Red on top. Or drop a reserve."),
        (play(stacks("d4:b e4:r", ONE_RESERVE, to_move=1), "d4-e4 end"), "Drop a reserve. Now"),
        (start("focus-classic", 2, ["opening-swap"]), "Swap first"),
        (play(start("focus-classic", 2, ["opening-swap"]), "b7=d7 c6=c5"), "Pick a stack with Red"),
    ],
)
def test_prompts_follow_the_house_rules(position, prompt):
    assert prompt in words(drawn(position))


def test_the_classic_board_has_52_squares_and_the_viewers_reserve():
    elements = picks(drawn(classic("d4:r g7:b", reserves=(1, 3), to_move=1), seat=1))
    assert checkers(elements.pop("reserve")) == [1, 1, 1]
    assert len(elements) == 52


@pytest.mark.parametrize("ruleset", [FocusStacks, FocusClassic])
def test_the_rules_page_has_its_pictures_and_the_manual_names_every_view_key(ruleset):
    manual = file_of(ruleset, "manual")
    text = manual.read_text(encoding="utf-8")
    pictures = [manual.parent / name for name in re.findall(r"\]\((.+?\.svg)\)", text)]
    assert pictures
    for picture in [*pictures, file_of(ruleset, "picture")]:
        assert ElementTree.parse(picture).getroot().tag.endswith("svg")
    manual = (ROOT / "docs/reference/games.md").read_text("utf-8").split(f"## {ruleset.name}")[1]
    assert [key for key in view(start(ruleset.id)) if f"| `{key}` |" not in manual] == []
