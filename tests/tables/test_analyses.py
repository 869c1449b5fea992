"""An analysis: a tree of moves in one log."""

from random import Random

import pytest

from tabletop.service.upkeep.pruning import prune
from tests.servers import Table
from tests.site import refusal

WIN_IN_ONE = {"position": {"board": {"d4": [0], "e5": [1]}}}


def analysis(site, ruleset="focus-stacks", **settings):
    made = site.http.post("/api/analyses", json={"ruleset": ruleset, "seats": 2, **settings})
    return Table.of(site.http, made, sit=False)


def copy(table, at):
    return Table.of(table.http, table.post(None, "analysis", at=at), sit=False)


def vary(table, at, *actions):
    for action in actions:
        at = (
            table.post("host", "variations", at=at, action=action)
            .raise_for_status()
            .json()["version"]
        )
    return at


def tree(table):
    """Each move's comment, under the words of the line that leads to it."""
    lines, found = {}, {}
    for entry in table.history():
        if entry["previous"]:
            lines[entry["version"]] = line = (*lines.get(entry["previous"], ()), entry["text"])
            assert line not in found
            found[line] = entry["comment"]
    return found


def test_a_line_that_ends_the_game_does_not_end_the_analysis_and_no_move_is_stored_twice(site):
    table = analysis(site, options=WIN_IN_ONE)
    start = table.seen()["version"]
    won = vary(table, start, "d4-e5")
    assert table.seen(at=won)["outcome"]["text"] == "Red wins."
    assert refusal(table.post("host", "variations", at=won, action="e5-e6")) == (409, "not-now")
    lost = vary(table, start, "d4-e4", "e5-e4")
    assert table.seen()["outcome"]["winners"] == [1]
    stored = site.stored(table)
    assert (vary(table, start, "d4-e5"), vary(table, start, "d4-e4", "e5-e4")) == (won, lost)
    assert site.stored(table) == stored
    assert table.post(None, "estimate", at=won).json()["chances"] == [1, 0]


def test_others_read_and_copy_it_and_only_its_host_changes_it(site):
    table = analysis(site)
    start = table.seen()["version"]
    move = vary(table, start, "d2-d3")
    table.post("host", "comments", at=move, text="Solid.").raise_for_status()
    assert (table.seen(at=start)["legal"], bool(table.seen("host", at=start)["legal"])) == (
        [],
        True,
    )
    stored = site.stored(table)
    for answer, expected in [
        (table.post(None, "variations", at=start, action="a2-a3"), (403, "not-yours")),
        (table.post(None, "comments", at=move, text="No."), (403, "not-yours")),
        (table.post(None, "seats/0", name="Ann"), (409, "not-now")),
        (table.post("host", "seats/0/bot"), (409, "not-now")),
        (table.post("host", "variations", at=start, action="d7-d6"), (422, "illegal-action")),
        (table.post("host", "variations", at=1, action="d2-d3"), (422, "bad-field")),
        (table.post("host", "variations", at=99, action="d2-d3"), (422, "bad-field")),
        (table.post("host", "comments", at=start, text="No move."), (422, "bad-field")),
        (table.post("host", "comments", at=move, text="x" * 501), (422, "bad-field")),
    ]:
        assert refusal(answer) == expected
    assert site.stored(table) == stored
    assert tree(copy(table, move)) == {("Red moves d2 to d3.",): "Solid."}

    table.post("host", "comments", at=move, text=" ").raise_for_status()
    table.post("host", "cancel").raise_for_status()
    assert refusal(table.post("host", "variations", at=start, action="a2-a3")) == (409, "not-now")
    assert tree(table) == {("Red moves d2 to d3.",): None}


def test_a_game_is_no_analysis_and_one_with_secrets_gives_none_until_it_is_over(site):
    game = site.table(ruleset="focus-icehouse")
    at = game.seen()["version"]
    action = game.seen(0)["legal"][0]["action"]
    assert refusal(game.post(0, "analysis", at=at)) == (403, "secret")
    assert refusal(game.post(0, "estimate", at=at)) == (409, "not-now")
    assert refusal(game.post("host", "variations", at=at, action=action)) == (409, "not-now")
    game.do(0, "resign")
    assert all(player["hand"] for player in copy(game, at).seen()["view"]["players"])


def test_a_rated_game_gives_no_analysis_until_it_is_over(site):
    game = site.table(rated=True, sit=False)
    for seat in (0, 1):
        game.tokens[seat] = site.http.post("/api/people", json={"name": "Ann"}).json()["token"]
        game.post(seat, f"seats/{seat}").raise_for_status()
    at = game.play(0, "d2-d3")["version"]
    for seat in (0, None):
        assert refusal(game.post(seat, "analysis", at=at)) == (403, "fair-play")
    game.do(0, "resign")
    assert not copy(game, at).seen()["rated"]


def test_an_analysis_of_a_game_has_the_lines_that_were_taken_back_each_once(site):
    game = site.table(["human", "bot:easy"])
    for action in ("a2-a3", "d2-d3", "a2-a3"):
        at = game.play(0, action)["version"]
        game.do(0, "undo")
    made = copy(game, at)
    assert list(tree(made)) == [("Red moves a2 to a3.",), ("Red moves d2 to d3.",)]
    assert made.seen()["view"] == game.seen(at=at)["view"]


@pytest.mark.parametrize("ruleset", ["tic-tac-toe", "focus-icehouse"])
@pytest.mark.parametrize("seed", range(3))
def test_any_tree_is_copied_exported_and_imported_whole(site, ruleset, seed):
    table, random = analysis(site, ruleset), Random(seed)
    positions = [table.seen()["version"]]
    for _ in range(14):
        at = random.choice(positions[-3:] + positions[:2])
        if legal := table.seen("host", at=at)["legal"]:
            positions.append(vary(table, at, random.choice(legal)["action"]))
            table.post("host", "comments", at=positions[-1], text=random.choice(["", "Hm", "Ha"]))
    imported = site.imported(table.get(None, "export").content, sit=False)
    copied = copy(imported, positions[-1])
    assert tree(table) == tree(imported) == tree(copied)
    assert copied.seen()["view"] == table.seen(at=positions[-1])["view"]
    assert tree(site.imported(copied.get(None, "export").content, sit=False)) == tree(table)
    for each in (table, imported, copied):
        records, kind = [entry.record for entry in site.stored(each)], site.service.table_kind
        assert list(kind.faults(kind.fold(each.id, None, records), records)) == []
    assert imported.seen("host", at=positions[0])["legal"]


def test_prune_keeps_an_analysis_until_it_is_closed(site, tmp_path):
    kept, closed = analysis(site), analysis(site)
    closed.post("host", "cancel").raise_for_status()
    found = prune(
        site.service, tmp_path, site.now + 1, True, lambda tables, _: [kept.id, closed.id]
    )
    assert [(each.table, each.fate) for each in found] == [(closed.id, "moved")]
