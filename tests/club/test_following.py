"""What a person's tables and tournaments do when the person changes, merges or goes."""

import re

import pytest

from tabletop.service.tables import following
from tabletop.tables.refusals import Refused
from tests.club.members import (
    Browser,
    Cup,
    game,
    new_browser,
    under_way,
    value_of,
)
from tests.servers import Table, running_redis
from tests.site import Site, refusal

pytestmark = pytest.mark.slow


@pytest.fixture
def laptop(site):
    return Browser(site, "Ann")


@pytest.fixture
def phone(site):
    return Browser(site, "Annie")


def with_token(table, seat, member):
    """The same table, for whoever holds a new token of that seat."""
    held = Table(table.http, table.id)
    held.tokens[seat] = member.post(f"tables/{table.id}/tokens").json()["token"]
    return held


@pytest.mark.parametrize("reacts", [True, False])
def test_a_removed_devices_token_does_nothing_at_a_finished_game(
    site, laptop, phone, bob, monkeypatch, reacts
):
    phone.become(laptop)
    table = under_way(site, laptop, bob, rated=True)
    stolen = with_token(table, 0, phone)
    table.do(0, "resign")
    site.wait(1)
    if not reacts:
        monkeypatch.setattr(following, "_follow_at", lambda *_: False)
    laptop.remove(phone)
    table.do(1, "rematch")
    for route, body in {"chat": {"text": "Hi"}, "rematch": {}}.items():
        assert refusal(stolen.post(0, route, **body)) == (401, "unknown-token")
    stolen.path = f"/api/tables/{table.do(0, 'rematch')['rematch']}"
    assert refusal(stolen.post(0, "resign")) == (401, "unknown-token")
    assert laptop.get(stolen.path.removeprefix("/api/")).json()["status"] == "playing"


def test_a_rematch_seats_people_as_they_are_now_and_nobody_who_has_gone(site, ann, bob):
    first, second = game(ann, bob), game(ann, bob)
    first.do(0, "resign"), second.do(0, "resign")
    first.do(0, "rematch"), second.do(0, "rematch")
    ann.form("/me", do="rename", name="Anna")
    again = bob.get(f"tables/{first.do(1, 'rematch')['rematch']}").json()
    assert [player["name"] for player in again["players"]] == ["Bob", "Anna"]
    version = second.seen()["version"]
    ann.form("/me", do="delete")
    assert second.post(1, "offer", accept=True, version=version).status_code == 409
    site.sweep()
    assert second.seen()["offer"] is None
    assert "has left" in second.post(1, "rematch").json()["detail"]


def test_a_table_that_fails_to_follow_is_reported_and_the_others_follow(
    site, ann, bob, monkeypatch
):
    sound, broken = game(ann, bob), game(ann, bob)
    site.sweep()
    execute = following.execute

    def fail(service, id, decide):
        if id == broken.id:
            raise Refused("plugin-missing", "It is not installed.")
        return execute(service, id, decide)

    monkeypatch.setattr(following, "execute", fail)
    ann.form("/me", do="delete")
    for _ in range(5):
        site.sweep()
    assert [table.seen()["status"] for table in (sound, broken)] == ["finished", "playing"]
    (stuck,) = site.service.outbox.all_set_aside()
    monkeypatch.undo()
    site.service.outbox.bring_back(stuck)
    site.sweep()
    assert broken.seen()["status"] == "finished"


