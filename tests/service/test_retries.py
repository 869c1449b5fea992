import json
import random
import uuid

import pytest

from tabletop.service.callers import Caller, is_guessable
from tabletop.tables.refusals import Refused
from tests.servers import Table
from tests.site import Site, refusal

KEY = "5f0c9a7e-31d4-4b68"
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
        return site.http.post("/api/tables", json=SETTINGS | more, headers={"Idempotency-Key": KEY})

    assert create().json() == create().json()
    assert refusal(create(public=True)) == (422, "key-reused")
    table = Table.of(site.http, create(), sit=False)
    first, second = (table.post(None, "seats/0", key=KEY[::-1], name="Ada") for _ in range(2))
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
    assert all(request(KEY[1:]).is_success for request in requests)
    for spend in (rates.bot_work, rates.new_table):
        with pytest.raises(Refused):
            spend(Caller(address="127.0.0.1"), 1000)
    assert [request(KEY[2:]).status_code for request in requests] == [429, 429]
    assert all(request(KEY[1:]).is_success for request in requests)


@pytest.mark.parametrize(
    "key", ["1", "retry-1", "0" * 31 + "1", "1234567890123456", "1798225813.038"]
)
@pytest.mark.parametrize("credential", [{}, {"Authorization": "Bearer null"}])
def test_a_guessable_key_is_refused_from_a_caller_with_no_credential(site, key, credential):
    table = Table.create(site.http, sit=False)
    before, headers = site.service.store.names(), {"Idempotency-Key": key, **credential}
    for path, body in {
        "/api/tables": {"ruleset": "focus-stacks", "seats": ["human", "human"]},
        "/api/people": {"name": "Ann"},
        f"{table.path}/seats/0": {"name": "Ann"},
    }.items():
        answer = site.http.post(path, json=body, headers=headers)
        assert (*refusal(answer), answer.json()["field"]) == (422, "bad-field", "Idempotency-Key")
    assert (site.service.store.names(), table.seen()["version"]) == (before, 1)


def test_any_key_will_do_with_a_token_and_any_random_one_without(site):
    assert site.table().post(0, "chat", key="1", text="Hello").is_success
    rng = random.Random(0)
    keys = (make(rng) for make in RANDOM_KEYS for _ in range(2000))
    assert not any(map(is_guessable, keys))


RANDOM_KEYS = [
    lambda rng: str(uuid.UUID(int=rng.getrandbits(128), version=4)),
    lambda rng: rng.randbytes(12).hex(),
    lambda rng: "-".join(str(rng.getrandbits(32)) for _ in range(4)),
]
