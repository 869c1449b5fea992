import json
import re
import subprocess
import sys

import pytest

from tabletop.rules.registry import Registry
from tabletop.service.tables.drafts import Draft
from tests.lab.helpers import arena, report

pytestmark = pytest.mark.slow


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
    assert " ".join(lines).startswith(
        "Compared with plain, ban is clearly unfair, with a first-player advantage of -50% "
        "(-50 to -22)."
    )
    assert "ban: It changed 100% of the choices." in lines
    assert "Player 2 100% (72 to 100) 100% (72 to 100) +0% (-23 to +23)" in lines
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
        (
            "race --option goal=8,9,10,11,12,13,14 --house-rule ban",
            "14 variants. Ask for 12 at most",
        ),
        ("race --balance goal", "is not NAME=VALUES"),
        ("race --option ban.size=1", "'ban' is not a --house-rule"),
        ("race --balance goal=8", "give several values"),
        ("race --balance goal=1..99999999999", "over 41 values"),
        ("race --balance goal=8..9 --bot easy --bot random", "equal bots"),
        ("race --balance size=1..3", "no option called size"),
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
    code = "import sys, tabletop_lab, tabletop_workers\n"
    code += "print({'rq', 'rich', 'jinja2'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_an_option_is_swept_and_each_value_compared_with_its_own_plain_game(plugins):
    found = report(plugins, "race --house-rule ban --option goal=8,11 --bot timid --games 2")
    assert [
        (each["name"], each["options"]["goal"], each["against"], each["games"][0]["turns"])
        for each in found["variants"]
    ] == [
        ("plain, goal=8", 8, None, 8),
        ("ban, goal=8", 8, 0, 8),
        ("plain, goal=11", 11, 0, 11),
        ("ban, goal=11", 11, 2, 11),
    ]
    assert [each["change"]["length"]["turns"]["value"] for each in found["variants"][1:]] == [
        0,
        3,
        0,
    ]


def test_rules_are_compared_in_one_report_that_states_every_option(plugins):
    asked = "race --compare ban --compare exact --option exact.total=3,40 --bot timid --games 2"
    table = " ".join(arena(plugins, asked).stdout.split())
    assert "Turns plain 30.0 (30.0 to 30.0) ban 30.0" in table
    assert "exact, total=3 3.0 (3.0 to 3.0) -27.0 (-27.0 to -27.0) *" in table
    assert re.search(r"Options of exact, total=40: goal=30.*, exact.total=40", table)


def test_one_rule_gets_one_warning_however_many_values_it_has(plugins):
    asked = "race --house-rule exact --option exact.total=38-40 --option goal=8 --bot random"
    table = arena(plugins, f"{asked} --games 2").stdout
    assert table.count("Warning") == 1
    assert "goal of exact (in 3 variants)" in table


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        (
            "--bot timid --option goal=8-10",
            "Of the 3 variants, 3 are clearly unfair: the first player’s advantage is -50% (-50 to",
        ),
        ("--bot perfect --bot timid", "The bot perfect scored 100% (72 to 100) against timid."),
        ("--bot timid --option goal=9", "A game lasts 9.0 (9.0 to 9.0) turns, and the first"),
        (
            "--bot timid --option goal=8 --house-rule double",
            "Compared with plain, double lowers the mean number of turns from 8.0 to 4.0",
        ),
    ],
)
def test_the_report_leads_with_the_answer(plugins, asked, words):
    assert " ".join(arena(plugins, f"race --games 10 {asked}").stdout.split()).startswith(words)


def test_it_stops_when_the_cpu_time_is_spent(plugins):
    asked = "race --bot random --games 100000 --cpu-minutes 0.005 --format json"
    result = arena(plugins, asked)
    assert "at the limit of --cpu-minutes" in result.stderr
    assert 2 <= len(json.loads(result.stdout)["plain"]["games"]) < 100_000


def test_it_finds_the_fairest_value_and_spends_least_on_the_worst(plugins):
    found = report(plugins, "coin --balance edge=-4..4 --bot random")
    names = [each["name"] for each in found["variants"]]
    games = [len(each["games"]) for each in found["variants"]]
    assert found["balance"] == {"fairest": 5, "open": [5], "settled": True}
    assert names[5] == "edge=1"
    assert found["answer"].startswith("The fairest is edge=1, where the first player’s advantage")
    assert 4 * games[0] <= games[5] == max(games)


def test_it_counts_how_often_a_rule_mattered(plugins):
    def effects(rule):
        found = report(plugins, f"race --house-rule {rule} --option goal=8 --bot timid --games 2")
        return {k: v for k, v in found["with_house_rules"]["games"][0]["effects"].items() if v}

    assert effects("ban") == {"forbidden": 8, "touched": 8}
    assert effects("exact") == {"decided": True}
    assert effects("leap") == {"added": 8, "touched": 8}
    assert effects("double") == {"altered": 4, "touched": 4}


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ("exact --option exact.total=40 --bot easy", "it decided 0 of 10 games"),
        ("exact --bot random", "Random bots do not play for the goal"),
        ("leap --bot timid", "never played an action that leap adds"),
        ("exact --bot easy", None),
    ],
)
def test_it_warns_when_the_bots_do_not_play_for_the_rule(plugins, asked, words):
    table = arena(plugins, f"race --option goal=8 --games 10 --seconds 60 --house-rule {asked}")
    text = " ".join(table.stdout.split())
    assert words in text if words else "Warning" not in text
    offer = "tabletop train race --house-rule exact --option goal=8 --option exact.total=40"
    assert (offer in text) == ("total=40" in asked)


@pytest.mark.parametrize(
    "asked", ["high-card --bot random", "endless --bot random --max-actions 5"]
)
def test_every_game_can_be_replayed(plugins, tmp_path, asked):
    games = report(plugins, f"{asked} --games 4 --replays {tmp_path}/games")["plain"]["games"]
    registry = Registry.load(plugins)
    for game in games:
        file = tmp_path / "games" / f"0-plain-seed-{game['seed']}.jsonl"
        log = Draft.read(registry, file.read_bytes(), "").log
        assert log.table.status == "finished"
        assert list(log.table.outcome.winners) == game["winners"]
        assert sum(change.action is not None for change in log.changes) == game["actions"]
