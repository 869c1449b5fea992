"""A private club, as its people use it."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.hosting.helpers import tabletop
from tests.servers import Server, eventually
from tests.web.browser.people import UPRIGHT
from tests.web.browser.test_accessibility import audit

COUNT_SOUNDS = """window.sounds = 0;
    OscillatorNode.prototype.start = () => sounds++;
    OscillatorNode.prototype.stop = () => {};"""
NOTIFICATIONS = """async () => {
    const shown = await (await navigator.serviceWorker.ready).getNotifications();
    return shown.map((each) => [each.title, each.body]);
}"""


@pytest.fixture(scope="module")
def server(push, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("club"), "--private", "--push-service", push.url) as club:
        yield club


def come_in(person, link, name):
    person.page.on("dialog", lambda dialog: dialog.accept())
    person.page.goto(link)
    person.field("Your name").fill(name)
    person.press("Join")
    person.sees("h1", "Pull up a chair")
    return person


def follow(person, name):
    person.page.get_by_role("link", name=name).first.click()


@pytest.fixture
def permissions():
    return []


@pytest.fixture
def ann(arrive, server, permissions):
    link = tabletop("invite", "--admin", "--data-dir", server.data_dir).output.strip()
    return come_in(arrive(reduced_motion="reduce", permissions=permissions), link, "Ann")


@pytest.fixture
def bob(arrive, ann):
    follow(ann, "People")
    ann.press("Invite somebody")
    link = ann.field("Invitation").input_value()
    return come_in(arrive(reduced_motion="reduce", viewport=UPRIGHT), link, "Bob")


def challenge(person, other, title, *ticks):
    person.page.goto(f"/people/{other.page.request.get('/api/me').json()['id']}")
    follow(person, "Challenge at Checkerboard Focus")
    person.field("Title, if you want one").fill(title)
    for tick in ticks:
        person.page.get_by_label(tick).check()
    person.press("Start the game")
    person.sees("#status", "Waiting for Bob")


def test_challenges_an_inbox_that_leads_on_and_a_rating(ann, bob):
    ann.page.add_init_script(COUNT_SOUNDS)
    for title in ("First", "Second"):
        challenge(ann, bob, title, "Rated")
    expect(bob.page).to_have_title("(2) Tabletop")
    audit(bob)
    follow(bob, "First")
    bob.sees("#sit", "Rated · No clock · No takebacks")
    with bob.page.expect_navigation():
        bob.press("Accept, and play Black")
    follow(bob, "Ann challenges you")
    bob.sees("h1", "Second")
    bob.press("Accept, and play Black")
    ann.sees("#status", "Your turn")
    ann.pick("e2", "e3")
    ann.sees("#status", "Bob to play")
    ann.field("Sound when it is my turn").uncheck()
    sounds = ann.page.evaluate("sounds")
    bob.pick("e7", "e6")
    ann.sees("#status", "Your turn")
    assert (
        ann.page.evaluate("sounds"),
        "calling" in ann.page.get_attribute("[rel=icon]", "href"),
    ) == (sounds, True)
    ann.field("Sound when it is my turn").check()
    ann.play("d2-d3"), bob.play("d7-d6")
    ann.page.wait_for_function(f"() => sounds >= {sounds + 2}")
    ann.post("resign")
    for person in (ann, bob):
        expect(person.page.locator("#rating-change")).to_have_text(re.compile(r"Ann −\d+ · Bob \+"))
    follow(ann, "Next game: First")
    ann.sees("h1", "First")
    bob.page.goto(ann.page.url)
    for _ in range(2):
        mover = ann if ann.table()["legal"] else bob
        mover.play("a2-a3" if mover.table()["seat"] == 0 else "a7-a6")
    ann.post("resign")
    ratings = "/api/ratings/focus-stacks"
    eventually(
        lambda: any(row["games"] == 2 for row in bob.page.request.get(ratings).json()["ratings"])
    )
    bob.page.goto("/")
    follow(bob, "Ratings")
    audit(bob)
    bob.page.locator(".own a").click()
    bob.sees("main", "after 2 rated games")
    audit(bob)
    bob.page.goto("/lists/played")
    bob.field("Result").select_option("won")
    bob.press("Find")
    expect(bob.page.locator(".tables li")).to_have_count(2)


def test_a_second_device_and_its_removal(ann, arrive):
    phone = arrive(viewport=UPRIGHT)
    phone.page.goto("/")
    phone.sees("h1", "Members only")
    follow(ann, "Ann")
    ann.press("Add a device")
    audit(ann)
    phone.page.goto(ann.field("Link for another device").input_value())
    phone.sees("main", "This device will be Ann")
    phone.page.get_by_role("button", name="That is me").dblclick()
    phone.sees("nav", "Ann")
    ann.page.goto("/me")
    expect(ann.page.locator(".entries li")).to_have_count(2)
    ann.page.get_by_role("button", name="Remove").click()
    expect(ann.page.locator(".entries li")).to_have_count(1)
    phone.sees("h1", "Members only")
    phone.excuse("401")


def test_every_page_says_what_waits(ann, bob):
    challenge(ann, bob, "Tonight")
    table = ann.page.url
    for path in ("/me", "/people", "/games/focus-stacks/new", "/games/focus-stacks/rules", "/"):
        bob.page.goto(path)
        bob.sees("#next-game", "Ann challenges you")
        expect(bob.page).to_have_title(re.compile(r"^\(1\) "))
        assert "calling" in bob.page.get_attribute("[rel=icon]", "href")
        assert bob.page.evaluate("document.documentElement.scrollWidth") == UPRIGHT["width"]
    ann.page.goto("/me")
    bob.page.goto(table)
    bob.confirm("Decline")
    ann.sees("#next-game", "Your challenge was declined")
    ann.page.reload()
    follow(ann, "Your challenge was declined")
    ann.sees("#status", "The challenge was declined")
    ann.page.wait_for_function(
        "() => localStorage['tabletop-seen']?.includes(location.pathname.slice(8))"
    )
    challenge(ann, bob, "Tomorrow")
    expect(ann.page.locator("#next-game")).to_be_hidden()


def test_a_hidden_tab_counts_and_a_dead_line_is_shown(ann, bob):
    bob.page.goto("/lists/mine")
    bob.page.context.set_offline(True)
    bob.sees("#connection", "Connection lost")
    bob.page.context.set_offline(False)
    expect(bob.page.locator("#connection")).to_be_empty()
    bob.excuse("ERR_INTERNET_DISCONNECTED")
    bob.page.add_init_script("Object.defineProperty(document, 'hidden', {value: true})")
    bob.page.goto("/me")
    challenge(ann, bob, "Later")
    expect(bob.page).to_have_title(re.compile(r"^\(1\) "))


@pytest.mark.parametrize("permissions", [["notifications"]])
def test_a_notice_reaches_a_closed_page(ann, bob, push, server):
    device = push.device()
    ann.page.goto("/me")
    ann.subscribe(device)
    ann_id = ann.page.request.get("/api/me").json()["id"]
    asked = {"ruleset": "focus-stacks", "seats": ["human", f"person:{ann_id}"], "title": "Tonight"}
    bob.page.request.post("/api/tables", data=asked)
    (message,) = eventually(lambda: device.messages)
    tools, registered = ann.page.context.new_cdp_session(ann.page), []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda x: registered.extend(x["registrations"])
    )
    tools.send("ServiceWorker.enable")
    eventually(lambda: ann.page.wait_for_timeout(20) or registered)
    pushed = {"origin": server.url, "registrationId": registered[0]["registrationId"]}

    def shown():
        # Now and then Chromium lists nothing for a delivery. A repeat takes the first one's place.
        tools.send("ServiceWorker.deliverPushMessage", pushed | {"data": json.dumps(message)})
        ann.page.wait_for_timeout(100)
        return ann.page.evaluate(NOTIFICATIONS)

    assert eventually(shown, "the notification") == [["You are challenged", "Tonight"]]
    assert tools.send("Page.getAppManifest")["errors"] == []


def test_a_tournament_and_a_removal(ann, bob):
    ann.page.goto("/games/focus-stacks/new")
    ann.press("Run a tournament instead")
    ann.field("Name of the tournament").fill("Winter Cup")
    ann.press("Make the tournament")
    ann.press("Join")
    ann.press("Enter the bot")
    bob.page.goto("/")
    follow(bob, "Winter Cup")
    bob.press("Join")
    ann.sees("#standings", "Bob")
    audit(ann)
    ann.press("Start the tournament")
    follow(bob, "Play Ann")
    bob.post("chat", text="Something rude")
    follow(ann, "Play Bob")
    follow(ann, "Moderate this table")
    ann.press("Hide")
    bob.sees("#chat", "Hidden by an admin")
    ann.page.goto(f"/people/{bob.page.request.get('/api/me').json()['id']}")
    ann.press("Remove")
    bob.sees("h1", "Members only")
    bob.excuse("401")
    ann.page.goto("/")
    follow(ann, "Winter Cup Checkerboard")
    ann.sees("#standings", "withdrew")
    ann.sees("#standings .own .points", "1")
    ann.sees("#standings .own .place", "1")
    ann.sees("main", "Forfeit")
