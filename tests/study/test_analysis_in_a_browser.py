"""One person moves for every seat, and others read along."""

from playwright.sync_api import expect

from tests.web.browser.people import WIN_IN_ONE


def test_variations_and_comments_are_made_shared_and_copied(ann, bob):
    ann.page.goto("/games/focus-stacks/new")
    ann.press("Analyse")
    ann.pick("d2", "d3", "e7", "e6", "a2", "a3")
    expect(ann.moves).to_have_count(3)
    expect(ann.square("a8")).to_be_visible()
    assert ann.square("a8").bounding_box()["y"] < ann.square("a1").bounding_box()["y"]
    ann.moves.first.click()
    expect(ann.square("e6")).to_have_accessible_name("e6: empty")
    ann.pick("h7", "h6", "h2", "h3")
    expect(ann.moves).to_have_count(5)
    ann.field("Comment on this move").fill("<b>Bold</b>")
    ann.press("Save")
    ann.sees("#moves", "<b>Bold</b>")
    tree = ["1 d2–d3", "2 e7–e6", "> 2 h7–h6", "> 3 h2–h3 <b>Bold</b>", "3 a2–a3"]
    assert ann.rows() == tree

    ann.press("Share this analysis")
    bob.page.goto(ann.field("Link to this position").input_value())
    expect(bob.square("h3")).to_have_accessible_name("h3: Red")
    assert bob.rows() == tree
    expect(bob.pickable).to_have_count(0)
    bob.press("Make my own copy")
    bob.pick("a7", "a6")
    expect(bob.moves).to_have_count(6)
    expect(ann.moves).to_have_count(5)
    bob.page.goto("/")
    bob.page.locator(".list-analyses a").click()
    bob.confirm("Close the analysis")
    expect(bob.pickable).to_have_count(0)
    bob.page.goto("/lists/analyses")
    bob.sees("main", "You have no analysis.")


def test_a_game_opens_as_an_analysis_in_which_the_bot_gives_its_opinion(ann):
    ann.set_up("focus-stacks", {"Seat 2": "Strong bot", "Starting position": WIN_IN_ONE})
    ann.pick("e4")
    expect(ann.status).to_have_text("Strong bot wins")
    ann.press("Analyse")
    expect(ann.status).to_have_text("Black wins")
    ann.press("First position")
    ann.sees("#advice", "Best: d4 to e5")
    expect(ann.page.locator("#opinion b")).to_have_text(["100%", "0%"])
    ann.pick("e5")
    expect(ann.status).to_have_text("Red wins")
    ann.field("The bot’s opinion").uncheck()
    ann.press("Previous position")
    expect(ann.status).to_have_text("Red to play")
    expect(ann.page.locator("#advice")).to_be_empty()
