"""What is posted to a push service, and when. The jobs run here, by a clock that is wound on."""

import time
from email.utils import formatdate

import pytest
from redis import Redis

from tabletop.service.sweeping import check_deadline
from tabletop_club.events import Subscribed
from tabletop_club.logs import Profiles
from tabletop_club.notices import NOTICES, SEND
from tests.club.members import Member, game, new_browser
from tests.club.push_service import running_push_service
from tests.site import Site, run_reactions

pytestmark = pytest.mark.slow

HOUR, DAY = 3600, 86_400


@pytest.fixture
def site(redis_url, registry, push):
    with Redis.from_url(redis_url) as redis:
        redis.flushall()
    return Site(redis_url, registry, flags={"push_services": [push.url]})


@pytest.fixture
def device(ann, push):
    return subscribe(ann, push)


def subscribe(member, push, host="site"):
    device = push.device()
    member.form(f"http://{host}/me/notices", **device.subscription).raise_for_status()
    return device


def deliver(site, after=0):
    """Do what a sweeper and a worker would, that many seconds later."""
    site.wait(after)
    for id in site.service.store.due(site.now):
        check_deadline(site.service, id)
    run_reactions(site.service, [NOTICES])
    for job in site.service.queues.overflow.jobs:
        job.delete()
        SEND.run(site.service, *job.args[1:])


def challenge(challenger, member):
    return challenger.open(["human", f"person:{member.id}"])


@pytest.mark.parametrize(
    ("status", "retry_after", "wait"),
    [
        (429, lambda: "7200", 2 * HOUR),
        (429, lambda: formatdate(time.time() + 7200, usegmt=True), 2 * HOUR),
        (503, lambda: "7200", 2 * HOUR),
        (429, lambda: str(400 * DAY), DAY),
    ],
)
def test_a_device_is_sent_nothing_until_retry_after(
    site, push, ann, bob, device, status, retry_after, wait
):
    other = subscribe(bob, push)
    device.statuses, device.retry_after = [status], retry_after()
    challenge(bob, ann), challenge(bob, ann)
    deliver(site)
    challenge(bob, ann), challenge(ann, bob)
    for _ in range(4):
        deliver(site, after=wait / 5)
    assert (len(device.posts), len(other.messages)) == (1, 1)
    deliver(site, after=wait / 5)
    assert (len(device.posts), len(device.messages)) == (4, 3)


@pytest.mark.parametrize("retry_after", [None, "soon", "-5", "9" * 30, formatdate(0, usegmt=True)])
def test_a_retry_after_that_means_nothing_holds_up_nothing(site, ann, bob, device, retry_after):
    device.statuses, device.retry_after = [429], retry_after
    challenge(bob, ann)
    deliver(site), deliver(site)
    assert (len(device.posts), len(device.messages)) == (2, 1)


def test_a_device_that_was_told_is_remembered_while_another_waits(site, push, ann, bob, device):
    waiting = push.device()
    waiting.statuses, waiting.retry_after = [429], str(DAY)
    stored = Subscribed("phone", **waiting.subscription, contact="https://site")
    site.service.logs(Profiles).do(ann.id, lambda profile: [stored])
    challenge(bob, ann)
    deliver(site)
    redis = site.service.queues.redis
    marks = redis.keys("tabletop:notice:*")
    for mark in marks:
        redis.expire(mark, HOUR)
    deliver(site, after=DAY)
    assert [redis.ttl(mark) > HOUR for mark in marks] == [True, True]
    assert (len(device.messages), len(waiting.messages)) == (1, 1)


def test_a_turn_that_was_taken_during_the_wait_is_not_told(site, ann, bob, device):
    device.statuses, device.retry_after = [429], "60"
    table = game(ann, bob)
    deliver(site)
    table.play(0, "e2-e3")
    deliver(site, after=60)
    assert (len(device.posts), device.messages) == (1, [])


@pytest.mark.parametrize(
    ("clock", "lifetime"),
    [
        ({"seconds": 300, "starts": "seated"}, 290),
        ({"per_move_seconds": 3 * DAY, "starts": "seated"}, 3 * DAY - 10),
        ({"seconds": 300, "starts": "first-move"}, DAY - 10),
        (None, 7 * DAY),
    ],
)
def test_a_notice_lasts_as_long_as_the_turn(site, ann, bob, device, clock, lifetime):
    game(ann, bob, clock=clock)
    deliver(site, after=10)
    assert [int(post["TTL"]) for post in device.posts] == [lifetime]


def test_a_warning_lasts_until_the_time_is_out_and_a_challenge_for_a_week(site, ann, bob, device):
    game(ann, bob, clock={"per_move_seconds": DAY, "starts": "seated"})
    deliver(site, after=20 * HOUR)
    challenge(bob, ann)
    deliver(site)
    told = zip(device.messages, device.posts, strict=True)
    assert [(message["title"], int(post["TTL"])) for message, post in told] == [
        ("Your time is running out", 4 * HOUR),
        ("You are challenged", 7 * DAY),
    ]


def test_all_workers_use_one_token_for_an_hour(site, redis_url, registry, push, ann, bob, device):
    other_worker = Site(redis_url, registry, flags={"push_services": [push.url]})
    for worker in (site, other_worker):
        challenge(bob, ann)
        deliver(worker)
    assert device.claims() == {
        "aud": push.url,
        "sub": "https://example.com",
        "exp": site.now // 1000 + 12 * HOUR,
    }
    redis = site.service.queues.redis
    [key] = redis.keys("tabletop:push-token:*")
    assert HOUR / 2 < redis.ttl(key) <= HOUR
    redis.delete(key)
    challenge(bob, ann)
    deliver(site)
    first, second, third = (post["Authorization"] for post in device.posts)
    assert (first == second, second == third, len(device.messages)) == (True, False, 3)


def test_a_token_names_its_push_service_and_a_public_site(redis_url, registry, site, push):
    subjects = {
        "Games.Example.org:8443": "https://games.example.org",
        "localhost:8000": "https://example.com",
        "games.localhost": "https://example.com",
        "attic.local": "https://example.com",
        "127.0.0.1:8000": "https://example.com",
        "[::1]:8000": "https://example.com",
    }
    with running_push_service() as second:
        site = Site(redis_url, registry, flags={"push_services": [push.url, second.url]})
        for service in (push, second):
            for host, subject in subjects.items():
                ann = Member(site.http, "Ann")
                device = subscribe(ann, service, host)
                challenge(Member(site.http, "Bob"), ann)
                deliver(site)
                assert (device.claims()["aud"], device.claims()["sub"]) == (service.url, subject)


def test_a_subscription_stored_with_localhost_is_not_sent_with_it(site, push, ann, bob):
    device = push.device()
    stored = Subscribed("old", **device.subscription, contact="https://localhost")
    site.service.logs(Profiles).do(ann.id, lambda profile: [stored])
    challenge(bob, ann)
    deliver(site)
    assert device.claims()["sub"] == "https://example.com"


def test_a_key_that_is_no_point_of_the_curve_ends_the_subscription(site, push, ann, bob):
    ann.form("/me/notices", **push.device().subscription | {"p256dh": "B" + "A" * 86})
    profiles = site.service.logs(Profiles)
    assert profiles.load(ann.id).subscriptions
    challenge(bob, ann)
    deliver(site)
    assert profiles.load(ann.id).subscriptions == ()


def test_a_renewal_makes_no_person(site, push):
    browser = new_browser(site)
    renewal = push.device().subscription | {"renewal": ""}
    assert browser.post("/me/notices", data=renewal).status_code == 404
    assert '"push-note" checked' not in browser.get("/me").text
