"""A row for each turn, and a side line for whatever was taken back."""

from playwright.sync_api import expect

from tests.web.browser.people import FRIEND

TALL = '{"board": {"a1": [0, 0, 0], "a3": [1, 1, 1], "h8": [1], "h1": [0]}}'


def test_a_turn_is_one_row_in_short_and_a_line_taken_back_can_be_stepped_along(ann, bob):
    bob.join(ann.set_up("focus-stacks", {**FRIEND, "Starting position": TALL}))
    ann.play("h1-h2")
    bob.play("h8-h7")
    ann.post("undo", version=ann.table()["version"])
    bob.press("Accept")
    ann.sees("#moves", "taken back")
    ann.play("a1-a2", "a2-a3")
    ann.sees("#moves", "captured")
    expect(ann.field("Position")).to_have_value("2")
    bob.confirm("Resign")
    ann.sees("#status", "wins")
    assert ann.rows() == ["> 1 h1–h2", "> 2 h8–h7", "1 a1–a2(3) a2–a3(3) ×1"]
    capture = ann.page.locator("#moves .capture")
    expect(capture).to_have_accessible_name("Red moves 3 from a2 to a3. 1 black captured.")

    ann.moves.first.click()
    expect(ann.square("h2")).to_have_accessible_name("h2: Red")
    ann.press("Next position")
    expect(ann.square("h7")).to_have_accessible_name("h7: Black")
    ann.press("Latest position")
    expect(capture).to_have_attribute("aria-current", "step")
