"""The engine plays before it is compiled."""

import os
from itertools import islice

import pytest

from focus_stacks.engine import CheckerboardEngine, cache, interpreted
from tabletop import Rng, Sight, Viewer
from tabletop.bots.general import GeneralPlayer
from tabletop.bots.match import play_on
from tests.focus_stacks.engine.helpers import registry, start

pytestmark = pytest.mark.slow


def answers(position, level, monkeypatch, is_cold):
    bot, sight = CheckerboardEngine(level), Sight(position, Viewer(position.to_act[0]))
    if is_cold:
        monkeypatch.setattr(cache.compiler, "code", interpreted)
    plans = list(islice(bot.propose(sight, Rng(1), 600, False, None), 2))
    numbers = [*bot.judge(sight), *(chance for plan in plans for chance in plan.chances)]
    return [plan.actions for plan in plans], numbers


@pytest.mark.parametrize(
    ("ruleset", "seats", "house_rules", "level"),
    [
        ("focus-stacks", 2, [], "easy"),
        ("focus-stacks", 2, ["no-backtracking", "split-stacks", "king-of-the-hill"], "casual"),
        ("focus-stacks", 2, ["no-diagonals", "reserves"], "medium"),
        ("focus-classic", 2, ["opening-swap"], "medium"),
        ("focus-classic", 3, [], "medium"),
        ("focus-classic", 4, [], "easy"),
    ],
)
def test_plain_python_plays_as_the_machine_code_does(
    ruleset, seats, house_rules, level, monkeypatch
):
    game, rng = registry().new_game(ruleset, seats, {}, house_rules)[0], Rng(3)
    played = play_on(game.start(rng)[0], [GeneralPlayer("random")] * seats, 1, rng)
    positions = [game.start(rng)[0], *(each.position for each in islice(played, 9, 40, 15))]
    for position in positions:
        plans, numbers = answers(position, level, monkeypatch, is_cold=False)
        assert plans
        assert answers(position, level, monkeypatch, is_cold=True) == (
            plans,
            pytest.approx(numbers),
        )


def test_strong_stops_when_its_time_is_up(monkeypatch):
    bot, position = CheckerboardEngine("strong"), start()
    monkeypatch.setattr(cache.compiler, "code", interpreted)
    first = bot.think(Sight(position, Viewer(0)), Rng(0), 0.05).actions[0]
    assert position.find(0, first)


@pytest.mark.parametrize("change", ["cache deleted", "cloned again"])
def test_the_note_of_a_filled_cache_does_not_outlive_it(change, tmp_path, monkeypatch):
    source, compiled = tmp_path / "machine_code.py", tmp_path / "machine_code.search.nbi"
    source.touch()
    compiled.touch()
    monkeypatch.setattr(cache, "_FOLDER", tmp_path)
    monkeypatch.setattr(cache, "_COMPILED", ["machine_code"])
    monkeypatch.setattr(cache, "_note", lambda: tmp_path / "note")
    cache._note().write_text(cache._description(str(tmp_path)))
    assert cache._is_filled()
    compiled.unlink() if change == "cache deleted" else os.utime(source, (1, 1))
    assert not cache._is_filled()
