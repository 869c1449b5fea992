"""A person's tables, challenges, and the stream that tells of them."""

import json
import subprocess
import sys

from tabletop_club import inbox
from tests.club.members import Cup, Member, game
from tests.servers import ROOT, eventually
from tests.site import refusal


def ids(tables):
    return [table["id"] for table in tables]


def test_what_waits_for_you_comes_first_by_time_left_however_old(site, ann, bob):
    days = [
        game(ann, bob, clock={"per_move_seconds": n * 86_400, "starts": "seated"}) for n in (3, 1)
    ]
    no_clock = game(ann, bob)
    site.wait(1)
    theirs = [game(bob, ann) for _ in range(22)]
    theirs[0].do(0, "draw")
    first = ann.get("me/tables").json()
    assert ids(first["tables"][:4]) == [days[1].id, days[0].id, no_clock.id, theirs[0].id]
    assert [t["waiting_for"] for t in first["tables"][:5]] == [*["turn"] * 3, "offer", None]
    assert first["tables"][0]["seconds_left"] == 86_399
    assert len({*ids(first["tables"]), *ids(ann.inbox(cursor=first["next"]))}) == 25
    assert bob.page("/").text.count(">Your turn<") == 22


def test_tables_that_are_only_hosted_or_imported_are_there(site, ann, bob):
    hosted, export = ann.open(), site.table().get(None, "export").content
    imported = site.http.post("/api/tables/import", content=export, headers=ann.headers).json()
    assert {*ids(ann.inbox())} == {hosted.id, imported["id"]}
    assert bob.inbox() == []


def test_the_offer_of_a_rematch_waits_for_a_day(site, ann, bob):
    table = game(ann, bob)
    table.do(0, "resign"), table.do(0, "rematch")
    assert [(t["id"], t["waiting_for"]) for t in bob.inbox()] == [(table.id, "offer")]
    site.wait(86_401)
    assert [(t["id"], t["waiting_for"]) for t in bob.inbox()] == [(table.id, None)]


def test_finished_games_are_found_by_game_opponent_and_result(site, ann, bob, monkeypatch):
    monkeypatch.setattr(inbox, "_BATCH", 2)
    monkeypatch.setattr(inbox, "_SEARCHED", 2)
    tables = [game(ann, bob), game(bob, ann, ruleset="focus-classic"), game(ann, "bot:easy")]
    tables[0].do(0, "resign"), tables[1].do(0, "resign"), tables[2].do(0, "draw")

    def found(**search):
        page = ann.get("me/tables", **search).json()
        later = found(**search | {"cursor": page["next"]}) if page["next"] else []
        return sorted([[t.id for t in tables].index(id) for id in ids(page["tables"])] + later)

    assert found(status="finished") == [0, 1, 2]
    assert [found(result=result) for result in ("lost", "won", "drawn")] == [[0], [1], [2]]
    assert found(opponent=bob.id) == found(opponent=" BOB") == [0, 1]
    assert found(ruleset="focus-stacks", opponent="easy") == [2]
    assert found(opponent="Ann") == []


def test_a_kept_seat_is_only_for_its_person(site, ann, bob):
    table = ann.open(["human", f"person:{bob.id}"], title="Friday <match>")
    assert [(t["waiting_for"], t["title"]) for t in bob.inbox()] == [
        ("challenge", "Friday <match>")
    ]
    assert refusal(ann.post(f"tables/{table.id}/seats/1")) == (403, "not-yours")
    assert refusal(table.post(None, "seats/1", name="Bob")) == (403, "not-yours")
    assert refusal(bob.post(f"tables/{table.id}/seats/0")) == (409, "not-now")
    assert refusal(ann.post(f"tables/{table.id}/decline")) == (403, "not-yours")
    ann.sit(table, 0), bob.sit(table, 1)
    assert table.seen()["status"] == "playing"
    page = site.http.get(f"/tables/{table.id}").text
    assert '<meta property="og:title" content="Friday &lt;match&gt;">' in page
    export = table.get(None, "export").content
    assert bob.id.encode() not in export
    assert site.imported(export).seen()["players"][1]["person"] is None


def test_declining_closes_a_table_for_two_and_opens_a_seat_at_a_larger_one(site, ann, bob):
    two = ann.open(["human", f"person:{bob.id}"])
    three = ann.open(["human", "human", f"person:{bob.id}"], "focus-classic")
    answers = [bob.post(f"tables/{table.id}/decline").json() for table in (two, three)]
    assert [answer["status"] for answer in answers] == ["finished", "waiting"]
    assert bob.inbox() == []
    ann.sit(three, 2)
    for table in (two, three):
        site.imported(table.get(None, "export").content, sit=False)


def test_a_challenge_names_a_person_once(site, ann, bob):
    for seats in (["human", "person:nobody"], ["human", "person:"], [f"person:{bob.id}"] * 2):
        assert ann.post("tables", ruleset="focus-stacks", seats=seats).json()["field"] == "seats"


