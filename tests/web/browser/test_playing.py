import re

import pytest
from playwright.sync_api import expect

from tests.web.browser.people import FRIEND, lies_on


def test_a_whole_game_against_a_bot_by_clicking(ann):
    ann.set_up("focus-stacks", {"Seat 2": "Easy bot", "Turns to stalemate": "4"})
    over = ann.page.get_by_role("button", name="Rematch")
    while True:
        ann.pickable.or_(over).first.wait_for()
        if over.count():
            break
        ann.pickable.last.click()
    expect(ann.status).to_have_text(re.compile("wins|drawn"))
    ann.sees("#moves", "Black moves")
    ann.sees("#spoken", ann.status.inner_text())

    ann.press("Rematch")
    ann.sees("#status", "You play Black")


def test_one_click_starts_a_game_with_hints_and_undo(ann):
    ann.page.goto("/")
    game = ann.page.get_by_role("region", name="Checkerboard Focus")
    game.get_by_role("button", name="Easy bot").click()
    expect(ann.page).to_have_title("Your turn · Checkerboard Focus")
    ann.pickable.first.wait_for()
    ann.press("Hint")
    ann.sees("#advice", "Hint:")
    expect(ann.page.locator("#board .hinted").first).to_be_visible()

    ann.square("a2").drag_to(ann.square("a3"))
    ann.sees("#moves", "Black moves")
    expect(ann.page.locator("#board .hinted")).to_have_count(0)
    expect(ann.status).to_have_text("Your turn")
    ann.press("Undo")
    expect(ann.square("a3")).to_have_accessible_name("a3: empty")
    expect(ann.moves.first).to_have_class("undone")

    ann.page.goto("/")
    ann.sees(".list-mine", "Your turn")


def test_a_house_rule_holds_at_its_own_table_only(ann):
    def targets():
        ann.pick("d2")
        return {each.get_attribute("data-pick") for each in ann.page.locator(".target").all()}

    ann.set_up("focus-stacks", ticks=["No diagonals"])
    ann.sees("#house-rules", "No diagonals")
    assert targets() == {"c2", "e2", "d1", "d3"}
    ann.set_up("focus-stacks")
    assert targets() == {"c1", "c2", "c3", "d1", "d3", "e1", "e2", "e3"}


def test_house_rules_can_be_ordered_and_given_options(ann):
    ann.page.goto("/games/focus-stacks/new")
    ann.field("No diagonals").check()
    ann.field("Reserves").check()
    ann.field("Reserves at the start").fill("2")
    ann.press("Apply Reserves earlier")
    ann.press("Long")
    ann.press("Start the game")
    expect(ann.page.locator("#house-rules b")).to_have_text(["Reserves", "No diagonals"])
    ann.sees("#about", "Reserves at the start: 2")
    ann.sees("#about", "Turns to stalemate: 40")


def test_the_keyboard_alone_plays_and_replays(ann):
    def tab_to(target):
        for _ in range(40):
            if target.evaluate("element => element === document.activeElement"):
                return
            ann.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reached {target}")

    def keys(*names):
        for name in names:
            ann.page.keyboard.press(name)

    ann.page.goto("/")
    tab_to(ann.page.get_by_role("button", name="Easy bot").first)
    keys("Enter")
    ann.pickable.first.wait_for()
    tab_to(ann.square("a2"))
    keys("ArrowRight", "Enter")
    expect(ann.square("b2")).to_have_attribute("aria-pressed", "true")
    keys("Escape")
    expect(ann.page.locator(".picked")).to_have_count(0)
    expect(ann.square("b2")).to_be_focused()
    keys("Enter", "ArrowUp", "ArrowUp")
    target = ann.page.locator(".target:focus").get_attribute("data-pick")
    assert target in ("a3", "b3", "c3")
    keys("Enter")
    ann.sees("#spoken", f"Red moves b2 to {target}")
    # The focus waits out the bot's turn, and comes back to the stack that was moved.
    ann.sees("#spoken", "Black moves")
    expect(ann.page.locator("#board .pickable:focus")).to_have_count(1)
    keys("Home")
    expect(ann.square(target)).to_have_accessible_name(f"{target}: empty")


def test_picks_and_a_draft_outlast_a_message_and_markup_stays_text(ann, bob):
    markup = "<img src=x onerror=alert(1)>"
    bob.join(ann.set_up("focus-stacks", FRIEND), markup)
    ann.field("Message").fill("half a thou")
    ann.pick("d2")
    bob.field("Message").fill("</script><b>hi</b>")
    bob.press("Send")
    ann.sees("#chat", f"{markup} </script><b>hi</b>")
    expect(bob.field("Message")).to_have_value("")
    expect(ann.field("Message")).to_have_value("half a thou")
    ann.pick("d3")
    expect(ann.status).to_have_text(f"{markup} to play")
    ann.page.reload()
    ann.sees("#moves", f"{markup} sat down")
    expect(ann.page.locator("main img")).to_have_count(0)


