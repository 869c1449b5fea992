"""A long game's page opens with its last moves, and fetches the rest when they are wanted."""

import pytest
from playwright.sync_api import expect

from tabletop.web.pages.frames import LISTED_VERSIONS
from tests.servers import Table

TURNS = 216
"""Of two steps each."""
BOARD = {"d3": [0, 0], "d6": [1, 1], "a1": [0], "b1": [1] * 8, "c1": [0] * 8}


@pytest.fixture(scope="module")
def export(server):
    options = {"quiet_turns": 200, "max_height": 8, "position": {"board": BOARD}}
    table = server.table(options=options)
    for turn in range(TURNS):
        seat, rank = turn % 2, (3, 6)[turn % 2]
        # A capture starts the count of quiet turns again.
        steps = ("a1-b1", "end") if turn == 100 else (f"d{rank}-e{rank}", f"e{rank}-d{rank}")
        for step in steps:
            table.play(seat, step)
    return table.get(None, "export").content


@pytest.fixture
def table(server, export):
    return Table.of(server.http, server.http.post("/api/tables/import", content=export))


def test_the_last_rows_are_those_of_the_whole_list(ann, table):
    ann.page.goto(f"/tables/{table.id}")
    table.play(0, "d3-e3")
    expect(ann.square("e3")).to_have_accessible_name("e3: Red on Red, 2 high")
    expect(ann.field("Position")).to_have_value(str(2 * TURNS + 1))
    last = ann.rows()
    assert len(last) <= LISTED_VERSIONS / 2 + 2
    assert last[-1] == f"{TURNS + 1} d3–e3(2)"

    ann.press("Show earlier moves")
    expect(ann.moves).to_have_count(2 * TURNS + 1)
    assert ann.rows()[0] == "1 d3–e3(2) e3–d3(2)"
    assert ann.rows()[-len(last) :] == last
    expect(ann.field("Position")).to_have_value(str(2 * TURNS + 1))
    expect(ann.page.get_by_text("Show earlier moves")).to_have_count(0)


@pytest.mark.parametrize(
    ("go", "position"),
    [
        (lambda ann: ann.press("First position"), 0),
        (lambda ann: ann.field("Position").fill("7"), 7),
        (lambda ann: ann.field("Position").fill("401"), 401),
    ],
)
def test_the_replay_reaches_every_position(ann, table, go, position):
    ann.page.goto(f"/tables/{table.id}")
    go(ann)
    expect(ann.page.locator("#resume")).to_be_visible()
    expect(ann.field("Position")).to_have_value(str(position))
    moved = {0: "d3: Red on Red", 7: "e6: Black on Black", 401: "e3: Red on Red"}[position]
    expect(ann.square(moved[:2])).to_have_accessible_name(f"{moved}, 2 high")


def test_a_link_to_an_early_position_opens_with_its_line(ann, table):
    version = [line for line in table.history() if line["turn"]][20]["version"]
    ann.page.goto(f"/tables/{table.id}?at={version}")
    expect(ann.page.locator(f'#moves [data-at="{version}"]')).to_have_attribute(
        "aria-current", "step"
    )
