"""What the page is told of a review, and of an attempt at a better move."""

import pytest

from tabletop.tables.commits import encode
from tabletop.tables.picture import SeenAction
from tabletop_study import estimates, reviews
from tabletop_study.report import Assessment, Mistake
from tabletop_study.reviews import Review
from tests.web.visits import play, start
from tests.workers.test_hints import ready

AS_JSON = {"Accept": "application/json"}


@pytest.mark.parametrize(("ruleset", "theirs"), [("focus-icehouse", []), ("focus-stacks", ["x"])])
def test_a_review_marks_no_rivals_card_in_my_hand(site, monkeypatch, ruleset, theirs):
    ann, bob = site.app.test_client(), site.app.test_client()
    better = (SeenAction("x", "X", ("x",)),)
    found = Review(True, 1, 1, [], [Mistake(seat, 3, 4, 0.2, "Y", better) for seat in (0, 1)])
    monkeypatch.setattr("tabletop_study.reviews.review", lambda *_: found)
    marked = ann.post(f"{start(ann, bob, ruleset)}/review").json["mistakes"]
    assert [mistake["better"][0]["picks"] for mistake in marked] == [["x"], theirs]


def test_an_attempt_is_judged_only_where_the_review_knows_a_better_move(site):
    ann, bob = site.app.test_client(), site.app.test_client()
    path = start(ann, bob, "focus-stacks", {"option.position": '{"board":{"d4":[0],"e5":[1]}}'})
    at = ann.get(f"/api{path}").json["version"]

    def attempt(*actions):
        return ann.post(f"{path}/attempt", data={"at": at, "action": [*actions]}, headers=AS_JSON)

    play(ann, path, "d4-e4")
    known = Assessment((0.9, 0.1), (SeenAction("d4-e5", "", ()),))
    redis, id = site.service.queues.redis, path.rpartition("/")[2]
    redis.hset(reviews.review_key(id), at, encode(known))
    assert attempt().json["field"] == "at"
    play(bob, path, "e5-e4")
    assert attempt("a1-a2").json["code"] == "illegal-action"
    assert "turn is over" in attempt("d4-d5", "e5-d5").json["detail"]
    assert attempt("d4-c3").json["verdict"] == "thinking"
    for chances, verdict in (((0.85, 0.15), "good"), ((0.7, 0.3), "worse"), (None, "unclear")):
        found = estimates.Estimate(True, (), chances)
        redis.set(estimates.estimate_key(id, at, ["d4-c3"]), encode(found))
        assert attempt("d4-c3").json["verdict"] == verdict


def test_a_review_marks_the_move_that_lost_and_shows_a_better_one(server):
    position = {"board": {"a1": [0], "b2": [1]}, "to_move": 0}
    table = server.table(options={"position": position})
    table.play(0, "a1-a2")
    assert table.play(1, "b2-a2")["outcome"]["winners"] == [1]
    review = ready(table, None, "review")
    assert [round(point["chances"][0]) for point in review["points"]] == [1, 0, 0]
    (mistake,) = review["mistakes"]
    assert (mistake["seat"], mistake["at"], mistake["better"][0]["action"]) == (0, 3, "a1-b2")
