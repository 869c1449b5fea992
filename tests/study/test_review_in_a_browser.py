"""A review that teaches."""

from playwright.sync_api import expect

from tests.web.browser.people import FRIEND, WIN_IN_ONE


def test_a_missed_win_is_marked_shown_looked_for_and_played_on_from(ann, bob):
    bob.join(ann.set_up("focus-stacks", {**FRIEND, "Starting position": WIN_IN_ONE}))
    ann.pick("e4")
    bob.pick("e4")
    ann.page.set_viewport_size({"width": 390, "height": 600})
    ann.press("Review")
    played = ann.page.locator(".mistakes a span:last-child")
    played.evaluate("words => words.append(' and on'.repeat(30))")
    assert played.evaluate("words => words.scrollHeight <= words.clientHeight + 1")
    ann.page.locator(".mistakes a").click()
    ann.sees("#advice", "Better: d4 to e5")
    expect(ann.square("a8")).to_be_in_viewport()
    expect(ann.page.locator("#board .hinted")).to_have_count(2)

    ann.page.goto(ann.page.url.partition("?")[0])
    expect(ann.page.locator("#review .chances")).to_have_count(2)
    ann.press("Find the better move")
    ann.sees("#advice", "Find a better move")
    expect(ann.page.locator("#board .hinted")).to_have_count(0)
    for square, verdict in (("e4", "that was played"), ("d5", "Not that"), ("e5", "You found it")):
        ann.pick(square)
        ann.sees("#advice", verdict)
        ann.press("Try again")
    ann.press("Latest position")
    expect(ann.page.locator("#practising")).to_be_hidden()

    marked = ann.page.locator("#moves .mistake")
    expect(marked).to_contain_text("Red moves d4 to e4")
    marked.click()
    expect(ann.page.locator("#arrows path")).to_have_count(1)
    ann.press("Play on from here")
    ann.press("Start the game")
    ann.sees("#advice", "Hint: d4 to e5")


def test_playing_on_after_a_loss_starts_at_ones_last_turn_against_the_same_bot(ann):
    position = '{"board": {"d4": [0], "d7": [1, 1, 1]}}'
    ann.set_up("focus-stacks", {"Seat 2": "Strong bot", "Starting position": position})
    ann.pick("d5")
    expect(ann.status).to_have_text("Strong bot wins")
    ann.press("Play on from here")
    expect(ann.square("d4")).to_have_accessible_name("d4: Red")
    expect(ann.field("Black")).to_have_value("bot:strong")
    ann.press("Start the game")
    expect(ann.status).to_have_text("Your turn")
    expect(ann.moves).to_have_count(0)
