from itertools import combinations

import pytest
from attrs import evolve

from focus_icehouse.bot.outlook import CompactPlay, outlook_of
from focus_icehouse.bot.player import WizardBot
from focus_icehouse.plays import Play
from focus_icehouse.views import known_state
from tabletop import Rng, Sight, Viewer
from tests.focus_icehouse.helpers import (
    changed,
    new_game,
    number,
    play,
    random_game,
    registry,
    staged,
)

RULES = ("open-focus", "limited-stash", "grand-focus")
COMBINATIONS = [chosen for count in range(4) for chosen in combinations(RULES, count)]


def think(position, seat=0, level="medium", seed=1, revealed=False):
    return WizardBot(level).think(Sight(position, Viewer(seat, revealed)), Rng(seed), 0.01)


def having_built(position, seat, **built):
    wizards = list(position.state.wizards)
    counts = tuple(built.get(colour, 0) for colour in ("white", "blue", "red", "green"))
    wizards[seat] = evolve(wizards[seat], built=counts, built_by_choice=counts)
    return changed(position, wizards=tuple(wizards))


@pytest.mark.parametrize("level", WizardBot.levels)
def test_it_takes_a_win_with_a_card_that_cannot_be_cancelled(level):
    position = staged("red land, red instant, blue land", "red land", pyramids="0-red-3 0-red-2")
    plan = think(position, level=level)
    assert plan.actions[0].endswith("land 0-red-2 0-red-3")
    assert plan.chances == (1, 0)


@pytest.mark.parametrize("colour", ["blue", "green"])
def test_it_attacks_the_colour_that_a_rival_has_chosen_to_build(colour):
    position = staged("red summon", "red land", pyramids="1-blue-3 1-blue-2 1-green-3 1-green-2")
    (action,) = think(having_built(position, 1, **{colour: 3})).actions
    assert Play.parse(action).before.colour == colour


def test_under_open_focus_it_believes_the_card_and_not_the_bluff():
    table = "1-blue-3 1-blue-2 1-green-3 1-green-2"
    position = staged("red summon", "red land", pyramids=table, house_rules=("open-focus",))
    (action,) = think(having_built(position, 1, green=5)).actions
    assert Play.parse(action).before.colour == "blue"


def test_it_rates_a_position_lower_once_its_own_focus_is_plain():
    position = staged("blue land", "red land", pyramids="0-red-3 0-red-1")
    assert think(having_built(position, 0, red=4)).chances[0] < think(position).chances[0]


def answer_to(spell, effect, table):
    start = having_built(staged(spell, "black interrupt, red land", pyramids=table), 0, red=3)
    return think(play(start, spell, effect), seat=1).actions[0].split()[0]


def test_it_saves_an_interrupt_for_a_spell_that_matters():
    assert answer_to("red summon", "1-white-1>none", "1-white-1") == "pass"
    assert answer_to("red instant", "0-red-2>0-red-3", "0-red-3 0-red-2") == "interrupt"


def test_it_chooses_a_focus_that_its_hand_can_build():
    position = staged("green land, green land, green land, green summon, red summon", "red land")
    wizards = tuple(evolve(wizard, focus=None) for wizard in position.state.wizards)
    position = changed(position, wizards=wizards, turn=0, caster=None)
    assert think(position).actions == (f"focus {number(position.game, 'green summon')} green",)


def test_it_varies_its_play():
    position = staged("white land, green land, blue land", "red land")
    assert len({think(position, seed=seed).actions for seed in range(10)}) > 1


@pytest.mark.parametrize("rules", COMBINATIONS)
def test_it_plays_legally_and_gives_chances_under_every_set_of_house_rules(rules):
    game = new_game(2 + len(rules) % 3, rules, deck="wild-magic")
    assert registry().bot(game, "strong") is WizardBot
    for step, (position, _) in enumerate(random_game(game, 5, 45)):
        for seat in position.to_act[:1]:
            plan = think(position, seat, WizardBot.levels[step % 3], revealed=step % 2 == 1)
            assert plan.actions[0] in [action.text for action in position.legal(seat)]
            assert sum(plan.chances) == pytest.approx(1) and min(plan.chances) >= 0


@pytest.mark.parametrize("summons_destroy", [False, True])
def test_the_plays_that_it_looks_ahead_with_are_the_legal_ones(summons_destroy):
    hand = "red artifact, red land, black enchant, red instant, blue summon"
    table = "1-red-1 " * 5 + "0-red-2 0-blue-1 1-green-3"
    position = staged(
        hand,
        "red land",
        pyramids=table,
        house_rules=("limited-stash",),
        summons_destroy=summons_destroy,
    )
    view, cards = position.view(Viewer(0)), position.game.ruleset.cards
    outlook = outlook_of(known_state(view, cards), view, summons_destroy)
    plays = [Play.parse(action.text) for action in position.legal(0)]
    assert set(outlook.plays(0)) == {CompactPlay.of(each, cards[each.card]) for each in plays}
