"""One person on many devices, their name, and their going."""

import re

import pytest

from tests.club.members import Member, cookie_of, game, new_browser, value_of
from tests.hosting.helpers import tabletop
from tests.servers import Table
from tests.site import Site, refusal

KEY = "5f0c9a7e-31d4-4b68"


def start(browser, name, opponent="human"):
    page = browser.post("/games/focus-stacks/start", data={"name": name, "opponent": opponent})
    return page.url.path


def seat_at(browser, path):
    return browser.get(f"/api{path}").json()["seat"]


def link(browser, kind):
    return value_of(browser.post("/me", data={"do": kind}), "(?:device|recovery)-link")


def follow(browser, link):
    return browser.post("/welcome", data={"code": link, "confirmed": ""})


def test_a_newcomer_sees_nothing_of_people_and_stores_nothing(site):
    browser, before = new_browser(site), site.service.store.names()
    assert 'href="/me"' not in browser.get("/").text
    assert "Rated" not in browser.get("/games/focus-stacks/new").text
    assert site.service.store.names() == before
    start(browser, "Ann")
    assert 'href="/me"' in browser.get("/").text
    assert browser.get("/api/me").json()["name"] == "Ann"


def test_a_link_adds_one_device_which_brings_its_own_games(site):
    laptop, phone, other = (new_browser(site) for _ in range(3))
    first, second = start(laptop, "Ann"), start(phone, "", "bot:easy")
    address = link(laptop, "link")
    assert "This device will be <b><bdi>Ann" in phone.post("/welcome", data={"code": address}).text
    assert seat_at(phone, first) is None
    follow(phone, address)
    assert [seat_at(each, path) for each in (laptop, phone) for path in (first, second)] == [0] * 4
    assert phone.get(f"/api{first}").json()["host"]
    assert follow(other, address).status_code == 404
    late = link(laptop, "link")
    site.wait(15 * 60)
    assert follow(other, late).status_code == 404


def test_a_removed_device_is_a_stranger_however_it_sends_its_cookie(site):
    laptop, phone = new_browser(site), new_browser(site)
    path = start(laptop, "Ann")
    old = cookie_of(laptop)
    follow(phone, link(laptop, "link"))
    ways_back = link(laptop, "link"), link(laptop, "recovery")
    seat_token = {"Authorization": f"Bearer {laptop.post(f'/api{path}/tokens').json()['token']}"}
    assert site.http.get(f"/api{path}", headers=seat_token).json()["seat"] == 0
    (device,) = re.findall(r'name="device" value="(\w+)"', phone.get("/me").text)
    phone.post("/me", data={"do": "remove", "device": device})
    assert (seat_at(laptop, path), seat_at(phone, path)) == (None, 0)
    as_token = site.http.get(f"/api{path}", headers={"Authorization": f"Bearer {old}"})
    assert refusal(as_token) == (401, "unknown-token")
    assert laptop.post(f"{path}/carry", data={"token": old}).status_code == 401
    assert [follow(laptop, each).status_code for each in ways_back] == [404, 404]
    site.wait(1)
    later = {"Authorization": f"Bearer {phone.post(f'/api{path}/tokens').json()['token']}"}
    site.sweep()
    statuses = [
        site.http.get(f"/api{path}", headers=each).status_code for each in (seat_token, later)
    ]
    assert statuses == [401, 200]
    assert seat_at(laptop, start(laptop, "Somebody else")) == 0
    assert laptop.get("/api/me").json()["id"] != phone.get("/api/me").json()["id"]


def test_a_recovery_link_works_until_it_is_replaced(site):
    lost, new, newer, late = (new_browser(site) for _ in range(4))
    path, kept = start(lost, "Ann"), link(lost, "recovery")
    site.wait(400 * 86_400)
    for browser in (new, newer):
        follow(browser, kept)
        assert seat_at(browser, path) == 0
    link(new, "recovery")
    assert follow(late, kept).status_code == 404


def test_an_id_is_no_key(site, ann):
    table = game(ann, "bot:easy")
    for guess in (ann.id, f"{ann.id}.", f"{ann.id}.{ann.id}"):
        assert site.http.get(table.path, headers={"Authorization": f"Bearer {guess}"}).is_error
        assert (
            site.http.get(table.path, headers={"Cookie": f"tabletop={guess}"}).json()["seat"]
            is None
        )


def test_a_persons_token_acts_at_every_seat_of_theirs(site, ann, bob):
    first, second = game(ann, bob), game(bob, ann)
    assert [player["person"] for player in first.seen()["players"]] == [ann.id, bob.id]
    assert first.play(0, "e2-e3")["to_act"] == [1]
    assert ann.get(f"tables/{second.id}").json()["seat"] == 1
    assert ann.get(f"tables/{site.table().id}").json()["seat"] is None
    waiting = ann.open()
    ann.sit(waiting, 0)
    assert refusal(ann.post(f"tables/{waiting.id}/seats/1")) == (409, "not-now")
    assert refusal(site.http.get("/api/me")) == (401, "unknown-token")


