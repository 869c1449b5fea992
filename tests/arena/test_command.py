import re
import subprocess
import sys

import pytest

from tabletop_workers.arena.command import arena as command
from tests.arena.helpers import arena, report
from tests.servers import ROOT


def values(measures, group):
    return {name: estimate["value"] for name, estimate in measures[group].items()}


def test_seats_are_rotated_in_whole_rounds(plugins):
    plain = report(plugins, "race --bot perfect --bot BOT:Timid --games 5")["plain"]
    assert [game["bots"][0] for game in plain["games"]] == ["perfect", "timid"] * 3
    assert values(plain["measures"], "wins_by_bot") == {"perfect": 1, "timid": 0}
    assert values(plain["measures"], "wins_by_seat") == {"Player 1": 0.5, "Player 2": 0.5}
    assert values(plain["measures"], "balance") == {"draws": 0, "first_player_advantage": 0}


def test_a_forced_win_shows_as_the_first_players_advantage(plugins):
    # From 10, the opener adds 2 and then answers 1 with 3: five turns.
    measures = report(plugins, "race --bot perfect --option goal=10 --games 4")["plain"]["measures"]
    assert values(measures, "balance")["first_player_advantage"] == 0.5
    assert values(measures, "length") == {"turns": 5, "actions": 5}
    assert values(measures, "endings") == {"The goal is reached": 1}


def test_a_house_rule_stands_beside_the_plain_game(plugins):
    found = report(plugins, "race --house-rule ban --bot random --games 30")
    assert found["plain"] == report(plugins, "race --bot random --games 30")["plain"]
    # A turn adds 1.5 on average instead of 2, so reaching 30 takes about five more.
    longer = found["change"]["length"]["turns"]
    assert 3 < longer["low"] < longer["value"] < longer["high"] < 7


def test_the_same_bot_plays_both_variants(plugins):
    asked = "race --bot easy --games 2 --option goal=8"
    assert report(plugins, asked)["players"] == ["purist"] * 2
    assert report(plugins, f"{asked} --house-rule ban")["players"] == ["general player"] * 2


def test_a_seed_gives_the_same_games_on_any_number_of_processes(plugins):
    asked = "high-card --bot easy --bot random --seconds 60 --games 8"
    once = report(plugins, asked)
    assert once == report(plugins, f"{asked} --processes 2")
    assert once["plain"]["games"] != report(plugins, f"{asked} --seed 50")["plain"]["games"]


def test_an_endless_game_is_stopped(plugins):
    (game, _) = report(plugins, "endless --bot random --games 2 --max-actions 7")["plain"]["games"]
    assert (game["actions"], game["winners"], game["reason"]) == (7, [], None)


def test_the_table_gives_each_figure_with_its_interval(plugins):
    table = arena(plugins, "race --house-rule ban --bot timid --games 10").stdout
    lines = [" ".join(line.split()) for line in table.splitlines()]
    assert "plain ban change" in lines
    assert "Player 2 100% (72 to 100) 100% (72 to 100) +0% (-28 to +28)" in lines
    assert "Turns 30.0 (30.0 to 30.0) 30.0 (30.0 to 30.0) +0.0 (+0.0 to +0.0)" in lines


def test_the_page_is_one_file_with_plots(plugins, tmp_path):
    arena(plugins, f"race --house-rule ban --bot timid --games 10 --output {tmp_path}/a.HTML")
    page = (tmp_path / "a.HTML").read_text(encoding="utf-8")
    assert "<b>100%</b> <small>72 to 100</small>" in page
    assert 'x1="72.25%" x2="100.0%"' in page
    assert not re.search(r"src=|href=|<script", page)


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ("rice", "no ruleset called rice"),
        ("race --bot wily", "No bot called wily plays this game. Try random, easy"),
        ("race --bot easy --bot easy --seats 3", "one for each"),
        ("race --house-rule reserves", "is for focus-stacks"),
        ("race --seconds nan", "must be a number"),
        ("race --games 1", "not in the range"),
        ("race --output /no/such/folder/a.html", "cannot write"),
        ("race --bot illegal", "The plugin racer failed: it chose no legal action"),
        ("race --bot illegal --processes 2", "The plugin racer failed"),
    ],
)
def test_what_cannot_be_played_is_explained(plugins, asked, words):
    result = arena(plugins, asked)
    assert result.exit_code != 0
    assert words in result.output


def test_loading_the_plugin_imports_nothing_heavy():
    code = "import sys, tabletop_workers; print({'rq', 'rich', 'jinja2'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_every_flag_is_documented():
    page = (ROOT / "docs" / "arena.md").read_text(encoding="utf-8")
    flags = {flag for param in command.params for flag in param.opts if flag.startswith("--")}
    assert flags == set(re.findall(r"`(--[a-z-]+)", page))
