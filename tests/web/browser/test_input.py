"""What a player does is what happens, however quickly they do it."""

import pytest
from playwright.sync_api import expect

from tests.web.browser.people import FRIEND, UPRIGHT

COMBINATION = {**FRIEND, "Starting position": '{"board": {"a1": [0], "a4": [0], "h8": [1, 1, 1]}}'}


def watch_a_combination(ann, bob, fields=()):
    """Bob makes three steps. Ann's page has them all, and its time stands still at the first."""
    ann.page.clock.install()
    bob.join(ann.set_up("focus-stacks", COMBINATION | dict(fields)))
    ann.pick("a1", "a2")
    ann.sees("#moves", "a1 to a2")
    ann.stop_time()
    bob.play("h8-h7", "h7-h6", "h6-h5")
    bob.post("chat", text="Your go")
    ann.sees("#chat", "Your go")


def test_a_click_ends_the_animation_and_counts(ann, bob):
    watch_a_combination(ann, bob)
    expect(ann.square("h5")).to_have_accessible_name("h5: empty")
    ann.square("a4").click()
    expect(ann.moves).to_have_count(4)
    expect(ann.square("a4")).to_have_attribute("aria-pressed", "true")


def test_no_animation_runs_while_the_viewers_clock_does(ann, bob):
    watch_a_combination(ann, bob, {"Clock": "10+5"})
    expect(ann.moves).to_have_count(4)
    expect(ann.status).to_have_text("Your turn")


def test_undo_works_during_an_animation(ann, bob):
    watch_a_combination(ann, bob)
    ann.press("Undo")
    bob.sees("#offer", "of 2 turns")


def test_undo_works_though_the_bots_reply_has_not_reached_the_page(ann):
    ann.set_up("tic-tac-toe")
    ann.pick("b2")
    ann.sees("#moves", "O marks")
    ann.page.route("**/tables/*/stream*", lambda route: None)
    ann.page.reload()
    ann.play(ann.table()["legal"][0]["action"])
    with ann.page.expect_response(lambda answer: answer.url.endswith("/undo") and answer.ok):
        ann.press("Undo")
    ann.excuse("409")


@pytest.mark.parametrize(("button", "result"), [("Undo", "taken back"), ("Hint", "Hint:")])
def test_undo_and_hint_return_to_the_present(ann, button, result):
    ann.set_up("tic-tac-toe")
    ann.pick("b2")
    ann.sees("#moves", "O marks")
    ann.press("Previous position")
    expect(ann.page.locator("#resume")).to_be_visible()
    ann.press(button)
    ann.sees("#table", result)
    expect(ann.page.locator("#resume")).to_be_hidden()
    expect(ann.pickable.first).to_be_visible()


def test_a_refusal_outlasts_new_frames_and_the_next_command(ann, bob):
    bob.join(ann.set_up("tic-tac-toe", FRIEND))
    ann.page.route("**/draw", lambda route: route.fulfill(status=409, json={"detail": "Not so."}))
    ann.confirm("Draw")
    ann.sees("#refusal", "Not so.")
    ann.play("b2")
    bob.pick("a1")
    ann.sees("#moves", "O marks a1")
    expect(ann.page.locator("#refusal")).to_be_in_viewport()
    ann.press("Close this message")
    expect(ann.page.locator("#refusal")).to_have_count(0)
    ann.excuse("409")


def test_a_refusal_outlasts_the_form_that_it_answers(ann, bob):
    bob.page.goto(ann.set_up("tic-tac-toe", FRIEND))
    bob.page.route("**/sit*", lambda route: route.fulfill(status=409, json={"detail": "Taken."}))
    bob.press("Sit down as O")
    bob.sees("#refusal", "Taken.")
    ann.press("Seat the bot")
    expect(bob.page.locator("#sit")).to_be_hidden()
    expect(bob.page.locator("#refusal")).to_be_visible()
    bob.excuse("409")


