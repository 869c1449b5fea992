"""A move that passes Flask by is guarded and answered as one that does not."""

import pytest
from flask import Blueprint, abort

from tabletop.web.app import create_app

MOVE = b'{"action": "e2-e3", "version": VERSION}'


@pytest.mark.parametrize(
    ("body", "headers", "status"),
    [
        (MOVE, {}, 200),
        (MOVE, {"Prefer": "return=minimal"}, 204),
        (MOVE, {"Origin": "http://localhost"}, 200),
        (MOVE, {"Origin": "http://elsewhere"}, 403),
        (MOVE, {"Sec-Fetch-Site": "cross-site"}, 403),
        (MOVE, {"Authorization": "Bearer nobody"}, 401),
        (MOVE, {"Idempotency-Key": "k" * 256}, 422),
        (MOVE.replace(b"e3", b"e5"), {}, 422),
        (MOVE.replace(b"VERSION", b"true"), {}, 422),
        (MOVE.replace(b"action", b"move"), {}, 422),
        (MOVE[:-1], {}, 400),
        (MOVE + b" " * 64_000, {}, 413),
    ],
    ids=lambda value: str(value)[:40],
)
def test_both_ways_give_the_same_answer(site, body, headers, status):
    plain = create_app(site.service)
    del plain.wsgi_app
    answers = []
    for app in (site.app, plain):
        table = site.table()
        data = body.replace(b"VERSION", b"%d" % table.seen()["version"])
        sent = table.headers(0) | headers
        answer = app.test_client().post(f"{table.path}/actions", data=data, headers=sent)
        text = answer.text.replace(table.id, "")
        answers.append((answer.status, sorted(answer.headers), text, table.seen()["version"]))
    assert answers[0] == answers[1]
    assert answer.status_code == status


def test_a_retry_is_recognised_whichever_way_it_comes(site):
    plain, table = create_app(site.service), site.table()
    del plain.wsgi_app
    move = {"action": "e2-e3", "version": table.seen()["version"]}
    headers = table.headers(0) | {"Idempotency-Key": "once"}
    for app in (site.app, plain):
        answer = app.test_client().post(f"{table.path}/actions", json=move, headers=headers)
        assert answer.json["version"] == move["version"] + 1


def test_an_extension_that_looks_at_every_request_sees_moves_too(site):
    closed, table = Blueprint("closed", __name__), site.table()
    closed.before_app_request(lambda: abort(404))
    site.service.extensions.listed("tabletop_routes").append(closed)
    move = {"action": "e2-e3", "version": table.seen()["version"]}
    http = create_app(site.service).test_client()
    answer = http.post(f"{table.path}/actions", json=move, headers=table.headers(0))
    assert answer.status_code == 404
    assert table.seen()["version"] == move["version"]
