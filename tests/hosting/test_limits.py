"""How much one address may ask for."""

import pytest
from limits import parse

from tabletop.service import rates
from tabletop.service.callers import Caller
from tabletop.service.core import Service
from tabletop.service.settings import Settings
from tabletop.web import streams
from tabletop.web.app import create_app

PEOPLE = {"ruleset": "focus-stacks", "seats": ["human", "human"]}
BOTS = {"ruleset": "focus-stacks", "seats": ["bot:random", "bot:random"]}


@pytest.fixture
def site(redis_url, registry, monkeypatch):
    """Makes an app with small limits; gives a function that sends it a request."""
    monkeypatch.setattr(rates, "NEW_TABLES", parse("3/hour"))
    monkeypatch.setattr(rates, "BOT_WORK", parse(f"{rates.GAME_COST + 1}/hour"))
    monkeypatch.setattr(streams, "MAX_STREAMS_AN_ADDRESS", 2)
    monkeypatch.setattr(streams, "MAX_STREAMS", 3)
    apps = []

    def make(**settings):
        service = Service(Settings(redis_url, **settings), registry)
        service.store.redis.flushall()
        apps.append(app := create_app(service))

        def send(address, path="/api/tables", body=None, **headers):
            method, environ = "POST" if body else "GET", {"REMOTE_ADDR": address}
            return app.test_client().open(
                path, method=method, json=body, headers=headers, environ_base=environ
            )

        return send

    yield make
    for app in apps:
        app.extensions["streams"].close()


def test_new_tables_are_limited_by_address_across_machines(site):
    east, west = site(), site()
    answers = [send("a", body=PEOPLE | {"public": True}) for send in (east, west, east, west)]
    assert [answer.status_code for answer in answers] == [201, 201, 201, 429]
    assert (answers[3].json["code"], answers[3].headers["Retry-After"]) == ("too-fast", "60")
    assert len(east("a").json["tables"]) == 3
    assert east("b", body=PEOPLE).status_code == 201


def test_a_forwarded_address_is_not_believed_without_proxies(site):
    send = site()
    codes = [send("a", body=PEOPLE, **{"X-Forwarded-For": f"{n}"}).status_code for n in range(4)]
    assert codes == [201, 201, 201, 429]


def test_bot_work_is_limited_and_games_between_people_are_not(site):
    def move(made):
        path = f"/api/tables/{made.json['id']}"
        seats = [n for n, player in enumerate(made.json["players"]) if player["name"] is None]
        tokens = [send("a", f"{path}/seats/{n}", {"name": "Ann"}).json["token"] for n in seats]
        mine = {"Authorization": f"Bearer {tokens[0]}"}
        shown = send("a", path, **mine).json
        body = {"action": shown["legal"][0]["action"], "version": shown["version"]}
        return send("a", f"{path}/actions", body, **mine).status_code

    send, mixed = site(), PEOPLE | {"seats": ["human", "bot:random"]}
    assert send("a", body=BOTS).status_code == 201
    assert [move(send("b", body=table)) for table in (mixed, mixed, PEOPLE)] == [200, 429, 200]
    assert send("a", body=BOTS).status_code == 429


def test_streams_are_limited_by_address_and_in_all_until_one_closes(site):
    send = site()
    path = f"/api/tables/{send('a', body=PEOPLE).json['id']}/stream"
    assert send("a", "/api/tables/none/stream").status_code == 404
    answers = [send(address, path) for address in "aaabb"]
    assert [answer.status_code for answer in answers] == [200, 200, 429, 200, 503]
    answers[0].close()
    assert send("a", path).status_code == 200


def test_the_limits_on_an_address_can_be_lifted(site):
    send = site(rate_limits=False)
    made = [send("a", body=BOTS) for _ in range(4)]
    assert [answer.status_code for answer in made] == [201] * 4
    path = f"/api/tables/{made[0].json['id']}/stream"
    opened = [send("a", path) for _ in range(4)]
    assert [answer.status_code for answer in opened] == [200, 200, 200, 503]


@pytest.mark.parametrize(
    ("address", "counted_as"),
    [
        ("192.0.2.1", "192.0.2.1"),
        ("::ffff:192.0.2.1", "192.0.2.1"),
        ("2001:db8:0:1:a:b:c:d", "2001:db8:0:1::/64"),
        ("fe80::1%eth0", "fe80::/64"),
        ("unix:", "unix:"),
    ],
)
def test_a_household_is_one_address_or_one_ipv6_network(address, counted_as):
    assert Caller(address=address).household == counted_as
