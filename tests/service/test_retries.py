import json

import pytest

from tabletop.service.people.callers import Caller
from tabletop.tables.refusals import Refused
from tests.servers import Table
from tests.site import Site, refusal

SETTINGS = {"ruleset": "focus-stacks", "seats": ["human", "human"]}


def test_a_repeated_move_is_applied_once_and_answered_afresh(site, redis_url, registry):
    table = site.table()
    move = {"key": "k", "action": "e2-e3", "version": 3}
    assert table.post(0, "actions", **move).json()["version"] == 4
    table.play(1, "e7-e6")
    table.http = Site(redis_url, registry).http
    again = table.post(0, "actions", **move).json()
    assert (again["version"], again["seat"], again["to_act"]) == (5, 0, [0])


def test_a_key_belongs_to_one_request_of_one_caller(site):
    table = site.table()
    table.post(0, "actions", key="k", action="e2-e3", version=3)
    assert refusal(table.post(0, "chat", key="k", text="hi")) == (422, "key-reused")
    assert table.post(1, "actions", key="k", action="e7-e6", version=4).json()["version"] == 5


def test_a_refused_request_does_not_use_up_its_key(site):
    table = site.table()
    assert table.post(0, "actions", key="k", action="e2-e5", version=3).status_code == 422
    assert table.post(0, "actions", key="k", action="e2-e3", version=3).status_code == 200


def test_a_repeated_creation_or_seating_gives_the_same_table_and_tokens(site):
    def create(**more):
        return site.http.post("/api/tables", json=SETTINGS | more, headers={"Idempotency-Key": "c"})

    assert create().json() == create().json()
    assert refusal(create(public=True)) == (422, "key-reused")
    table = Table.of(site.http, create(), sit=False)
    first, second = (table.post(None, "seats/0", key="s", name="Ada") for _ in range(2))
    assert (second.status_code, second.json()) == (201, first.json())
    table.tokens[0] = second.json()["token"]
    assert (table.seen(0)["seat"], table.seen("host")["host"]) == (0, True)


def test_the_same_json_spelled_another_way_is_the_same_request(site):
    table = site.table()
    headers = table.headers(0) | {"Idempotency-Key": "k"}
    for body in ('{"action":"e2-e3","version":3}', json.dumps({"version": 3, "action": "e2-e3"})):
        answer = site.http.post(f"{table.path}/actions", content=body, headers=headers)
        assert answer.json()["version"] == 4


def test_a_retry_is_not_turned_away_by_a_rate_limit(redis_url, registry):
    site = Site(redis_url, registry, rate_limits=True)
    table, rates = site.table(["human", "bot:easy"]), site.service.rates
    requests = [
        lambda key: table.post(0, "actions", key=key, action="e1-e2", version=3),
        lambda key: site.http.post("/api/tables", json=SETTINGS, headers={"Idempotency-Key": key}),
    ]
    assert all(request("first").is_success for request in requests)
    for spend in (rates.bot_work, rates.new_table):
        with pytest.raises(Refused):
            spend(Caller(address="127.0.0.1"), 1000)
    assert [request("second").status_code for request in requests] == [429, 429]
    assert all(request("first").is_success for request in requests)
