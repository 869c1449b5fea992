import pytest

from tabletop.kit import STANDARD_DECK, Grid, Pile, Tricks, rank_of, suit_of


def test_the_standard_deck_has_thirteen_ranks_of_four_suits():
    suits = ("clubs", "diamonds", "spades", "hearts")
    found = [(suit_of(card), rank_of(card)) for card in STANDARD_DECK]
    assert found == [(suit, rank) for suit in suits for rank in range(2, 15)]


def test_only_a_pile_that_is_face_up_has_an_order():
    cards = ["red-10", "A♣", "red-9", "10♣"]
    assert Pile(cards) == Pile(reversed(cards))
    assert Pile(cards).cards == ("10♣", "A♣", "red-9", "red-10")
    assert Pile(cards, face_up=True).plus("2♣").cards == (*cards, "2♣")


def test_a_pile_gives_up_one_copy_and_no_card_that_it_lacks():
    assert Pile(["guard", "guard"]).minus("guard").cards == ("guard",)
    with pytest.raises(ValueError, match="not in list"):
        Pile(["guard"]).minus("baron")
    with pytest.raises(TypeError, match="a list of cards"):
        Pile("Q♠")


def played(tricks, cards):
    for card in cards.split():
        tricks = tricks.play(card)
    return tricks


@pytest.mark.parametrize(("trump", "winner"), [(None, 2), ("hearts", 0), ("spades", 2)])
def test_the_highest_trump_wins_or_else_the_highest_card_led(trump, winner):
    tricks = played(Tricks(3, 1, trump), "9♣ 10♣ A♥")
    assert (tricks.to_play, tricks.winners, tricks.current) == (winner, (winner,), ())
    assert tricks.taken(winner) == ["9♣", "10♣", "A♥"]


def test_tricks_know_what_follows_suit_and_who_did_not():
    tricks = played(Tricks(2), "9♣ A♥ 2♦")
    assert tricks.playable(["3♦", "4♠"]) == ["3♦"]
    assert tricks.playable(["3♥", "4♠"]) == ["3♥", "4♠"]
    lacked = [(seat, s) for seat in (0, 1) for s in ("clubs", "diamonds") if tricks.lacks(seat, s)]
    assert lacked == [(1, "clubs")]
    assert not tricks.anew().lacks(1, "clubs")


@pytest.mark.parametrize(
    ("grid", "cell", "neighbours"),
    [
        (Grid.square(3), "b2", "a2 b1 b3 c2"),
        (Grid.square(3, diagonals=True, without=["b1"]), "a1", "a2 b2"),
        (Grid.hex(3), "b2", "a2 a3 b1 b3 c1 c2"),
        (Grid.track(12), "10", "11 9"),
    ],
)
def test_neighbours(grid, cell, neighbours):
    assert sorted(grid.neighbours(cell)) == neighbours.split()


def test_grids_have_the_known_numbers_of_lines():
    assert len(Grid.square(3, diagonals=True).lines(3)) == 8
    assert len(Grid.square(7, 6, diagonals=True).lines(4)) == 69
    assert len(Grid.hex(3).lines(3)) == 7


def test_a_ray_stops_at_a_gap_and_a_group_at_a_stranger():
    grid = Grid.square(4, without=["a3"])
    assert (grid.ray("a1", (0, 1)), grid.step("a1", (1, 2))) == (("a2",), "b3")
    assert grid.group("a1", {"b1", "b2", "c3"}) == {"a1", "b1", "b2"}


def test_a_grid_past_the_alphabet_is_refused():
    with pytest.raises(ValueError, match="1 to 26"):
        Grid.hex(27)
