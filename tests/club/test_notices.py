"""Push messages, from a real server and worker to a mock service."""

from types import SimpleNamespace

import pytest

from tabletop.service.settings import Settings
from tabletop.storage.outbox import Outbox
from tabletop.storage.store import Store
from tabletop_club.notices import is_allowed
from tests.club.members import Member, game
from tests.servers import Server, eventually
from tests.site import Site

TURN, TIME = "It is your turn", "Your time is running out"


@pytest.fixture(scope="module")
def server(push, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("notices"), "--push-service", push.url) as running:
        yield running


def subscribe(member, push):
    device = push.device()
    member.form("/me/notices", **device.subscription).raise_for_status()
    return device


def await_quiet(server):
    outbox = Outbox(Store(server.redis_url))
    eventually(lambda: not any(outbox.lengths()), "every reaction")


def test_one_notice_for_a_challenge_and_one_for_a_turn(server, push):
    ann, bob = Member(server.http, "Ann"), Member(server.http, "Bob")
    earlier = game(ann, bob)
    device = subscribe(bob, push)
    challenge = ann.open(["human", f"person:{bob.id}"], title="Friday")
    secret = game(bob, ann, ruleset="focus-icehouse")
    await_quiet(server)
    earlier.play(0, "e2-e3")
    earlier.do(0, "chat", text="Well?")
    await_quiet(server)
    assert (device.titles(challenge), device.titles(earlier)) == (["You are challenged"], [TURN])
    assert {
        "title": TURN,
        "body": "Pyramid Focus, with Ann",
        "table": secret.id,
    } in device.messages
    assert device.senders == {bob.page("/me/notices").json()["key"]}


def test_one_notice_before_the_time_runs_out(server, push, registry):
    past = Site(server.redis_url, registry, flags={"push_services": [push.url]})
    ann, bob = Member(past.http, "Ann"), Member(past.http, "Bob")
    device = subscribe(ann, push)
    fresh = game(ann, bob, clock={"per_move_seconds": 86_400, "starts": "seated"})
    past.wait(-20 * 3600)
    old = game(ann, bob, clock={"per_move_seconds": 86_400, "starts": "seated"})
    eventually(lambda: TIME in device.titles(old))
    old.do(1, "chat", text="Hurry")
    await_quiet(server)
    assert (device.titles(old).count(TIME), device.titles(fresh)) == (1, [TURN])
    assert old.play(0, "e2-e3")["to_act"] == [1]
    past.imported(old.get(None, "export").content, sit=False)


def test_no_notice_while_looking_at_that_table(server, push):
    ann, bob = Member(server.http, "Ann"), Member(server.http, "Bob")
    device = subscribe(bob, push)
    watched, other = game(ann, bob), game(ann, bob)
    cookie = {"Cookie": f"tabletop={bob.token}"}
    with server.http.stream("GET", f"/tables/{watched.id}/stream", headers=cookie):
        watched.play(0, "e2-e3"), other.play(0, "e2-e3")
        await_quiet(server)
        assert (device.titles(watched), device.titles(other)) == ([], [TURN])
    watched.play(1, "e7-e6"), watched.play(0, "d2-d3")
    assert eventually(lambda: device.titles(watched)) == [TURN]


def test_a_failure_is_tried_again_a_redirect_is_not_followed_and_gone_is_gone(server, push):
    people = [Member(server.http, name) for name in ("Ann", "Bob", "Cy")]
    busy, moved, gone = devices = [subscribe(member, push) for member in people]
    busy.statuses, moved.statuses, gone.statuses = [503], [307] * 9, [410]
    for member in people:
        game(member, "bot:easy")
    await_quiet(server)
    assert [len(device.messages) for device in devices] == [1, 0, 0]
    assert ("/elsewhere" in push.paths, len(moved.statuses)) == (False, 6)
    ticked = ['"push-note" checked' in member.page("/me").text for member in people]
    assert ticked == [True, True, False]


@pytest.mark.parametrize(
    ("endpoint", "allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b-c_d", True),
        ("https://jmt17.google.com/fcm/send/a:b-c_d", True),
        ("https://jmt17.google.com/video/a", False),
        ("https://jmt17.google.com/fcm/send/../../video/a", False),
        ("https://www.google.com/fcm/send/a", False),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", True),
        ("https://web.push.apple.com/a", True),
        ("https://wns2-by3p.notify.windows.com/w/?token=a%2b", True),
        ("https://push.example.org/a", True),
        ("https://push.example.org:8443/a", False),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com.example.org/a", False),
        ("https://fcm.googleapis.com@example.org/a", False),
        ("https://example.org\\.push.apple.com/a", False),
        ("https://example.org/.push.apple.com/a", False),
        ("https://web.push.apple.com/a\n", False),
    ],
)
def test_only_known_services_are_allowed(endpoint, allowed):
    assert (
        is_allowed(
            SimpleNamespace(
                settings=Settings("", flags={"push_services": ["https://push.example.org"]})
            ),
            endpoint,
        )
        is allowed
    )


def test_a_subscription_elsewhere_is_refused_and_not_stored(site, push):
    ann = Member(site.http, "Ann")
    assert ann.form("/me/notices", **push.device().subscription).status_code == 422
    assert site.service.kinds["person"].load(ann.id).subscriptions == ()
