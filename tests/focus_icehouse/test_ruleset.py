"""Setting up, turns, interrupts and the end."""

from collections import Counter

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from focus_icehouse import events
from focus_icehouse.decks import BUILT_IN
from tabletop import Outcome, Rng, SetupError, Viewer
from tests.focus_icehouse.helpers import (
    act,
    changed,
    interrupt,
    names,
    new_game,
    number,
    play,
    pyramids,
    random_game,
    staged,
)


def texts(position, seat):
    return [action.text for action in position.legal(seat)]


def after_choosing(game, seed):
    rng = Rng(seed)
    position, _ = game.start(rng)
    for seat in range(game.seats):
        position, _ = position.play(seat, position.legal(seat)[0].text, rng)
    return position


@pytest.mark.parametrize("seats", [1, 5])
def test_it_takes_two_to_four(seats):
    with pytest.raises(SetupError, match="2 to 4"):
        new_game(seats)


def test_everyone_is_dealt_eight_cards_and_chooses_at_once():
    position, _ = new_game(4).start(Rng(1))
    assert [len(wizard.hand) for wizard in position.state.wizards] == [8] * 4
    assert position.to_act == (0, 1, 2, 3)
    chosen = act(position, 2, texts(position, 2)[0])
    assert chosen.to_act == (0, 1, 3)
    assert not chosen.starts_turn(position)


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("filler", ["36 Swamp", "36 Sol Ring", "996 Wastes"])
def test_hands_are_dealt_again_until_each_holds_a_focus_card(filler, seed):
    position, _ = new_game(4, deck=f"4 Forest\n{filler}").start(Rng(seed))
    assert [names(position, w.hand).count("Forest") for w in position.state.wizards] == [1] * 4
    assert position.state.discards == ()


def test_a_focus_card_is_of_a_pyramid_colour_of_its_own():
    hand = "green land, white blue summon, black red instant, black land, red artifact"
    position = staged(f"{hand}, colourless summon", "red land")
    wizards = tuple(evolve(wizard, focus=None) for wizard in position.state.wizards)
    position = changed(position, wizards=wizards, turn=0, caster=None)
    choices = [text.split() for text in texts(position, 0)]
    assert {(*names(position, [int(card)]), colour) for _, card, colour in choices} == {
        ("green land", "green"),
        ("white blue summon", "white"),
        ("white blue summon", "blue"),
        ("black red instant", "red"),
    }


def test_wizards_may_share_a_colour():
    position = after_choosing(new_game(2, deck="30 Forest"), 1)
    assert [wizard.focus.colour for wizard in position.state.wizards] == ["green", "green"]


def test_chance_picks_who_draws_and_plays_first():
    starts = [after_choosing(new_game(3), seed).state for seed in range(20)]
    assert {state.caster for state in starts} == {0, 1, 2}
    assert all(len(w.hand) == 7 + (s == t.caster) for t in starts for s, w in enumerate(t.wizards))


def test_after_a_play_the_next_seat_draws_one_card():
    before = staged("red land", "red land", "red land")
    position = play(before, "red land", "none>0-red-1")
    assert position.to_act == (1,)
    assert position.starts_turn(before)
    assert [len(wizard.hand) for wizard in position.state.wizards] == [0, 2, 1]
    assert names(position, position.state.discards) == ["red land"]


def test_the_discards_become_the_deck_when_it_runs_out():
    position = staged("red land", "red land")
    position = play(changed(position, deck=(), discards=(1, 2)), "red land", "none>0-red-1")
    assert (len(position.state.deck), position.state.discards) == (2, ())


def test_the_deck_can_run_out_between_two_draws():
    position = staged("red land", "red land")
    first, second = position.state.wizards
    wizards = (first, evolve(second, extra_draws=1))
    position = changed(position, wizards=wizards, deck=(9,), discards=(1, 2))
    state = play(position, "red land", "none>0-red-1").state
    assert 9 in state.wizards[1].hand
    assert (len(state.wizards[1].hand), len(state.deck), state.discards) == (3, 2, ())


def test_a_card_may_be_discarded_only_if_none_can_be_played():
    stuck = staged("red summon, blue interrupt", "red land", pyramids="1-red-1")
    assert [text.split()[0] for text in texts(stuck, 0)] == ["discard", "discard"]
    position = act(stuck, 0, f"discard {number(stuck.game, 'red summon')}")
    assert (names(position, position.state.discards), position.to_act) == (["red summon"], (1,))
    able = staged("red summon, blue interrupt", "red land", pyramids="0-blue-1")
    assert [text.split()[0] for text in texts(able, 0)] == ["play"]


def cast(spell, *rivals, **options):
    position = staged(spell, *rivals, pyramids="1-green-2", **options)
    return play(position, spell, "1-green-2>1-green-1", "summon")


@pytest.mark.parametrize(
    ("spell", "answer", "cancels"),
    [
        ("red summon", "red interrupt", True),
        ("red summon", "blue interrupt", False),
        ("red summon", "red instant", False),
        ("red summon", "black interrupt", True),
        ("red summon", "colourless interrupt", True),
        ("red summon", "blue artifact", True),
        ("white blue summon", "white interrupt", True),
        ("white blue summon", "blue interrupt", True),
        ("white blue summon", "red interrupt", False),
        ("blue summon", "white blue interrupt", True),
        ("black summon", "red interrupt", False),
        ("black summon", "black interrupt", True),
        ("black summon", "red artifact", True),
        ("colourless summon", "red interrupt", False),
        ("colourless summon", "black interrupt", True),
        ("red artifact", "red interrupt", False),
        ("red artifact", "black interrupt", True),
        ("black red summon", "red interrupt", True),
        ("black red summon", "black interrupt", True),
        ("black red summon", "blue interrupt", False),
        ("white summon", "black red interrupt", True),
    ],
)
def test_what_cancels_what(spell, answer, cancels):
    position = cast(spell, answer)
    expected = [f"interrupt {number(position.game, answer)}"] if cancels else []
    assert texts(position, 1) == ["pass", *expected]


