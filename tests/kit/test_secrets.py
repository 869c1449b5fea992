import json
from collections import Counter
from itertools import permutations

import pytest
from attrs import evolve, frozen
from hypothesis import given
from hypothesis import strategies as st

from tabletop import Action, Outcome, Rng, Viewer
from tabletop.kit import Dealt, KitRuleset, Pile, Played, Rolled, Secret, Tricks
from tabletop.kit.secrecy import shown
from tabletop.testing import CheckFailed
from tabletop.testing.checker import Checker
from tests.rules.helpers import registry_of


@frozen
class State:
    piles: tuple[Pile, ...] = ()
    bids: dict[str, Secret] | None = None
    seen: frozenset[str] = frozenset()
    is_over: bool = False


class Piles(KitRuleset):
    id = name = "piles"
    deck = tuple("abcdef")

    def initial(self):
        return State(Pile.hands([["a", "b"], ["c", "d"]]), seen=frozenset("xy"))

    def legal(self, state, seat):
        return [Action("end")]

    def evolve(self, state, event):
        return evolve(state, is_over=True)

    def outcome(self, state):
        return Outcome([], "Over") if state.is_over else None


RULES = Piles(None, 3)


@pytest.mark.parametrize(
    ("viewer", "cards"),
    [(Viewer(), "a"), (Viewer(0), "ace"), (Viewer(1), "a"), (Viewer(2), "ae"),
     (Viewer(revealed=True), "abcde")],
)  # fmt: skip
def test_a_pile_shows_its_cards_to_those_it_names_and_its_size_to_all(viewer, cards):
    piles = (
        Pile(["a"], face_up=True),
        Pile(["b"]),
        Pile(["c"], owner=0),
        Pile(["d"], owner=1, seen_by=[]),
        Pile(["e"], owner=1, seen_by=[0, 2]),
    )
    view = RULES.view(State(piles), viewer)
    assert "".join(card for card in "abcde" if f'"{card}"' in json.dumps(view)) == cards
    assert [len(pile) for pile in RULES.state_in(view).piles] == [1] * 5


def test_a_secret_is_its_owners_and_is_guessed_within_its_bounds():
    state = State(bids={"one": Secret(4, 3, 5, owner=0), "nobody's": Secret(1, 1, 2)})
    assert RULES.view(state, Viewer())["bids"]["nobody's"]["value"] is None
    for seat, values in ((0, {4}), (1, {3, 4, 5})):
        view = RULES.view(state, Viewer(seat))
        assert {RULES.sample(view, Rng(n)).bids["one"].value for n in range(40)} == values


def test_a_guess_does_not_depend_on_where_the_cards_are():
    def guess(order):
        state = State(Pile.hands([["a"], order[:2], order[2:4]]))
        return RULES.sample(RULES.view(state, Viewer(0)), Rng(1))

    assert len({guess(order) for order in permutations("bcdef")}) == 1


def test_with_nothing_ruled_out_every_deal_is_about_as_likely():
    view = RULES.view(State(Pile.hands([[*"abc"], ["d"], ["e"]])), Viewer(0))
    deals = Counter(RULES.sample(view, Rng(seed)) for seed in range(1200))
    assert len(deals) == 6
    assert all(160 < count < 240 for count in deals.values())


@given(st.permutations("abcdef"), st.sets(st.tuples(st.integers(0, 2), st.sampled_from("abcdef"))))
def test_a_guess_that_fits_may_hold_is_always_found(order, bans):
    hands = Pile.hands([order[:1], order[1:3], order[3:]])
    bans = {(seat, card) for seat, card in bans if card not in hands[seat]}

    class Shown(Piles):
        def may_hold(self, state, pile, card):
            assert any(pile is each for each in state.piles)
            return (pile.owner, card) not in bans

    rules = Shown(None, 3)
    guess = rules.sample(rules.view(State(hands), Viewer()), Rng(0)).piles
    assert [len(pile.cards) for pile in guess] == [1, 2, 3]
    assert sorted(card for pile in guess for card in pile) == [*"abcdef"]
    assert not {(pile.owner, card) for pile in guess for card in pile} & bans


@pytest.mark.parametrize(
    ("event", "told", "secret"),
    [
        (Played(0, "bid 7"), "Red: bid 7.", "Red chooses in secret."),
        (Rolled(0, [3, 4]), "Red rolls 3 and 4.", "Red rolls in secret."),
        (Dealt(0, ["b", "a"]), "Red gets a b.", ""),
    ],
)
def test_an_event_is_its_seats_secret_unless_it_is_face_up(event, told, secret):
    assert RULES.describe(event, Viewer(0)) == told
    assert RULES.describe(event, Viewer(1)) == RULES.describe(event, Viewer()) == secret
    assert RULES.describe(evolve(event, face_up=True), Viewer()) == told


@frozen
class Vague:
    piles: tuple = (Pile(["a"]),)
    is_over: bool = False


@pytest.mark.parametrize(
    ("members", "words"),
    [
        ({"deck": ()}, "`deck` has 0 unseen"),
        ({"deck": tuple("bcdef")}, "holds a more often than `deck`"),
        ({"may_hold": lambda self, state, pile, card: card != "a"}, "rules out where a is"),
        ({"initial": lambda self: Vague()}, "Annotate each field"),
        ({"initial": lambda self: (), "outcome": lambda *_: None}, "must be a frozen attrs class"),
        ({"secrets": False}, "is not shown the revealed view"),
        ({"may_holds": lambda self, state, pile, card: True}, "Should it be `may_hold`?"),
        ({"scene": lambda self, view, viewer: [3]}, "cannot show this int"),
        (
            {"legal": lambda self, state, seat: [Action(state.piles[1 - seat].cards[0])]},
            "a hidden fact shows",
        ),
    ],
)
def test_check_names_the_mistake(members, words):
    checker = Checker(registry_of(type("Faulty", (Piles,), {"__module__": "faulty", **members})))
    runs = checker.runs("piles", 2, {}, [], range(3))
    with pytest.raises(CheckFailed) as raised:
        checker.check_names(runs[0])
        for run in runs:
            checker.play(run)
    assert words in str(raised.value)


def test_the_form_of_a_view_is_kept_since_stored_games_hold_its_checksum():
    assert shown([Pile(["a"], owner=2), Secret(4, 1, 6), Tricks(2).play("a")], Viewer()) == [
        {"cards": [], "hidden": 1, "owner": 2, "face_up": False, "seen_by": [2]},
        {"value": None, "minimum": 1, "maximum": 6, "owner": None},
        {"seats": 2, "to_play": 1, "trump": None, "plays": [[0, "a"]], "last": [], "winners": [],
         "last_winner": None},
    ]  # fmt: skip
