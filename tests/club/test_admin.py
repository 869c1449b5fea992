"""Invitations, and what an admin can do."""

import pytest

from tabletop_club.invitations import issue
from tests.club.members import Member, game, invited, new_browser, value_of
from tests.hosting.helpers import tabletop
from tests.site import Site, refusal


@pytest.fixture
def club(redis_url, registry):
    return Site(redis_url, registry, private=True)


def join(site, code):
    return site.http.post("/api/people", json={"name": "Ann", "invitation": code})


def test_the_command_prints_a_link_for_one_person(club):
    link = tabletop("invite", "--admin", "--redis-url", club.service.store.url).output.strip()
    browser, path = new_browser(club), link.removeprefix("http://127.0.0.1:8000")
    assert "Members only" in browser.get("/").text
    assert new_browser(club).get(path).status_code == 200
    assert "Pull up a chair" in browser.post(path, data={"name": "Ada"}).text
    assert refusal(join(club, link.split("/")[-1])) == (401, "not-invited")
    code = value_of(browser.post("/people"), "invitation").split("/")[-1]
    member = Member(club.http, "Bob", invitation=code)
    assert member.form("/people").status_code == 403


def test_an_invitation_is_void_after_a_fortnight_or_with_its_admin(club):
    first, second = (invited(club, "Ada", is_admin=True) for _ in range(2))
    theirs = value_of(second.form("/people", admin="on"), "invitation").split("/")[-1]
    old, sound = issue(club.service, False), issue(club.service, False)
    first.form(f"/people/{second.id}", do="remove")
    unnamed = club.http.post("/api/people", json={"name": "", "invitation": sound})
    assert (unnamed.status_code, join(club, sound).status_code) == (422, 201)
    assert refusal(join(club, theirs)) == (401, "not-invited")
    club.wait(14 * 86_400)
    assert [refusal(join(club, code)) for code in (old, "", None)] == [(401, "not-invited")] * 3


def test_a_tables_tokens_go_out_with_their_member(club):
    admin, ann = invited(club, "Ada", is_admin=True), invited(club, "Ann")
    table = ann.open()
    table.tokens[0] = ann.post(f"tables/{table.id}/seats/0").json()["token"]
    table.tokens[1] = table.post("host", "seats/1", name="Her program").json()["token"]
    assert [table.get(each).status_code for each in ("host", 0, 1)] == [200] * 3
    admin.form(f"/people/{ann.id}", do="remove")
    assert [table.get(each).status_code for each in ("host", 0, 1)] == [401] * 3


def test_a_tables_tokens_are_muted_with_their_member(club):
    admin, ann = invited(club, "Ada", is_admin=True), invited(club, "Ann")
    table = ann.open()
    table.tokens[0] = table.post("host", "seats/0", name="Her program").json()["token"]
    admin.form(f"/people/{ann.id}", do="mute")
    for answer in (
        table.post(0, "chat", text="Hello"),
        table.post("host", "seats/1", name="Hello"),
        table.post("host", "fork", at=0, seats=["human", f"person:{admin.id}"]),
    ):
        assert refusal(answer) == (403, "not-yours")


def test_a_browser_keeps_its_seats_when_its_server_turns_private(site):
    browser = new_browser(site)
    path = browser.post("/games/focus-stacks/start", data={"name": "Ann"}).url.path
    site.service.privacy.record(True)
    later = new_browser(site)
    later.cookies = browser.cookies
    assert later.get(path).status_code == 401
    later.post(f"/invite/{issue(site.service, False)}", data={"name": "Ann"})
    assert later.get(f"/api{path}").json()["seat"] == 0


def test_a_muted_person_plays_on_but_puts_no_words_before_others(site, admin, ann, bob):
    table = game(ann, bob)
    table.tokens[0] = table.post(0, "tokens").json()["token"]
    admin.form(f"/people/{ann.id}", do="rename", name="Player 7")
    admin.form(f"/people/{ann.id}", do="mute")
    settings = {"ruleset": "focus-stacks", "seats": ["human", "human"]}
    for answer in (
        table.post(0, "chat", text="Hello"),
        ann.post(f"tables/{table.id}/chat", text="Hello"),
        ann.post("tables", **settings, title="Hello"),
        ann.post("tables", **settings | {"seats": ["human", f"person:{bob.id}"]}),
        ann.form("/me", do="rename", name="Hello"),
    ):
        assert answer.status_code == 403
    ann.form("/games/focus-stacks/start", name="Hello")
    site.sweep()
    assert (
        table.play(0, "e2-e3")["players"][0]["name"] == ann.get("me").json()["name"] == "Player 7"
    )
    admin.form(f"/people/{ann.id}", do="unmute")
    table.do(0, "chat", text="Sorry")


def test_a_hidden_line_is_hidden_at_every_version(site, admin, ann, bob):
    table, page = game(ann, bob), "/tables/{}/moderate".format
    table.do(0, "chat", text="Hello")
    said = table.do(0, "chat", text="Something rude")["version"]
    assert "Something rude" in admin.page(page(table.id)).text
    admin.form(page(table.id), do="hide", line=2)
    for shown in (table.seen(1), table.seen(1, at=said)):
        assert [line["text"] for line in shown["chat"]] == ["Hello", "(Hidden by an admin.)"]
    assert admin.form(page(table.id), do="hide", line=3).status_code == 404


def test_a_table_can_be_ended_with_no_result_or_deleted(site, admin, ann, bob):
    ended, deleted = game(ann, bob, rated=True), game(ann, bob, public=True, clock={"seconds": 60})
    admin.form(f"/tables/{ended.id}/moderate", do="end")
    admin.form(f"/tables/{deleted.id}/moderate", do="delete")
    site.sweep()
    assert (ended.seen()["outcome"]["text"], ann.rating()) == ("", None)
    site.imported(ended.get(None, "export").content)
    assert refusal(deleted.get()) == (404, "not-found")
    assert site.stored(deleted) == []
    assert [table["id"] for table in ann.inbox()] == [ended.id]
    assert "0 faults" in tabletop("verify", "--redis-url", site.service.store.url).output
