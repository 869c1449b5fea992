"""Nobody can tell two games apart by anything but what they may know."""

from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from focus_icehouse import events
from focus_icehouse.state import Focus
from tabletop import Rng, Viewer
from tabletop.service.drawing import draw_board
from tests.focus_icehouse.helpers import changed, new_game, number, play, random_game, staged


def all_that_is_shown(position, viewer, happened=()):
    game, view = position.game, position.view(viewer)
    legal = () if viewer.seat is None else position.legal(viewer.seat)
    html = draw_board(game, view, viewer.seat, legal, [""] * game.seats)
    return view, legal, position.to_act, game.describe(happened, viewer), html


def with_other_secrets(position, viewer, rng):
    """The cards that the viewer cannot see, dealt out anew. It makes no use of `sample`."""
    state, cards = position.state, position.game.ruleset.cards
    hidden = [seat for seat in range(len(state.wizards)) if seat != viewer.seat]
    wizards, pool = list(state.wizards), list(state.deck)
    for wizard in (wizards[seat] for seat in hidden):
        pool += [*wizard.hand, *([wizard.focus.card] if wizard.focus else [])]
    pool = rng.shuffled(pool)
    for seat in hidden:
        wizard = wizards[seat]
        fits = (Focus(card, colour) for card in pool for colour in cards[card].focus_colours)
        focus = next(each for each in fits if each.colour not in wizard.ruled_out)
        pool.remove(focus.card)
        hand = [] if wizard.focus else [focus.card]
        hand += [pool.pop() for _ in wizard.hand[len(hand) :]]
        has_answered = state.spell and seat != state.caster and seat not in state.waiting
        wizards[seat] = evolve(
            wizard,
            hand=tuple(sorted(hand)),
            focus=wizard.focus and focus,
            answer=rng.choice([None, *hand]) if has_answered else None,
        )
    return changed(position, wizards=tuple(wizards), deck=tuple(sorted(pool)))


def with_other_cards(event, viewer):
    if viewer.seat == getattr(event, "seat", None):
        return event
    match event:
        case events.Dealt():
            return evolve(event, cards=(0,) * len(event.cards))
        case events.Focused():
            return evolve(event, card=0, colour="green")
        case events.Drew():
            return evolve(event, card=0)
        case events.Answered():
            return evolve(event, card=0 if event.card is None else None)
    return event


@settings(max_examples=9, deadline=None, derandomize=True)
@given(st.integers(), st.integers(2, 4), st.sampled_from([None, 0, 1]))
def test_games_that_differ_only_in_secrets_look_the_same(seed, seats, seat):
    viewer, rng = Viewer(seat), Rng(f"{seed} secrets")
    for position, happened in random_game(new_game(seats, deck="wild-magic"), seed, 40):
        if position.outcome:
            return
        shown = all_that_is_shown(position, viewer, happened)
        twin = with_other_secrets(position, viewer, rng)
        assert twin.state != position.state
        told = [with_other_cards(event, viewer) for event in happened]
        assert all_that_is_shown(twin, viewer, told) == shown
        assert position.sample(viewer, rng).view(viewer) == shown[0]


def test_an_unspent_interrupt_looks_like_a_pass_from_first_to_last():
    start = staged("red summon", "red interrupt", "red interrupt", pyramids="1-green-2")
    asked = play(start, "red summon", "1-green-2>1-green-1")
    answer = f"interrupt {number(start.game, 'red interrupt')}"

    def story(third_seats_answer, viewer):
        waiting, first = asked.play(2, third_seats_answer, Rng(1))
        settled, second = waiting.play(1, answer, Rng(2))
        return all_that_is_shown(waiting, viewer, first), all_that_is_shown(settled, viewer, second)

    for viewer in (Viewer(), Viewer(0), Viewer(1)):
        assert story("pass", viewer) == story(answer, viewer)
    for viewer in (Viewer(2), Viewer(revealed=True)):
        assert story("pass", viewer) != story(answer, viewer)


def test_a_seat_sees_its_own_cards_and_only_counts_of_the_others():
    view = staged("red summon, blue land", "red interrupt", pyramids="1-green-2").view(Viewer(0))
    assert [card["name"] for card in view["hand"]] == ["blue land", "red summon"]
    assert (view["focus"]["colour"], view["deck_size"]) == ("red", 448)
    rival = view["players"][1]
    assert (rival["cards"], rival["pyramids"]) == (1, [{"colour": "green", "size": 2}])
    assert not {"hand", "focus", "answer"} & set(rival)


def test_a_revealed_view_shows_every_hand_and_focus_card():
    view, *_, html = all_that_is_shown(staged("red land", "red interrupt"), Viewer(0, True))
    assert view["players"][1]["focus"]["name"] == "blue land"
    assert "Blue Focus" in html and "red interrupt" in html


def test_a_sample_never_has_a_wizard_who_should_already_have_won():
    start = staged("red land", "red land", pyramids="1-green-3 1-green-3")
    position = play(start, "red land", "none>0-red-1")
    assert position.view(Viewer(0))["players"][1]["ruled_out"] == ["green"]
    guesses = {position.sample(Viewer(0), Rng(n)).state.wizards[1].focus.colour for n in range(30)}
    assert guesses == {"white", "blue", "red"}