@pytest.mark.parametrize("device", ["mouse", "finger"])
def test_the_second_tap_does_not_fall_on_what_the_first_uncovered(arrive, bob, device):
    ann = arrive(viewport={**UPRIGHT, "height": 560}, has_touch=device == "finger")
    # A busy machine must not make two taps out of a double one.
    ann.page.add_init_script("Object.defineProperty(Event.prototype, 'timeStamp', { value: 900 })")
    bob.join(ann.set_up("focus-stacks", FRIEND))
    bob.confirm("Draw")
    decline = ann.page.get_by_role("button", name="Decline")
    box, under = decline.bounding_box(), ann.square("g2").bounding_box()
    spot = under["x"] + 9, max(box["y"], under["y"]) + 3
    for count in (1, 2):
        if device == "finger":
            ann.page.touchscreen.tap(*spot)
        else:
            ann.page.mouse.move(*spot)
            ann.page.mouse.down(click_count=count)
            ann.page.mouse.up(click_count=count)
        expect(decline).to_have_count(0)
    assert ann.page.evaluate("s => document.elementFromPoint(...s).matches('.pickable')", spot)
    expect(ann.page.locator(".picked")).to_have_count(0)


def test_a_form_sent_twice_makes_one_table_and_a_form_come_back_to_makes_another(ann):
    ann.page.goto("/")
    button = ann.page.get_by_role("button", name="Play a friend").first
    button.evaluate("b => fetch(b.formAction, { method: 'POST', body: new FormData(b.form, b) })")
    button.click()
    ann.page.wait_for_url("**/tables/*")
    ann.page.go_back()
    button.click()
    ann.page.wait_for_url("**/tables/*")
    ann.page.goto("/lists/mine")
    expect(ann.page.locator(".tables li")).to_have_count(2)


def test_a_focus_waits_to_be_confirmed(ann, bob):
    ann.meet_over_cards(bob, "30 Forest\n30 Mountain")
    version = ann.table()["version"]
    ann.pickable.first.click()
    ann.sees("#confirming", "aside as a")
    ann.press("Cancel")
    expect(ann.page.locator(".picked")).to_have_count(0)
    assert ann.table()["version"] == version
    ann.choose_focus()
    ann.sees("#board", "Your Focus card")


def test_each_move_waits_to_be_confirmed_for_whoever_prefers_it(ann):
    ann.set_up("tic-tac-toe")
    ann.field("Confirm each move").check()
    ann.set_up("tic-tac-toe")
    ann.pick("b2")
    ann.square("a1").click()
    ann.sees("#confirming", "a1")
    ann.press("Cancel")
    ann.square("c3").press("Enter")
    expect(ann.page.get_by_role("button", name="Confirm")).to_be_focused()
    ann.page.keyboard.press("Enter")
    expect(ann.moves.first).to_contain_text("X marks c3")


def test_quick_chat_lines_all_arrive_in_order_and_the_draft_is_left_alone(ann, bob):
    bob.join(ann.set_up("tic-tac-toe", FRIEND))
    held = []
    ann.page.route("**/chat", lambda route: held.append(route), times=1)
    ann.field("Message").press_sequentially("a\na b\nc\na draft")
    expect(ann.page.locator("#unsent p")).to_have_text(["a", "a b", "c"])
    held[0].continue_()
    expect(bob.page.locator("#chat p > bdi")).to_have_text(["a", "a b", "c"])
    expect(ann.page.locator("#unsent p")).to_have_count(0)
    ann.page.reload()
    expect(ann.field("Message")).to_have_value("a draft")


def test_a_new_frame_leaves_the_focus_and_what_was_opened_or_chosen(ann, bob):
    link = ann.set_up("focus-icehouse", {**FRIEND, "Seat 3": "A friend"})
    ann.page.get_by_text("The cards in this deck").click()
    level = ann.field("Or let a bot play Stag")
    level.select_option("Easy bot")
    level.focus()
    bob.join(link, "Bob")
    ann.sees("#board", "Bob")
    expect(level).to_have_value("easy")
    expect(level).to_be_focused()
    expect(ann.page.get_by_text("Counterspell")).to_be_visible()