def test_a_private_link_carries_the_seat_and_no_address_holds_its_token(ann, bob):
    table = ann.set_up("tic-tac-toe")
    ann.press("Play on another device")
    expect(ann.field("Private link")).to_have_value(re.compile("#seat=."))
    link, requested = ann.field("Private link").input_value(), []
    bob.page.on("request", lambda request: requested.append(request.url))
    bob.page.goto(link)
    bob.pick("b2")
    ann.sees("#moves", "X marks b2")
    assert bob.page.url == table
    assert not any(link.partition("=")[2] in url for url in requested)


def test_a_hidden_tab_keeps_its_title_without_a_stream(ann, bob):
    bob.join(ann.set_up("tic-tac-toe", FRIEND))
    expect(bob.page).to_have_title("Guest 1 to play · Tic-tac-toe")
    with bob.page.expect_request("**/frame?after=*"):
        bob.page.evaluate("""() => {
            Object.defineProperty(document, "hidden", { value: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""")
    ann.pick("b2")
    expect(bob.page).to_have_title("Your turn · Tic-tac-toe")


def test_a_move_whose_answer_is_lost_is_sent_again_and_lands_once(ann):
    keys = []

    def lose_the_first_answer(route):
        keys.append(route.request.headers["idempotency-key"])
        answer = route.fetch()
        route.fulfill(response=answer) if len(keys) > 1 else route.abort()

    ann.set_up("tic-tac-toe")
    ann.page.route("**/actions", lose_the_first_answer)
    with ann.page.expect_response("**/actions") as second:
        ann.pick("b2")
    assert second.value.ok
    assert keys == [keys[0]] * 2
    expect(ann.moves.filter(has_text="X marks")).to_have_count(1)
    ann.excuse("ERR_FAILED")


@pytest.mark.parametrize(("motion", "slides"), [("no-preference", 1), ("reduce", 0)])
def test_a_step_slides_once_unless_motion_is_reduced(ann, motion, slides):
    ann.page.emulate_media(reduced_motion=motion)
    ann.page.add_init_script("window.slides = 0; Element.prototype.animate = () => [slides++]")
    position = '{"board": {"a1": [0, 0], "h8": [1]}}'
    ann.set_up("focus-stacks", {"Starting position": position})
    ann.pick("a2")
    ann.page.get_by_role("button", name="End turn").wait_for()
    ann.press("Undo")
    ann.sees("#moves", "taken back")
    assert ann.page.evaluate("slides") == slides


def test_the_host_seats_a_bot_or_cancels(ann):
    ann.set_up("tic-tac-toe", FRIEND)
    ann.press("Seat the bot")
    expect(ann.status).to_have_text("Your turn")
    ann.set_up("tic-tac-toe", FRIEND)
    ann.confirm("Cancel the table")
    ann.sees("#status", "The host cancelled the table.")
    expect(ann.page.locator("#record")).to_be_hidden()


def test_house_rules_mark_the_board_and_add_panels_with_their_own_styles(ann):
    ann.page.goto("/games/focus-stacks/new")
    for rule in ("King of the hill", "Reserves"):
        ann.field(rule).check()
    ann.field("Reserves at the start").fill("2")
    ann.press("Start the game")
    expect(ann.square("d4")).to_have_accessible_description("The hill")
    expect(ann.page.locator(".reserves-panel")).to_have_css("display", "flex")
    ann.pick("reserve", "d4")
    ann.sees(".reserves-panel", "Red 1")
    assert lies_on(ann.signs("d4"), ann.square("d4"))


def test_a_page_reloads_when_its_table_has_other_rules(ann):
    def under_older_rules(route):
        answer = route.fetch()
        route.fulfill(response=answer, body=re.sub(r'"setup":"\w+"', '"setup":""', answer.text()))

    link = ann.set_up("tic-tac-toe")
    ann.page.route(link, under_older_rules, times=1)
    ann.page.goto(link)
    ann.page.wait_for_function(
        "() => !document.querySelector('#frames').text.includes('\"setup\":\"\"')"
    )
    ann.pick("b2")
    ann.sees("#moves", "X marks b2")


def test_a_pasted_deck_is_previewed_and_secrets_are_revealed_only_at_the_end(ann, bob):
    ann.meet_over_cards(bob, "30 Forest\n30 <u>Imp</u> {red summon}")
    expect(ann.field("Reveal everything")).to_be_hidden()
    ann.choose_focus()
    bob.choose_focus()
    ann.sees("#board", "Secret Focus")
    expect(ann.page.locator("#board u")).to_have_count(0)

    bob.confirm("Resign")
    expect(ann.status).to_have_text("Guest 1 wins")
    ann.press("First position")
    expect(ann.page).to_have_url(re.compile("at="))
    seen = ann.page.locator("#board").inner_text()
    ann.field("Reveal everything").check()
    expect(ann.page.locator("#board")).not_to_have_text(seen, use_inner_text=True)
    ann.field("Reveal everything").uncheck()
    expect(ann.page.locator("#board")).to_have_text(seen, use_inner_text=True)
