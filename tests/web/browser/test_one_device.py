"""People who share a phone."""

from playwright.sync_api import expect

from tests.web.browser.people import UPRIGHT

TOGETHER = {"Your name": "Ann", "Seat 2": "Also on this device"}


def test_both_sides_are_played_on_a_board_that_does_not_turn(ann):
    ann.set_up("focus-stacks", TOGETHER)
    corner = ann.square("a1").bounding_box()
    ann.pick("d2", "d3")
    expect(ann.status).to_have_text("Guest 2 to play")
    assert ann.square("a1").bounding_box() == corner
    ann.pick("e7", "e6")
    expect(ann.status).to_have_text("Ann to play")
    ann.press("Undo")
    expect(ann.status).to_have_text("Guest 2 to play")


def test_a_cover_hides_each_hand_while_the_phone_is_passed_on(arrive):
    phone = arrive(viewport=UPRIGHT)
    phone.set_up("focus-icehouse", TOGETHER)
    for name, wizard in (("Ann", "Owl"), ("Guest 2", "Fox")):
        phone.sees("#cover", f"Pass the device to {name}")
        hand = [card["name"] for card in phone.table()["view"]["hand"]]
        expect(phone.page.locator("#uncover")).to_be_in_viewport()
        expect(phone.page.locator(".playing-card")).to_have_count(0)
        expect(phone.page.locator("#table")).not_to_contain_text("aside as a")
        phone.sees("#moves", "Owl is dealt 8 cards. Fox is dealt 8 cards.")
        phone.press("Show my hand")
        phone.sees(".hand", hand[0])
        phone.sees("#moves", f"{wizard} is dealt {hand[0]}")
        phone.choose_focus()
    phone.sees("#board", "Round 1")
    phone.page.reload()
    phone.sees("#cover", "Pass the device")
    expect(phone.page.locator(".playing-card")).to_have_count(0)


def test_a_cover_that_has_moved_on_by_itself_asks_who_is_holding_it(arrive):
    phone = arrive(viewport=UPRIGHT)
    phone.set_up("focus-icehouse", {**TOGETHER, "Seat 3": "Also on this device"})
    phone.sees("#cover", "Pass the device to Ann")
    # As when a clock runs out.
    phone.page.request.post(phone.page.url.replace("/tables/", "/api/tables/") + "/resign")
    phone.sees("#cover", "Pass the device to Guest 2")
    phone.press("Show my hand")
    phone.sees("#confirm", "Are you Guest 2?")
    expect(phone.page.locator(".playing-card")).to_have_count(0)
    phone.press("Yes")
    expect(phone.page.locator(".hand")).to_be_visible()