@pytest.mark.parametrize("card", ["red land", "red artifact"])
def test_nothing_played_as_a_land_can_be_interrupted(card):
    position = play(staged(card, "black interrupt"), card, "none>0-red-1", "land")
    assert (pyramids(position), position.state.caster) == ("0-red-1", 1)


def test_everyone_is_asked_and_the_spell_waits_for_the_last_answer():
    position = cast("red summon", "red land", "red interrupt", "blue land")
    assert position.to_act == (1, 2, 3)
    for seat in (3, 1):
        before, position = position, act(position, seat, "pass")
        assert pyramids(position) == "1-green-2"
        assert not position.starts_turn(before)
    assert pyramids(act(position, 2, "pass")) == "1-green-1"


@pytest.mark.parametrize("answer", ["red interrupt", "red artifact"])
def test_an_interrupt_is_final_discards_both_cards_and_earns_a_draw(answer):
    position = interrupt(cast("red summon", f"{answer}, red land"), 1, answer)
    assert (pyramids(position), position.to_act) == ("1-green-2", (1,))
    assert names(position, position.state.discards) == ["red summon", answer]
    assert len(position.state.wizards[1].hand) == 1 + 2
    assert position.state.wizards[1].extra_draws == 0


def test_the_extra_draw_waits_for_the_interrupters_own_turn():
    position = act(cast("red summon", "red land", "red interrupt"), 1, "pass")
    position = interrupt(position, 2, "red interrupt")
    assert position.state.wizards[2].hand == ()
    position = play(position, "red land", "none>1-red-1", seat=1)
    assert len(position.state.wizards[2].hand) == 2


def test_only_the_first_after_the_caster_spends_an_interrupt():
    position = staged("red interrupt", "red summon", "red interrupt", pyramids="0-green-1")
    position = play(changed(position, caster=1), "red summon", "0-green-1>none", seat=1)
    position = interrupt(interrupt(position, 0, "red interrupt"), 2, "red interrupt")
    first = position.state.wizards[0]
    assert (names(position, first.hand), first.extra_draws) == (["red interrupt"], 0)
    assert position.view(Viewer())["players"][1]["last_turn"]["interrupted"]["seat"] == 2


def test_quick_interrupts_asks_only_those_who_could():
    assert cast("red summon", "red land", "red interrupt", quick_interrupts=True).to_act == (2,)
    assert pyramids(cast("red summon", "blue interrupt", quick_interrupts=True)) == "1-green-1"


def test_two_large_pyramids_of_the_focus_colour_win():
    position = staged("red land", "red land", pyramids="0-red-3 0-red-2 0-blue-3 0-blue-3 1-red-3")
    assert position.outcome is None
    won = play(position, "red land", "0-red-2>0-red-3")
    assert won.outcome == Outcome([0], "2 large red pyramids")


def test_a_wizard_wins_at_once_on_a_rivals_turn():
    position = staged("blue land", "red land", pyramids="1-blue-3 1-blue-2")
    won = play(position, "blue land", "1-blue-2>1-blue-3")
    assert (won.outcome.winners, won.state.turn) == ((1,), 1)


def test_it_is_drawn_when_everyone_has_finished_200_turns():
    position = staged("red summon", "red land", "red land", pyramids="1-blue-2")
    for turn, outcome in ((599, None), (600, Outcome([], "200 turns each"))):
        last = play(changed(position, turn=turn), "red summon", "1-blue-2>1-blue-1")
        assert last.outcome is None
        assert act(act(last, 1, "pass"), 2, "pass").outcome == outcome


def test_an_unspent_answer_reveals_nothing_and_a_cast_spell_does():
    game = new_game()
    assert not game.reveals([events.Answered(0, 3), events.Focused(0, 3, "red")])
    assert game.reveals([events.Interrupted(0, 3)])


def test_evaluate_favours_whoever_has_built_more_of_their_own_focus():
    position = staged("red land", "red land", pyramids="0-red-3 0-red-1 0-red-1 1-red-3 1-blue-1")
    assert (position.evaluate(0), position.evaluate(1)) == pytest.approx((0.5, -0.5))


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.integers(), st.integers(2, 4), st.sampled_from(list(BUILT_IN)), st.booleans())
def test_no_card_is_made_or_lost(seed, seats, deck, quick):
    game = new_game(seats, deck=deck, quick_interrupts=quick)
    whole = Counter(game.initial().state.deck)
    for step, (real, _) in enumerate(random_game(game, seed, 250)):
        sampled = [real.sample(Viewer(0), Rng(step))] if step % 10 == 0 else []
        for state in (each.state for each in (real, *sampled)):
            cards = [*state.deck, *state.discards, *([state.spell.card] if state.spell else [])]
            for wizard in state.wizards:
                cards += [*wizard.hand, *([wizard.focus.card] if wizard.focus else [])]
            assert Counter(cards) == whole
