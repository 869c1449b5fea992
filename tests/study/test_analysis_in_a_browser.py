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
    ann.page.keyboard.press("Enter")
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


def test_on_a_phone_the_steps_are_in_sight_and_a_comment_is_saved_by_stepping_on(arrive):
    ann = arrive(viewport={"width": 390, "height": 660})
    ann.page.goto("/games/focus-stacks/new")
    ann.press("Analyse")
    ann.pick("d2", "d3", "e7", "e6")
    expect(ann.moves).to_have_count(2)
    comment = ann.field("Comment on this move")
    for each in (ann.square("a8"), ann.square("a1"), ann.field("Previous position"), comment):
        expect(each).to_be_in_viewport(ratio=1)
    comment.fill("Too slow")
    ann.press("Previous position")
    expect(comment).to_be_empty()
    ann.sees("#moves .comment", "Too slow")
    assert ann.rows() == ["1 d2–d3", "2 e7–e6 Too slow"]
    assert ann.page.request.get("/api/me/tables").json()["tables"] == []