def test_only_so_many_challenges_can_wait(site, ann, bob, monkeypatch):
    monkeypatch.setattr("tabletop_club.access.MAX_CHALLENGES", 1)
    asked = {"ruleset": "focus-stacks", "seats": ["human", f"person:{bob.id}"]}
    first = ann.post("tables", **asked).json()["id"]
    assert refusal(ann.post("tables", **asked)) == (429, "too-fast")
    bob.post(f"tables/{first}/decline")
    assert ann.post("tables", **asked).is_success


def events_of(stream):
    lines = stream.iter_lines()
    for line in lines:
        if line.startswith("event: "):
            next(lines)
            yield (
                line.removeprefix("event: "),
                json.loads(next(lines).removeprefix("data: "))["table"],
            )


def test_one_stream_tells_of_everything_and_ends_with_its_person(server):
    ann, bob = Member(server.http, "Ann"), Member(server.http, "Bob")
    waiting = game(ann, bob)
    with server.http.stream("GET", "/api/me/stream", headers=ann.headers) as stream:
        events = events_of(stream)
        assert next(events) == ("turn", waiting.id)
        table = bob.open(["human", f"person:{ann.id}"])
        assert next(events) == ("challenge", table.id)
        bob.sit(table, 0), ann.sit(table, 1)
        table.play(0, "e2-e3")
        assert next(events) == ("turn", table.id)
        table.do(0, "chat", text="This calls nobody"), table.do(0, "draw")
        assert next(events) == ("offer", table.id)
        table.do(1, "offer", accept=True)
        assert next(events) == ("end", table.id)
        ann.form("/me", do="delete")
        assert list(events) == []


def test_an_end_between_two_connections_is_told(server):
    ann, bob = Member(server.http, "Ann"), Member(server.http, "Bob")
    old, table, other = (game(ann, bob) for _ in range(3))
    old.do(1, "resign")
    with server.http.stream("GET", "/api/me/stream", headers=ann.headers) as stream:
        assert next(events_of(stream))[0] == "turn"
    table.do(1, "resign")
    with server.http.stream("GET", "/api/me/stream", headers=ann.headers) as stream:
        events = events_of(stream)
        assert [next(events), next(events)] == [("end", table.id), ("turn", other.id)]


def test_a_live_list_is_sent_the_row_that_changed(server):
    ann, bob = Member(server.http, "Ann"), Member(server.http, "Bob")
    tables = [game(ann, bob) for _ in range(12)]
    cookie = {"Cookie": f"tabletop={ann.token}"}
    with server.http.stream("GET", "/lists/mine/live", headers=cookie) as stream:
        lines = stream.iter_lines()
        parts = (json.loads((next(lines), next(lines))[1][6:]) for x in lines if x == "event: part")
        rows = next(parts)
        tables[5].play(0, "e2-e3")
        patch = next(parts)
    new = "".join(piece for piece in patch if isinstance(piece, str))
    assert tables[5].id in new
    assert new.count("<li") == 1
    drawn = "".join(x if isinstance(x, str) else "".join(rows[slice(*x)]) for x in patch)
    assert drawn == ann.page("/lists/mine/live?once").json()


def test_a_player_hears_of_a_refusal_and_of_a_new_round(site, ann, bob):
    table, cup = ann.open(["human", f"person:{bob.id}"]), Cup(site, 2)
    bob.post(f"tables/{table.id}/decline").raise_for_status()
    round = cup.start()["tables"][0]

    def updates(member):
        return [tuple(each.values()) for each in member.page("/watched").json()[0][1]["updates"]]

    assert (updates(ann), updates(bob)) == ([(table.id, "Your challenge was declined")], [])
    assert updates(cup.seated(round)[1]) == [(round, "Cup, round 1 has begun")]
    assert ann.inbox() == []


def test_no_rematch_is_offered_against_somebody_who_has_gone(site, ann, bob):
    table = game(ann, bob)
    assert "rematch" in table.do(0, "resign")["can"]
    bob.form("/me", do="delete")
    assert "rematch" not in table.seen(0)["can"]


def test_the_example_bot_plays_many_games_at_once(server):
    path, ann = ROOT / "examples/program/random_bot.py", Member(server.http, "Ann")
    assert len(path.read_text().splitlines()) <= 40
    bot = Member(server.http, "Dice", bot=True)
    with subprocess.Popen([sys.executable, path, server.url, bot.token]) as process:
        try:
            tables = [ann.open([f"person:{bot.id}", "human"]) for _ in range(4)]
            for table in tables:
                ann.sit(table, 1)
            for table in tables:
                while (shown := table.await_turn(1))["version"] < 8:
                    table.play(1, shown["legal"][0]["action"])
            tables[0].do(1, "draw")
            eventually(lambda: tables[0].seen()["offer"] is None)
        finally:
            process.kill()
