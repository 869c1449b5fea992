"""A table's page and the frames that keep it up to date."""

import json
import re

import msgspec
import pytest

from tabletop.tables.picture import SeenTable
from tabletop.web.pages import words
from tests.web.visits import DECK, beside_the_deck, confirmed, play, start, submit

FRAME = re.compile(rb"event: frame\n.*\ndata: (.*)")


def test_a_stream_leads_up_to_the_present_step_by_step(ann, bob):
    path = start(ann, bob, "countdown", {"option.stones": "9"})
    first, *later = [play(client, path, "1") for client in (ann, bob, ann, bob)]
    with ann.get(f"{path}/stream?after={first}") as stream:
        frames = [json.loads(x) for x in FRAME.findall(next(stream.response))]
    assert [frame["version"] for frame in frames] == later
    assert [frame["entries"][-1]["version"] for frame in frames] == later
    assert [bool(frame["legal"]) for frame in frames] == [False, False, True]
    assert ann.get(f"{path}/frame?after={later[-1]}").json is None


def test_a_frame_after_an_undo_corrects_the_lines_already_sent(ann, bob):
    path = start(ann, bob, "countdown", {"option.stones": "9", "takebacks": "on"})
    undone = [play(ann, path, "1"), play(bob, path, "2")]
    offered = ann.post(f"/api{path}/undo", json={"version": undone[-1]}).json["version"]
    bob.post(f"/api{path}/offer", json={"accept": True, "version": offered})
    entries = ann.get(f"{path}/frame?after={offered}").json["entries"]
    assert [entry["version"] for entry in entries if entry["undone"]] == undone


def test_no_page_shows_a_spectator_a_card_in_a_hand(app, ann, bob):
    deck = {"option.deck.own": "30 Zanzibar {green land}\n30 Zeppelin {red summon}"}
    path = start(ann, bob, "focus-icehouse", confirmed(submit(ann, "focus-icehouse", deck)))
    dealt, spectator = ann.get(f"/api{path}").json["version"], app.test_client()
    for address in (path, f"{path}/frame", f"{path}/frame?at={dealt}"):
        assert re.search("Zanzibar|Zeppelin", beside_the_deck(ann.get(address)))
        assert not re.search("Zanzibar|Zeppelin", beside_the_deck(spectator.get(address)))
    assert ann.get(f"{path}?reveal=1").status_code == 403
    assert ann.get(f"{path}/frame?at={dealt}&reveal=1").status_code == 403


def test_a_wrong_private_link_gives_no_seat(ann, bob):
    path = submit(ann, "countdown").location
    for token in ("", "guess"):
        assert bob.post(f"{path}/carry", data={"token": token}).status_code == 401
    assert bob.get(f"/api{path}").json["seat"] is None


def test_clocks_in_words():
    assert words.clock({"seconds": 90, "increment": 1}) == "90 seconds + 1 second a turn"
    assert words.clock({"per_move_seconds": 172_800, "increment": 0}) == "2 days a move"


def test_players_who_share_a_name_go_by_their_seats(ann):
    path = submit(ann, "focus-classic", {"seat": ["me", "bot:easy", "bot:easy"]}).location
    table = msgspec.convert(ann.get(f"/api{path}").json | {"tags": {}}, SeenTable)
    assert [words.player(table, seat) for seat in range(3)] == ["Guest 1", "Black", "Gold"]


def test_one_of_three_who_resigns_is_told_of_the_bot_and_offered_a_new_game(ann):
    path = submit(ann, "focus-classic", {"seat": ["me", "bot:easy", "bot:easy"]}).location
    before = ann.get(f"{path}/frame").json
    assert "leave your seat to a bot" in before["parts"]["controls"]
    assert "New game" not in before["parts"]["controls"]
    ann.post(f"/api{path}/resign", json={"version": before["version"]})
    after = ann.get(f"{path}/frame").json
    assert after["status"] == "playing"
    assert "New game" in after["parts"]["controls"]


def test_a_stream_sends_only_the_parts_that_changed_and_pings_with_an_event(ann, bob, monkeypatch):
    monkeypatch.setattr("tabletop.web.streams.PAGE_PING_SECONDS", 0.01)
    path = start(ann, bob, "countdown")
    with ann.get(f"{path}/stream") as stream:
        assert b'"board"' in next(stream.response)
        assert next(stream.response) == b"event: ping\ndata:\n\n"
        bob.post(f"/api{path}/chat", json={"text": "Hello"})
        sent = next(each for each in stream.response if each.startswith(b"event: frame"))
    assert list(json.loads(sent.partition(b"data: ")[2])["parts"]) == ["chat"]


def test_a_guest_sees_the_deck_before_sitting_down(ann, bob):
    usual = bob.get(submit(ann, "focus-icehouse").location).text
    assert "Deck: Five colours" in usual
    pasted = confirmed(submit(ann, "focus-icehouse", {"option.deck.own": DECK}))
    assert "<li>30 Forest</li>" in bob.get(submit(ann, "focus-icehouse", pasted).location).text


@pytest.mark.parametrize(
    ("host", "travels"),
    [("192.0.2.7:8000", True), ("games.example", True), ("127.0.0.1", False), ("[::1]", False)],
)
def test_a_link_that_another_device_can_follow_has_a_qr_code(ann, host, travels):
    site = {"base_url": f"http://{host}"}
    path = ann.post("/games/countdown/start", **site).location
    for text in (ann.get(path, **site).text, ann.post(f"{path}/private-link", **site).json["html"]):
        assert f'value="http://{host}{path}' in text
        assert ('class="qr-code"' in text, "only on this computer" in text) == (
            travels,
            not travels,
        )