def test_all_that_a_linked_phone_had_under_way_follows(site, laptop, phone, bob):
    playing, challenge = (
        under_way(site, phone, bob, rated=True),
        bob.open(["human", f"person:{phone.id}"]),
    )
    over = game(phone, bob)
    over.do(0, "resign")
    cup = Cup(site, 2, clock={"seconds": 600})
    phone.post(f"{cup.path}/join")
    cup.start()
    asked = {"name": "Mine", "format": "knockout", "settings": {"ruleset": "focus-stacks"}}
    own = phone.post("tournaments", **asked).json()["id"]
    old = phone.id
    phone.become(laptop)
    site.sweep()

    assert laptop.post(f"tables/{challenge.id}/seats/1").status_code == 201
    assert laptop.get(f"tournaments/{own}").json()["organiser"] == laptop.id
    assert laptop.get(f"tables/{over.id}").json()["seat"] == 0
    assert (
        playing.seen()["players"][0] | {"person": laptop.id, "name": "Ann"}
        == (playing.seen()["players"][0])
    )
    playing.do(1, "resign")
    while (shown := cup.seen())["status"] == "playing":
        for each in cup.players:
            each.post(f"tables/{shown['tables'][-1]}/resign")
    assert shown["winners"] == [laptop.id]
    assert laptop.rating()["games"] == 1
    assert refusal(bob.get(f"people/{old}")) == (404, "not-found")
    assert b"Annie" not in b"".join(
        each.record for each in site.service.store.read(f"person:{old}")
    )


def test_two_who_turn_out_to_be_one_get_no_result_against_each_other(site, laptop, phone):
    table = under_way(site, laptop, phone, rated=True)
    phone.become(laptop)
    site.sweep()
    assert (table.seen()["status"], laptop.rating()) == ("finished", None)


def test_a_person_with_another_device_keeps_their_games_when_one_is_linked_away(
    site, laptop, phone, bob
):
    tablet = Browser(site, "Guest")
    tablet.become(phone)
    table = game(phone, bob)
    tablet.become(laptop)
    site.sweep()
    assert [each.get(f"tables/{table.id}").json()["seat"] for each in (phone, tablet)] == [0, None]


def test_linking_again_after_a_lost_answer_gives_the_same_cookie(site, laptop, phone):
    sent = {"code": laptop.link(), "confirmed": "", "key": "a form's key"}
    first, second = (phone.form("/welcome", **sent).headers["set-cookie"] for _ in range(2))
    assert first.split(";")[0] == second.split(";")[0]
    assert laptop.id in first


@pytest.mark.parametrize("kind", ["recovery", "link"])
def test_reloading_the_page_that_shows_a_link_keeps_that_link(site, laptop, phone, kind):
    def shown(key):
        return laptop.form("/me", do=kind, key=key)

    forms = re.findall(r"<form.*?</form>", laptop.page("/me").text, re.S)
    assert ['name="key"' in form for form in forms if f'value="{kind}"' in form] == [True]
    link = value_of(shown("first"), "(?:device|recovery)-link")
    assert value_of(shown("first"), "(?:device|recovery)-link") == link
    assert "This device will be" in phone.form("/welcome", code=link).text
    shown("second")
    assert shown("first").status_code == phone.form("/welcome", code=link).status_code == 404


def test_a_page_that_was_left_open_undoes_no_rename(site, admin, laptop):
    fields = dict(re.findall(r'name="((?:shown-)?name)" value="(\w*)"', laptop.page("/").text))
    admin.form(f"/people/{laptop.id}", do="rename", name="Polite")
    assert laptop.form("/games/focus-stacks/start", **fields).status_code == 303
    assert laptop.get("me").json()["name"] == "Polite"
    laptop.form("/games/focus-stacks/start", **fields | {"name": "Anna"})
    assert laptop.get("me").json()["name"] == "Anna"


def test_two_servers_on_one_host_keep_a_cookie_each(site, registry, laptop, tmp_path):
    browser = new_browser(site)
    browser.post("/welcome", data={"code": laptop.link(), "confirmed": ""})
    with running_redis(tmp_path) as url:
        elsewhere = new_browser(Site(url, registry))
        elsewhere.cookies = browser.cookies.jar
        elsewhere.post("/games/focus-stacks/start", data={"name": "Other"})
        assert elsewhere.get("/api/me").json()["name"] == "Other"
    assert len(browser.cookies) == 2
    assert browser.get("/api/me").json()["id"] == laptop.id
