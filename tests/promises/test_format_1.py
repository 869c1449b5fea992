"""What the first release stored opens whole. The files in format-1/ are never rewritten."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from tabletop.cli import main
from tests.servers import Table
from tests.site import Site

pytestmark = pytest.mark.slow

STORED = Path(__file__).with_name("format-1")
EXPECTED = json.loads((STORED / "expected.json").read_text(encoding="utf-8"))
RULESETS = ["focus-stacks", "focus-classic", "focus-icehouse"]


@pytest.fixture(scope="module")
def restored(redis_url, registry):
    for command in (["restore", str(STORED / "backup.jsonl")], ["verify"]):
        result = CliRunner().invoke(main, [*command, "--redis-url", redis_url])
        assert result.exit_code == 0, result.output
    return Site(redis_url, registry)


def restored_table(site, name):
    table = Table(site.http, EXPECTED[name]["id"])
    table.tokens = {int(s) if s.isdigit() else s: t for s, t in EXPECTED[name]["tokens"].items()}
    return table


def within(now, then):
    """`now` less any keys that were added since `then`."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: within(now[key], then[key]) for key in then if key in now}
    if isinstance(then, list) and isinstance(now, list) and len(now) == len(then):
        return list(map(within, now, then))
    return now


def assert_whole(table, expected):
    shown = table.seen()
    assert [player["name"] for player in shown["players"]] == expected["names"]
    assert [rule["id"] for rule in shown["house_rules"]] == expected["house_rules"]
    assert (shown["outcome"] and shown["outcome"]["winners"]) == expected["winners"]
    history = [[entry["version"], entry["seat"], entry["undone"]] for entry in table.history()]
    assert history[: len(expected["history"])] == expected["history"]


@pytest.mark.parametrize("name", EXPECTED)
def test_a_backup_opens_with_its_ids_seats_chat_and_every_position(restored, name):
    table, expected = restored_table(restored, name), EXPECTED[name]
    assert_whole(table, expected)
    assert (table.seen(0)["chat"], table.seen("host")["host"]) == (expected["chat"], True)
    for then in expected["seen"]:
        assert within(table.seen(0, at=then["version"]), then) == then


def test_a_running_game_in_the_backup_goes_on(restored):
    table = restored_table(restored, "running")
    assert table.id in restored.http.get("/api/tables").text
    retried = table.post(0, "actions", key="first-move", action="e2-e3", version=3)
    assert retried.json()["offer"]["kind"] == "undo"
    assert table.do(1, "offer", accept=True)["clocks"] == [300, 300]
    assert table.play(0, "d2-d3")["to_act"] == [1]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_an_export_imports_as_the_same_game(restored, ruleset):
    table, expected = (
        restored.imported((STORED / f"{ruleset}.jsonl").read_bytes()),
        EXPECTED[ruleset],
    )
    assert_whole(table, expected)
    original, end = restored_table(restored, ruleset), expected["seen"][-1]
    assert any(undone for _, _, undone in expected["history"])
    assert table.seen()["clocks"] == end["clocks"]
    for at in range(end["version"] + 1):
        assert table.seen(at=at, reveal=1)["view"] == original.seen(at=at, reveal=1)["view"]
