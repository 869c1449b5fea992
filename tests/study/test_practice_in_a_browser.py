"""Lessons, the board editor and links to positions."""

import pytest
from playwright.sync_api import expect

from tests.servers import eventually
from tests.web.browser.people import UPRIGHT
from tests.web.browser.test_accessibility import audit

ARROW_POINTS_AT = """pick => {
    const arrow = document.querySelector("#arrows path").getBoundingClientRect();
    const square = document.querySelector(`#board [data-pick="${pick}"]`).getBoundingClientRect();
    return square.left < arrow.right && arrow.right < square.right
        && square.top < arrow.top && arrow.top < square.bottom;
}"""


def test_a_combination_is_missed_hinted_and_solved(ann):
    ann.page.goto("/games/focus-stacks/rules")
    ann.page.get_by_role("link", name="Learn by playing").click()
    ann.page.get_by_role("link", name="Grow as you go").click()
    ann.pick("c4")
    ann.sees("#verdict", "Not quite")
    ann.press("Try again")
    ann.press("Hint")
    expect(ann.page.locator("#board .hinted")).to_have_count(2)
    ann.page.set_viewport_size(UPRIGHT)
    eventually(lambda: ann.page.evaluate(ARROW_POINTS_AT, "d4"), "the arrow to follow the board")
    ann.pick("d4", "e4", "f5")
    ann.sees("#verdict", "That is a combination")
    ann.page.get_by_role("link", name="Next lesson").click()
    expect(ann.page.locator("#more .done")).to_have_text("Grow as you go")
    audit(ann)


def test_an_interrupt_is_played_after_a_dead_network(ann):
    ann.page.goto("/games/focus-icehouse/lessons/6")
    ann.sees("#verdict", "Lightning Bolt")
    ann.page.context.set_offline(True)
    ann.pick("card-37")
    ann.press("Confirm")
    ann.sees("#refusal", "Cannot reach the server")
    ann.page.context.set_offline(False)
    ann.pick("card-37")
    ann.press("Confirm")
    ann.sees("#verdict", "Solved")
    ann.excuse("ERR_INTERNET_DISCONNECTED")


@pytest.mark.parametrize("ruleset", ["focus-stacks", "focus-classic"])
def test_a_puzzle_is_made_shared_and_played(ann, bob, ruleset):
    ann.page.goto(f"/games/{ruleset}/new")
    ann.page.get_by_role("link", name="board editor").click()
    ann.press("Clear the board")
    ann.sees("#verdict", "Red is on top of no stack")
    ann.pick("c4", "c4", "c4")
    ann.press("Remove")
    ann.pick("c4")
    ann.press("Add Black")
    ann.pick("d4")
    ann.page.get_by_role("link", name="Play or share it").click()
    bob.page.goto(ann.field("Link to this position").input_value())
    bob.press("Play this position")
    bob.page.wait_for_url("**/tables/*")
    assert bob.table()["view"]["board"] == {"c4": [0, 0], "d4": [1]}
