"""The public names, used as a stranger's house rule would use them."""

from types import SimpleNamespace

import pytest
from attrs import evolve

from focus_icehouse import Added, CardRule, Drew, Play, Pyramid, PyramidBoard, Removed
from tabletop import Rng, Viewer, hookimpl
from tabletop.rules.errors import PluginError
from tabletop.rules.game import Chosen, Game
from tabletop.rules.loading import load_plugin
from tabletop.rules.registry import Registry
from tabletop.service.drawing import draw_board
from tabletop.testing.checker import Checker
from tabletop.testing.faults import Fault
from tabletop.testing.names import check_overrides
from tests.focus_icehouse import helpers
from tests.focus_icehouse.helpers import act, changed, interrupt, play, pyramids, random_game


class Untouched(CardRule):
    id = name = "untouched"


class Wilder(CardRule):
    """Summons steal, Lands may leap or be given, and an Instant only draws a card."""

    id = name = "wilder"

    def plays(self, board, number, plays):
        kind = board.cards[number].type
        if kind == "summon":
            theirs = [each for each in board.pyramids if each.owner != board.caster]
            return [Play(number, kind, each, evolve(each, owner=board.caster)) for each in theirs]
        if kind == "land":
            leaps = [evolve(p, after=evolve(p.after, size=3)) for p in plays if p.before]
            gifts = [evolve(p, after=evolve(p.after, owner=1)) for p in plays if not p.before]
            return [*plays, *leaps, *gifts]
        return [Play(number, kind, None, None)] if kind == "instant" else plays

    def follow_up(self, board, play, rng):
        if play.type == "instant" and board.draw_pile:
            yield Drew(board.caster, rng.choice(board.draw_pile))
        if play.type == "land" and play.after.size == 3:
            yield from (Removed(play.after), Added(play.after))

    def card_text(self, card, text):
        return "Steal <any> pyramid" if card.type == "summon" else text


class Oversized(CardRule):
    id = name = "oversized"

    def plays(self, board, number, plays):
        return [Play(number, "land", None, Pyramid(0, "red", 4))]


def staged(rule, *hands, pyramids=""):
    plain = helpers.staged(*hands, pyramids=pyramids)
    return changed(Game(plain.game.ruleset, [Chosen(rule, None)]).initial(), plain.state)


def drawn(position, seat=0):
    view = position.view(Viewer(seat))
    return draw_board(position.game, view, seat, position.legal(seat), ["", ""])


def test_a_rule_that_changes_nothing_leaves_every_action_as_it_was():
    game = helpers.new_game(2, deck="wild-magic")
    blank = Game(game.ruleset, [Chosen(Untouched, None)]).initial()
    for position, _ in random_game(game, 2, 60):
        for seat in (0, 1):
            assert changed(blank, position.state).legal(seat) == position.legal(seat)


def test_a_changed_card_says_so_is_announced_and_does_it():
    position = staged(Wilder, "red summon", "red land", pyramids="1-green-2")
    assert "Steal &lt;any&gt; pyramid" in drawn(position)
    assert [a.label for a in position.legal(0)] == [
        "red summon: move Fox’s medium green pyramid to Owl"
    ]
    position = play(position, "red summon", "1-green-2>0-green-2")
    assert "move your medium green pyramid to Owl." in drawn(position, 1)
    assert pyramids(act(position, 1, "pass")) == "0-green-2"


def test_plays_on_one_target_are_told_apart():
    actions = staged(Wilder, "red land", "red land", pyramids="0-red-1").legal(0)
    assert len({a.picks for a in actions}) == len({a.label for a in actions}) == 4


def test_a_follow_up_waits_for_the_spell_and_is_cancelled_with_it():
    cast = play(staged(Wilder, "red instant", "red interrupt"), "red instant", "none>none")
    passed, interrupted = act(cast, 1, "pass"), interrupt(cast, 1, "red interrupt")
    held = [len(PyramidBoard.of(each.state).hand(0)) for each in (cast, passed, interrupted)]
    assert held == [0, 1, 0]


def test_a_follow_up_to_a_land_comes_at_once():
    position = staged(Wilder, "red land", "red land", pyramids="0-red-2")
    (grow,) = (action for action in position.legal(0) if "0-red-3" in action.text)
    told = position.game.describe(position.play(0, grow.text, Rng(0))[1], Viewer())
    assert "Owl loses a large red pyramid. Owl gains a large red pyramid." in told


def test_a_spell_whose_target_has_gone_does_nothing():
    start = helpers.staged("red summon", "red land", pyramids="1-green-2")
    cast = play(start, "red summon", "1-green-2>1-green-1")
    assert pyramids(act(cast.after([Removed(Pyramid(1, "green", 2))]), 1, "pass")) == ""


def test_a_pyramid_that_cannot_be_is_refused():
    with pytest.raises(PluginError, match="oversized") as raised:
        staged(Oversized, "red land", "red land").legal(0)
    assert "a size from 1 to 3" in str(raised.value.__cause__)
    board = PyramidBoard.of(helpers.staged("red land", "red land").state)
    with pytest.raises(ValueError, match="needs a seat"):
        board.add(Pyramid(2, "red", 1))
    with pytest.raises(ValueError, match="not on the board"):
        board.remove(Pyramid(0, "red", 1))


def test_check_knows_the_names_of_a_card_rule():
    class Misspelt(Untouched):
        def card_txt(self, card, text):
            return text

    assert list(check_overrides([Wilder])) == []
    with pytest.raises(Fault, match="Should it be `card_text`"):
        list(check_overrides([Misspelt]))


def test_changed_cards_keep_the_contract():
    module = SimpleNamespace(tabletop_house_rules=hookimpl(lambda: [Wilder]))
    plugins = [*helpers.registry().plugins, load_plugin("wilder", "tests", lambda: module)]
    checker = Checker(Registry(plugins))
    audit = checker.play(checker.runs("focus-icehouse", 3, {}, ["wilder"], range(1))[0])
    assert audit.finished and audit.sampled
