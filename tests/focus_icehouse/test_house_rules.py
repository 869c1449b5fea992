import re

from tabletop import Rng, Viewer
from tabletop.service.drawing import draw_board, draw_panels
from tests.focus_icehouse.helpers import act, effects, new_game, play, staged


def drawn(position):
    given = position.game, position.view(Viewer(0)), 0, position.legal(0), ["", ""]
    html = "".join([draw_board(*given), *draw_panels(*given).values()])
    return " ".join(re.sub("<[^>]*>", " ", html).split())


def test_open_focus_shows_focus_cards_but_not_hands():
    position = staged("red land", "red summon", house_rules=("open-focus",))
    rival = position.view(Viewer())["players"][1]
    assert rival["focus"]["colour"] == "blue" and "hand" not in rival
    assert "Blue Focus" in drawn(position)
    samples = (position.sample(Viewer(0), Rng(seed)).state for seed in range(5))
    assert {state.wizards[1].focus for state in samples} == {position.state.wizards[1].focus}


def test_open_focus_waits_until_everyone_has_chosen():
    position, _ = new_game(2, ("open-focus",)).start(Rng(1))
    position = act(position, 0, position.legal(0)[0].text)
    assert "focus" not in position.view(Viewer(1))["players"][0]


def test_open_focus_promises_no_secret():
    position, _ = new_game(2, ("open-focus",)).start(Rng(1))
    text = drawn(act(position, 1, position.legal(1)[0].text))
    assert "shown once everyone has chosen" in text and "secret" not in text.lower()


def stashed(hand, table):
    return staged(hand, "red land", pyramids=table, house_rules=("limited-stash",))


def test_limited_stash_is_shared_and_forbids_a_sixth_pyramid_however_it_is_made():
    hand, four = "red land, red instant, red enchant", "0-red-1 0-red-1 1-red-1 1-red-1"
    sixth = {"none>0-red-1", "0-red-2>0-red-1", "0-blue-1>0-red-1"}
    fifth = effects(stashed(hand, f"{four} 0-red-2 0-blue-1"))
    full = stashed(hand, f"{four} 1-red-1 0-red-2 0-blue-1")
    assert fifth - effects(full) == sixth
    assert "White Blue Red Green Small 5 4 0 5 Medium 5 5 4 5" in drawn(full)


def test_a_wizard_whom_the_stash_leaves_no_play_discards():
    position = stashed("red land", "0-red-1 1-red-2 1-red-3 " * 5)
    (action,) = position.legal(0)
    assert action.text.startswith("discard")
    assert "with what is left in the stash" in drawn(position)


def test_a_card_mentions_the_stash_only_when_it_may_run_short():
    text = drawn(stashed("red land, blue land, red interrupt", "0-red-1 " * 5))
    assert "Create or grow red, if the stash allows" in text
    assert text.count("if the stash allows") == 1


def test_grand_focus_takes_three_large_pyramids():
    table = "0-red-3 0-red-3 0-red-2"
    position = staged("red land", "red land", pyramids=table, house_rules=("grand-focus",))
    assert position.outcome is None
    assert "three large red pyramids" in drawn(position)
    assert play(position, "red land", "0-red-2>0-red-3").outcome.reason == "3 large red pyramids"
