"""Seats, offers and answers can be given up, and the page says what became of them."""

import re

from playwright.sync_api import expect

from tests.servers import eventually
from tests.web.browser.people import FRIEND

THREE = {**FRIEND, "Seat 3": "A friend"}
SPELLS = "20 Forest\n20 Giant Growth\n20 Veto {green interrupt}"


def test_a_guest_leaves_and_the_host_frees_a_seat_and_cancels_from_another_device(ann, bob, arrive):
    link = ann.set_up("focus-classic", THREE)
    bob.join(link, "Bob")
    bob.press("Leave the table")
    expect(ann.status).to_have_text("Waiting for 2 players")
    bob.join(link, "Bob")
    ann.confirm("Free Black’s seat")
    bob.sees("#status", "Take a seat")

    ann.press("Play on another device")
    phone = arrive()
    phone.page.goto(ann.field("Private link").input_value())
    phone.confirm("Cancel the table")
    bob.sees("#status", "The host cancelled")


def test_an_offer_is_withdrawn_or_says_that_it_lapsed(ann, bob):
    bob.join(ann.set_up("tic-tac-toe", FRIEND))
    bob.confirm("Draw")
    ann.sees("#offer", "proposes a draw")
    bob.press("Withdraw")
    expect(ann.page.locator("#offer")).to_be_empty()
    bob.confirm("Draw")
    ann.sees("#offer", "proposes a draw")
    ann.pick("b2")
    bob.sees("#offer", "The offer of a draw lapsed")


def test_no_clock_runs_before_a_first_move_and_the_game_can_be_called_off(ann, bob):
    bob.join(ann.set_up("tic-tac-toe", {**FRIEND, "Clock": "3+2"}))
    ann.pick("b2")
    expect(bob.status).to_have_text("Your turn")
    expect(bob.page.locator(".clock.running")).to_have_count(0)
    expect(bob.page.locator(".clock").last).to_have_text("3:00")
    ann.confirm("Call off")
    bob.sees("#status", "there is no result")


def play_until(people, is_reached):
    """Spells if possible, and otherwise anything, behind the pages' backs."""

    def step():
        tables = [person.table() for person in people]
        if found := is_reached(tables):
            return found
        for person, table in zip(people, tables, strict=True):
            if table["legal"] and not (table["auto"] and table["view"]["spell"]):
                best = max(
                    table["legal"], key=lambda x: ("Growth" in x["label"], "pass" in x["picks"])
                )
                person.play(best["action"])
                break
        return None

    return eventually(step)


def test_the_server_passes_for_a_player_whose_page_is_closed(ann, bob):
    ann.meet_over_cards(bob, "30 Forest\n30 Giant Growth")
    ann.page.locator("[data-auto]").check()
    assert eventually(lambda: ann.table()["auto"]) == "pass"
    ann.page.reload()
    expect(ann.page.locator("[data-auto]")).to_be_checked()
    ann.page.route("**/main.js", lambda route: route.fulfill(content_type="text/javascript"))
    ann.page.reload()
    play_until((ann, bob), lambda tables: tables[0]["view"]["spell"] and tables[0]["legal"])
    assert eventually(lambda: not ann.table()["view"]["spell"])


def test_a_secret_interrupt_is_marked_for_its_owner_who_can_take_it_back(ann, bob, arrive):
    people = ann, bob, arrive()
    ann.meet_over_cards(bob, SPELLS, THREE)
    people[2].join(ann.page.url)

    def holder(tables):
        actions = (" ".join(x["action"] for x in table["legal"]) for table in tables)
        able = [
            person for person, legal in zip(people, actions, strict=True) if "interrupt" in legal
        ]
        return len(tables[0]["to_act"]) == 2 and able

    owner = play_until(people, holder)[0]
    owner.sees(".prompt", "Pick a raised card")
    veto = owner.page.locator(".playing-card", has_text="Veto")
    veto.click()
    owner.press("Confirm")
    owner.sees("#answer", "Veto")
    expect(veto).to_have_class(re.compile("picked"))
    for other in set(people) - {owner}:
        expect(other.page.locator("#answer")).to_be_empty()
    owner.press("Take it back")
    expect(veto).to_have_class(re.compile("pickable"))
    expect(owner.page.locator("#answer")).to_be_empty()
