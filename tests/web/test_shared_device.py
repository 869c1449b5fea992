"""Several players at one browser."""

import random
import re

import pytest
from markupsafe import escape

from tests.web.visits import beside_the_deck, play, problem, submit

PAIR = {"seat": ["me", "shared"]}


def seen(client, path):
    return client.get(f"/api{path}").json


def do(client, path, route, **body):
    answer = client.post(
        f"/api{path}/{route}", json={"version": seen(client, path)["version"], **body}
    )
    assert answer.status_code == 200, answer.text
    return answer.json


def test_the_device_plays_each_seat_in_turn_and_nobody_is_asked_to_agree(ann):
    path = submit(ann, "focus-stacks", {"seat": ["shared", "me"], "takebacks": "on"}).location
    for seat, action in ((0, "d2-d3"), (1, "e7-e6"), (0, "a2-a3")):
        assert seen(ann, path)["seat"] == seat
        play(ann, path, action)
    undone = do(ann, path, "undo")
    assert (undone["seat"], undone["offer"], "e6" in undone["view"]["board"]) == (0, None, True)
    assert do(ann, path, "draw")["status"] == "finished"
    again = seen(ann, f"/tables/{do(ann, path, 'rematch')['rematch']}")
    assert (again["status"], again["shared"]) == ("playing", [0, 1])

    imported = ann.post("/api/tables/import", data=ann.get(f"/api{path}/export").data)
    assert imported.json["outcome"]["reason"] == "A draw was agreed."


def test_one_answer_speaks_for_the_device_and_a_friend_elsewhere_is_still_asked(ann, bob):
    path = submit(ann, "focus-classic", {"seat": ["me", "shared", "human"]}).location
    bob.post(f"{path}/sit", data={"seat": 2})
    assert do(ann, path, "draw")["offer"]["waiting"] == [2]
    do(bob, path, "offer", accept=False)
    assert do(bob, path, "draw")["offer"]["waiting"] == [0, 1]
    assert do(ann, path, "offer", accept=True)["status"] == "finished"


def test_a_holder_who_leaves_takes_the_shared_seat_along(ann):
    path = submit(ann, "focus-classic", {"seat": ["me", "shared", "human"]}).location
    freed = ann.post(f"/api{path}/seats/0/free").json
    assert [player["name"] for player in freed["players"]] == [None] * 3


def test_a_device_is_shared_only_by_somebody_who_sits_and_never_in_a_rated_game(ann):
    assert "of their own" in problem(submit(ann, "focus-stacks", {**PAIR, "rated": "on"}))
    assert "take a seat" in problem(submit(ann, "focus-stacks", {"seat": ["shared", "shared"]}))


def test_those_who_share_a_device_can_be_named(ann):
    seats = {"seat": ["me", "", "shared", "shared"], "guest": ["", "Nobody", " Bea ", ""]}
    players = seen(ann, submit(ann, "focus-classic", seats).location)["players"]
    assert [player["name"] for player in players[1:]] == ["Bea", "Guest 3"]
    refused = submit(ann, "focus-stacks", {**PAIR, "guest": ["", "Strong bot"]})
    assert problem(refused).count("Seat 2: ") == 1 and 'value="Strong bot"' in refused.text


@pytest.mark.parametrize("route", ["", "?hand=0", "/frame", "/frame?hand=1", "/frame?at=3&hand=1"])
def test_no_card_is_sent_under_the_cover(ann, route):
    path = submit(ann, "focus-icehouse", PAIR).location
    cards = "|".join(re.escape(card["name"]) for card in seen(ann, path)["view"]["hand"])
    assert re.search(cards, beside_the_deck(ann.get(f"{path}/frame?hand=0")))
    answer = ann.get(path + route)
    assert answer.status_code == 200
    assert not re.search(cards, beside_the_deck(answer))


@pytest.mark.parametrize("query", ["", "?hand=0"])
def test_a_shared_position_shows_no_hand(ann, query):
    path = submit(ann, "focus-icehouse", PAIR).location
    shown = seen(ann, path)
    page = ann.get(f"{path}/positions/{shown['version']}{query}")
    assert page.status_code == 200
    assert not any(escape(card["name"]) in beside_the_deck(page) for card in shown["view"]["hand"])


def test_a_standing_answer_never_moves_the_cover(site, ann):
    path = submit(ann, "focus-icehouse", {"seat": ["me", "shared", "shared"]}).location
    rng, passes = random.Random(0), 0
    for _ in range(60):
        shown = seen(ann, path)
        if shown["seat"] and not shown["auto"]:
            do(ann, path, "auto", action="pass")
            continue
        before = ann.get(f"{path}/frame").json
        site.wait(5)
        site.sweep()
        after = ann.get(f"{path}/frame").json
        passes += after["version"] > before["version"]
        # Unless the device's holder was only waiting, it is the same player's after the passes.
        assert after["covered"] == before["covered"] or not shown["legal"]
        if legal := seen(ann, path)["legal"]:
            play(ann, path, rng.choice(legal)["action"])
    assert passes