def test_a_repeated_request_makes_one_person(site):
    def ask(name):
        return site.http.post("/api/people", json={"name": name}, headers={"Idempotency-Key": KEY})

    assert ask("Ann").json() == ask("Ann").json()
    browser = {"Cookie": f"tabletop={ask('Ann').json()['token']}"}
    site.http.post("/me", data={"do": "rename", "name": "Bob"}, headers=browser)
    site.http.cookies.clear()
    assert refusal(ask("Bob")) == (422, "key-reused")


def test_a_new_name_reaches_the_games_under_way_and_no_others(site, ann, bob):
    over, under_way = game(ann, bob), game(ann, bob)
    over.do(0, "resign")
    ann.form("/me", do="rename", name="Anna <b>")
    site.sweep()
    assert [table.seen()["players"][0]["name"] for table in (over, under_way)] == [
        "Ann",
        "Anna <b>",
    ]
    assert under_way.history()[0]["text"] == "Anna <b> sat down as Red."
    for path in (f"/people/{ann.id}", f"/tables/{under_way.id}", "/", "/lists/mine"):
        assert "Anna &lt;b&gt;" in (page := bob.page(path).text)
        assert "Anna <b>" not in page


def test_namesakes_are_told_apart(site, ann, bob):
    twin = Member(site.http, "ann")
    table = game(ann, twin)
    game(bob, ann), game(bob, twin)
    for page in (
        bob.page(f"/tables/{table.id}"),
        bob.page("/"),
        bob.page("/games/focus-stacks/new"),
    ):
        assert f"Ann #{ann.id[:4]}" in page.text
        assert f"ann #{twin.id[:4]}" in page.text


@pytest.mark.parametrize("name", ["Strong bot", " strong  BOT ", "Easy_bot", "Ｍedium bot"])
def test_nobody_takes_a_bots_name(site, name):
    assert refusal(site.http.post("/api/people", json={"name": name})) == (422, "bad-field")
    sent = {"name": name, "opponent": "human"}
    assert new_browser(site).post("/games/focus-stacks/start", data=sent).status_code == 422


def test_only_bots_and_programs_wear_the_badge(site):
    program = Member(site.http, "Deep Stack", bot=True)
    table = program.open(["human", "human", "bot:easy"], "focus-classic")
    program.sit(table, 0)
    table.sit(1, "Strongest bot")
    assert program.get("me").json()["bot"]
    roster = program.page(f"/tables/{table.id}").text.split('class="roster"')[1].split("</ul>")[0]
    assert ["bot-badge" in row for row in roster.split("<li")[1:]] == [True, False, True]


def test_whoever_deletes_themselves_leaves_everything_and_is_erased(site, bob):
    browser = new_browser(site)
    playing, hosted = (Table(site.http, start(browser, "Zelda").split("/")[-1]) for _ in range(2))
    bob.sit(playing, 1)
    id, cookie = browser.get("/api/me").json()["id"], cookie_of(browser)
    challenge = bob.open(["human", f"person:{id}"])
    assert "You are deleted" in browser.post("/me", data={"do": "delete"}).text
    site.sweep()
    assert playing.seen()["outcome"]["winners"] == [1]
    assert [table.seen()["status"] for table in (hosted, challenge)] == ["finished"] * 2
    assert refusal(bob.get(f"people/{id}")) == (404, "not-found")
    assert (
        site.http.get(playing.path, headers={"Cookie": f"tabletop={cookie}"}).json()["seat"] is None
    )
    (left,) = site.service.store.read(f"person:{id}")
    assert b"Zelda" not in left.record
    assert "0 faults" in tabletop("verify", "--redis-url", site.service.store.url).output


@pytest.mark.parametrize("name", ["", "x" * 41, "a\u202eb", 7])
def test_a_bad_name_is_refused_by_its_field(site, name):
    assert site.http.post("/api/people", json={"name": name}).json()["field"] == "name"


def test_people_and_challenges_are_rate_limited(redis_url, registry):
    http = Site(redis_url, registry, rate_limits=True).http
    ann, bob = Member(http, "Ann"), Member(http, "Bob")
    asked = {"ruleset": "focus-stacks", "seats": ["human", f"person:{bob.id}"]}
    # A minute's window may end on the way, so twice the limit is asked for.
    assert any(ann.post("tables", **asked).status_code == 429 for _ in range(121))
    assert any(http.post("/api/people", json={"name": "x"}).status_code == 429 for _ in range(241))
