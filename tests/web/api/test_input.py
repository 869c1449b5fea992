import pytest

from tests.site import refusal

STACKS = {"ruleset": "focus-stacks", "seats": ["human", "human"]}


@pytest.mark.parametrize(
    ("settings", "field", "words"),
    [
        ({"ruleset": "chess"}, "ruleset", "no ruleset called chess"),
        ({"seats": ["human"]}, "seats", "takes 2 seats, not 1"),
        ({"seats": "hh"}, "seats", "must be a list"),
        ({"seats": ["human", "cat"]}, "seats", "human or bot:LEVEL"),
        ({"seats": ["human", "bot:cat"]}, "seats", "random, easy, casual, medium, strong"),
        ({"options": {"max_height": 9}}, "max_height", "at most 8"),
        ({"options": {"max_height": "5"}}, "max_height", "whole number"),
        ({"options": {"height": 5}}, "options", "no option called height"),
        ({"house_rules": ["open-focus"]}, "house_rules", "is for focus-icehouse"),
        ({"house_rules": [{"name": "reserves"}]}, "house_rules", "A house rule is an id"),
        ({"public": "false"}, "public", "true or false"),
        ({"colour": "red"}, None, "no field called colour"),
    ],
)
def test_bad_settings_are_refused_by_name_and_store_nothing(site, settings, field, words):
    stored = site.service.store.redis.dbsize()
    answer = site.http.post("/api/tables", json=STACKS | settings)
    assert (refusal(answer), answer.json()["field"]) == ((422, "bad-field"), field)
    assert words in answer.json()["detail"]
    assert site.service.store.redis.dbsize() == stored


@pytest.mark.parametrize(
    "body",
    [
        b"{",
        b"\xff\xfe",
        b"[]",
        b'{"a": "\\ud800"}',
        b"[" * 50_000,
        b'{"a":' * 30 + b"1" + b"}" * 30,
    ],
)
def test_an_unreadable_body_is_a_400(site, body):
    assert refusal(site.http.post("/api/tables", content=body)) == (400, "unreadable")


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_past_its_limit_is_a_413(server, chunked):
    table = server.table()
    body = b'{"text": "hello"}' + b" " * 64_000
    content = iter([body]) if chunked else body
    answer = server.http.post(f"{table.path}/chat", content=content, headers=table.headers(0))
    assert refusal(answer) == (413, "too-large")


def test_unknown_addresses_and_methods_are_problems_too(site):
    assert refusal(site.http.get("/api/tables/nosuchtable")) == (404, "not-found")
    assert refusal(site.http.get("/api/tables/%7Bmeta%7D%00")) == (404, "not-found")
    assert refusal(site.http.get("/api/nothing")) == (404, "not-found")
    assert refusal(site.http.delete("/api/tables")) == (405, "wrong-method")


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://site"}, 200),
        ({"Sec-Fetch-Site": "same-origin"}, 200),
    ],
)
def test_another_site_cannot_ride_on_the_cookie(site, headers, status):
    table = site.table()
    headers = headers | {"Cookie": f"tabletop={table.tokens[0]}"}
    assert site.http.post(f"{table.path}/resign", headers=headers).status_code == status
    assert (table.seen()["status"] == "finished") == (status == 200)


def test_every_answer_carries_a_strict_policy(site):
    for path in ("/", "/api/rulesets", "/nothing"):
        policy = site.http.get(path).headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'")
        assert "unsafe" not in policy
