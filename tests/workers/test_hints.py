from tests.servers import eventually
from tests.site import refusal


def ready(table, seat, route):
    def ask():
        answer = table.post(seat, route).raise_for_status().json()
        return answer["ready"] and answer

    return eventually(ask, route)


def test_a_hint_finds_the_winning_move_and_changes_nothing(server):
    position = {"board": {"a1": [0], "b2": [1]}, "to_move": 0}
    table = server.table(["human", "bot:easy"], options={"position": position})
    hint = ready(table, 0, "hint")["actions"]
    assert hint == [{"action": "a1-b2", "label": hint[0]["label"], "picks": ["a1", "b2"]}]
    assert table.seen()["version"] == 3


def test_there_are_no_hints_against_people_and_no_review_before_the_end(site):
    table = site.table()
    assert table.seen(0)["hints"] is False
    assert refusal(table.post(0, "hint")) == (403, "not-yours")
    assert refusal(table.post(0, "review")) == (409, "not-now")


def test_a_hint_goes_before_a_review_and_neither_is_queued_twice(site):
    table, queues = site.table(["human", "bot:easy"]), site.service.queues
    for _ in range(3):
        table.post(0, "hint")
    table.play(0, "e1-e2")
    table.do(0, "resign")
    for _ in range(3):
        progress = table.post(0, "review").json()
    assert (progress["ready"], progress["done"], progress["total"]) == (False, 0, 2)
    assert queues.turns.job_ids == [f"hint-{table.id}-0-3"]
    assert queues.background.job_ids == [f"review-{table.id}-0"]
