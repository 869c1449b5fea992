import pytest
from attrs import evolve

from tabletop import Rng, Viewer
from tabletop.kit import STANDARD_DECK, Dealt, KitRuleset, Played, Rolled, suit_of
from tabletop.rules.registry import Registry
from tabletop.testing.checker import Checker
from tests.rules.helpers import after, texts
from tests.servers import ROOT

pytestmark = pytest.mark.slow

FOLDER = ROOT / "examples" / "games"
REGISTRY = Registry.load(FOLDER)


def start(id, seats=None):
    return REGISTRY.new_game(id, seats)[0].start(Rng(0))[0]


@pytest.mark.parametrize("id", sorted(file.stem for file in FOLDER.glob("*.py")))
def test_it_passes_every_check_with_no_template_and_no_sample(id):
    ruleset, checker = REGISTRY.rulesets[id], Checker(REGISTRY)
    assert (ruleset.template, ruleset.sample) == (None, KitRuleset.sample)
    runs = checker.runs(id, None, {}, [], range(1))
    checker.check_names(runs[0])
    checker.conclude([checker.play(run) for run in runs])
    assert checker.warnings == []


def test_hex_is_won_by_joining_ones_own_sides():
    down, across = [f"k{row}" for row in range(1, 12)], [f"{column}1" for column in "abcdefghij"]
    moves = [cell for pair in zip(down, across, strict=False) for cell in pair]
    nearly = after(start("hex"), *moves)
    assert nearly.outcome is None
    assert after(nearly, "k11").outcome.winners == (0,)
    assert after(start("hex"), *moves[1:], "a11", "k1").outcome is None


def test_pig_banks_a_hold_and_loses_a_turn_to_a_one():
    rolls = [Rolled(0, [6]), Rolled(0, [5]), Played(0, "hold"), Rolled(1, [6]), Rolled(1, [1])]
    position = start("pig").after(rolls)
    assert (position.state.scores, texts(position, 0)) == ((11, 0), ["roll"])
    assert position.after([Rolled(0, [6])] * 15 + [Played(0, "hold")]).outcome.places == (1, 2)


def test_at_pig_all_but_the_first_player_get_the_head_start():
    game, _ = REGISTRY.new_game("pig", 3, {"head_start": 6})
    assert game.start(Rng(0))[0].state.scores == (0, 6, 6)


def test_in_hearts_cards_go_left_and_the_two_of_clubs_leads():
    dealt = start("hearts")
    passes = [dealt.legal(seat)[0].text for seat in range(4)]
    position = after(dealt, *passes)
    assert set(passes[0].split()[1:]) <= set(position.state.hands[1])
    assert texts(position, position.to_act[0]) == ["2♣"]


def test_in_hearts_the_moon_gives_the_others_26():
    position = start("hearts").game.initial()
    position.state = evolve(position.state, deals=3, scores=(0, 80, 0, 5))
    suits = [Dealt(seat, STANDARD_DECK[13 * seat : 13 * seat + 13]) for seat in range(4)]
    position = position.after([*suits, *(Dealt(seat, []) for seat in range(4))])
    while not position.outcome:
        position = after(position, texts(position, position.to_act[0])[0])
    assert (position.outcome.scores, position.outcome.places) == ((0, 106, 26, 31), (1, 4, 2, 3))


def test_in_hearts_a_bot_deals_no_seat_a_suit_that_it_has_shown_it_lacks():
    position, suits = start("hearts"), ("clubs", "diamonds", "spades", "hearts")
    while len(position.state.tricks.winners) < 8:
        position = after(position, texts(position, position.to_act[0])[0])
    voids = {(s, suit) for s in (1, 2, 3) for suit in suits if position.state.tricks.lacks(s, suit)}
    guesses = [position.sample(Viewer(0), Rng(seed)).state.hands for seed in range(20)]
    held = {(hand.owner, suit_of(card)) for hands in guesses for hand in hands for card in hand}
    assert voids and len(set(guesses)) > 1
    assert not voids & held


def test_an_auction_sells_to_the_one_highest_bid_and_keeps_bids_sealed_till_then():
    sealed = after(start("auction", 3), "bid 123", "bid 45")
    assert "123" not in str(sealed.view(Viewer(1)))
    assert after(sealed, "bid 0").state.coins == (177, 300, 300)
    assert after(sealed, "bid 123").state.points == (0, 0, 0)


def test_in_the_race_a_jump_can_land_on_a_rival():
    moves = [Rolled(0, [4]), Played(0, "from 1"), Rolled(1, [4]), Played(1, "from 1")]
    assert start("race").after(moves[:2]).state.places == (9, 1, 1, 1)
    assert start("race").after(moves).state.places == (1, 1, 9, 1)


def test_lanterns_is_lost_by_everyone_when_the_cards_run_out():
    position = start("lanterns", 2)
    while not position.outcome:
        position = after(position, texts(position, position.to_act[0])[-1])
    assert (position.outcome.lost, position.outcome.scores) == (True, (0, 0))
