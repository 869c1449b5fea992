import pytest

from tests.site import Site, refusal
from tests.tables.games import Counting, registry_with

WEEK = 7 * 86_400


def test_a_seat_is_taken_once_and_the_last_one_starts_the_game(site):
    table = site.table(sit=False)
    table.sit(1, "  Ada   L ")
    assert refusal(table.post(None, "seats/1", name="Late")) == (409, "seat-taken")
    assert refusal(table.post(None, "seats/2", name="Extra")) == (404, "not-found")
    assert (table.seen()["status"], table.seen()["to_act"]) == ("waiting", [])
    table.sit(0)
    assert (table.seen()["status"], table.seen()["players"][1]["name"]) == ("playing", "Ada L")


@pytest.mark.parametrize("name", ["", "  ", "x" * 41, "a\x1b[2Jb", "a\u202eb", None, 3])
def test_a_bad_name_is_refused(site, name):
    answer = site.table(sit=False).post(None, "seats/0", name=name)
    assert (refusal(answer), answer.json()["field"]) == ((422, "bad-field"), "name")


def test_only_the_host_seats_a_bot_or_cancels_and_only_before_the_start(site):
    table, unwanted = site.table(sit=False), site.table(sit=False)
    table.sit(0)
    assert refusal(table.post(0, "seats/1/bot", level="easy")) == (403, "not-yours")
    assert refusal(table.post(0, "cancel")) == (403, "not-yours")
    assert refusal(table.post("host", "seats/1/bot", level="godlike")) == (422, "bad-field")
    assert table.post("host", "seats/1/bot", level="easy").json()["status"] == "playing"
    assert refusal(table.post("host", "cancel")) == (409, "not-now")
    assert unwanted.post("host", "cancel").json()["status"] == "finished"
    assert refusal(unwanted.post(None, "seats/0", name="Late")) == (409, "not-now")


def test_resigning_gives_the_game_to_the_other_of_two(site):
    outcome = site.table().do(1, "resign")["outcome"]
    said = {"winners": [0], "reason": "Black resigned.", "text": "Seat 0 wins."}
    assert outcome == {**said, "scores": None, "places": None, "lost": False}


def test_with_more_than_two_a_bot_takes_over_from_whoever_resigns(redis_url):
    site = Site(redis_url, registry_with(Counting))
    table = site.table(["human"] * 3, "counting")
    shown = table.do(0, "resign")
    assert (shown["status"], shown["legal"], shown["players"][0]["bot"]) == (
        "playing",
        [],
        "medium",
    )
    assert table.history()[-1]["text"] == "Seat 0 resigned. The medium bot took over as Player 1."
    late = table.post(0, "actions", action="1", version=shown["version"])
    assert refusal(late) == (403, "not-yours")
    assert f"turn-{table.id}-0-{shown['version']}" in site.service.queues.turns.job_ids


def test_a_seat_that_keeps_the_others_waiting_a_week_can_go_to_a_bot(site):
    table, timed = site.table(), site.table(clock={"per_move_seconds": 2 * WEEK})
    site.wait(WEEK - 1)
    table.do(0, "chat", text="Soon!")
    assert refusal(table.post(1, "seats/0/bot")) == (409, "not-now")
    site.wait(1)
    assert (table.seen(1)["replaceable"], timed.seen(1)["replaceable"]) == ([0], [])
    assert refusal(timed.post(1, "seats/0/bot")) == (409, "not-now")
    assert refusal(table.post(None, "seats/0/bot")) == (403, "not-yours")
    assert table.post(1, "seats/0/bot").json()["players"][0]["left"] == "idle"


def test_a_second_token_plays_the_same_seat_and_none_is_stored(site):
    table = site.table()
    table.tokens["phone"] = table.post(0, "tokens").json()["token"]
    assert table.play("phone", "e2-e3")["seat"] == 0
    stored = b"".join(entry.record for entry in site.stored(table)).decode()
    assert not [token for token in table.tokens.values() if token in stored]


def test_chat_is_for_the_seats_alone(site):
    table = site.table()
    table.do(0, "chat", text="a secret plan")
    assert table.seen(1)["chat"] == [{"seat": 0, "text": "a secret plan"}]
    assert refusal(table.post(None, "chat", text="boo")) == (403, "not-yours")
    assert refusal(table.post(0, "chat", text="x" * 501)) == (422, "bad-field")
    for route in ("", "history", "export"):
        assert "secret plan" not in table.get(None, route).text


def test_a_guest_can_leave_and_the_host_can_free_any_seat_until_the_start(site):
    table = site.table(["human", "human", "bot:easy", "human"], "focus-classic", sit=False)
    table.sit(0), table.sit(1)
    assert refusal(table.post(0, "seats/1/free")) == (403, "not-yours")
    for _ in range(2):
        assert table.post(0, "seats/0/free", key="again").json()["seat"] is None
    assert refusal(table.get(0)) == (401, "unknown-token")
    assert refusal(table.post("host", "seats/0/free")) == (409, "not-now")
    for seat in (1, 2):
        table.do("host", f"seats/{seat}/free")
    for seat in range(4):
        table.sit(seat, f"New {seat}")
    assert refusal(table.post(0, "seats/0/free")) == (409, "not-now")
    assert site.imported(table.get(None, "export").content).seen()["status"] == "playing"


@pytest.mark.parametrize("seats", [["me", "human"], ["human", "human"]])
def test_a_host_can_cancel_from_a_second_device(site, seats):
    laptop, phone, guest = (site.app.test_client() for _ in range(3))
    laptop.get("/")
    path = laptop.post("/games/focus-stacks/new", data={"seat": seats}).location
    token = laptop.post(f"/api{path}/tokens").json["token"]
    phone.post(f"{path}/carry", data={"token": token})
    assert guest.post(f"/api{path}/cancel").status_code == 403
    assert phone.post(f"/api{path}/cancel").json["status"] == "finished"


def test_winners_who_share_a_name_go_by_their_seats(redis_url):
    site = Site(redis_url, registry_with(Counting))
    table = site.table(["bot:easy", "bot:easy"], "counting")
    site.move(table, 0, 3)
    assert table.seen()["outcome"]["text"] == "Player 1 wins."
