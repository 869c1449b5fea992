"""Ratings, and fair play in the games that count."""

import pytest
from openskill.models import PlackettLuce

from tabletop_ratings.ladder import Ladders, Rated
from tests.club.members import Member, end, game, under_way
from tests.hosting.helpers import tabletop
from tests.servers import running_redis
from tests.site import Site, refusal


def points(mu):
    return round(1500 + 40 * (mu - 25))


def test_a_rated_game_counts_once_as_openskill_says(site, ann, bob):
    model = PlackettLuce()
    (lost,), (won,) = model.rate([[model.rating()], [model.rating()]], ranks=[1, 0])
    table = under_way(site, ann, bob, rated=True)
    table.do(0, "resign")
    news = [each.message for n in range(16) for each in site.service.outbox.after(n, b"0-0")]
    for _ in range(2):
        site.sweep()
        for each in news:
            site.service.outbox.post(each)
    assert ann.rating() == {"rating": points(lost.mu), "games": 1}
    assert bob.rating() == {"rating": points(won.mu), "games": 1}
    board = [row["person"] for row in site.http.get("/api/ratings/focus-stacks").json()["ratings"]]
    assert board.index(bob.id) < board.index(ann.id)
    table.do(0, "rematch")
    assert bob.get(f"tables/{table.do(1, 'rematch')['rematch']}").json()["rated"]


def test_other_games_forks_and_imports_never_count(site, ann, bob):
    rated, casual = game(ann, bob, rated=True), game(ann, bob)
    rated.play(0, "e2-e3")
    at = rated.play(1, "e7-e6")["version"]
    export = rated.do(0, "resign") and rated.get(None, "export").content
    casual.do(0, "resign")
    fork = ann.post(f"tables/{rated.id}/fork", at=at, seats=["human", "bot:easy"]).json()
    imported = site.http.post("/api/tables/import", content=export, headers=ann.headers).json()
    site.sweep()
    assert (fork["rated"], imported["rated"], ann.rating()["games"]) == (False, False, 1)


def four_seats(site, left, winners):
    """The ratings after a game of partners, in which these seats left and those won."""
    people = [Member(site.http, f"P{n}") for n in range(4)]
    table = under_way(site, *people, ruleset="focus-classic", options={"teams": True}, rated=True)
    for seat in left:
        table.do(seat, "resign")
    end(site, table, winners)
    return [each.rating("focus-classic")["rating"] for each in people]


def test_partners_move_together_and_a_leaver_comes_last(site):
    model = PlackettLuce()
    teams = [[model.rating(), model.rating()] for _ in range(2)]
    won, lost = (points(team[0].mu) for team in model.rate(teams, ranks=[0, 1]))
    assert four_seats(site, [], ()) == [1500] * 4
    assert four_seats(site, [], (1, 3)) == [lost, won, lost, won]
    assert four_seats(site, [1], (1, 3)) == [lost, lost, lost, won]


def test_a_bot_is_on_the_same_scale_counts_once_and_gives_no_draw(site, ann):
    table = under_way(site, ann, "bot:easy", "bot:easy", ruleset="focus-icehouse", rated=True)
    assert refusal(table.post(0, "draw", version=table.seen()["version"])) == (409, "not-now")
    end(site, table, (2,))
    rows = site.http.get("/api/ratings/focus-icehouse").json()["ratings"]
    assert [(row["name"], row["person"], row["games"]) for row in rows] == [
        ("Easy bot", None, 1),
        ("Ann", ann.id, 1),
    ]
    assert "bot-badge" in ann.page("/games/focus-icehouse/ratings").text
    assert refusal(site.http.get("/api/ratings/chess")) == (404, "not-found")


def test_a_game_that_is_pruned_before_the_reaction_still_counts_once(site, ann, bob, tmp_path):
    site.wait(-10)
    table = under_way(site, ann, bob, rated=True)
    table.do(0, "resign")
    tabletop("prune", tmp_path, "--older-than", 0, "--redis-url", site.service.store.url)
    assert site.stored(table) == []
    site.imported((tmp_path / f"{table.id}.jsonl").read_bytes())
    site.sweep()
    assert bob.rating()["games"] == 1


def test_a_restore_neither_forgets_nor_repeats(site, registry, ann, bob, tmp_path):
    asked = {"name": "Cup", "format": "knockout", "settings": {"ruleset": "focus-stacks"}}
    cup = f"tournaments/{ann.post('tournaments', **asked).json()['id']}"
    ann.post(f"{cup}/join"), bob.post(f"{cup}/join")
    (final,) = ann.post(f"{cup}/start").json()["tables"]
    under_way(site, ann, bob, rated=True).do(0, "resign")
    site.sweep()
    under_way(site, ann, bob, rated=True).do(0, "resign")
    ann.post(f"tables/{final}/resign")
    tabletop("backup", tmp_path / "club", "--redis-url", site.service.store.url)
    with running_redis(tmp_path / "new") as url:
        tabletop("restore", tmp_path / "club", "--redis-url", url)
        restored = Site(url, registry)
        restored.sweep()
        bob.http = restored.http
        assert (bob.rating()["games"], len(bob.inbox())) == (2, 3)
        assert bob.get(cup).json()["winners"] == [bob.id]
        assert "<polyline" in bob.page(f"/people/{bob.id}").text
        assert "0 faults" in tabletop("verify", "--redis-url", url).output


def test_a_rated_seat_is_a_persons_and_has_no_takebacks(site, ann, bob):
    assert refusal(ann.open(rated=True).post(None, "seats/0", name="Who")) == (403, "not-yours")
    table = game(ann, bob, rated=True, takebacks=True)
    version = table.play(0, "e2-e3")["version"]
    assert refusal(table.post(0, "undo", version=version)) == (409, "not-now")


@pytest.mark.parametrize("is_rated", [True, False], ids=["rated", "tournament"])
def test_nobody_gets_help_while_a_game_that_counts_is_on(site, admin, ann, is_rated):
    if is_rated:
        id = game(ann, "bot:easy", rated=True).id
    else:
        asked = {"name": "Cup", "format": "knockout", "settings": {"ruleset": "focus-stacks"}}
        cup = f"tournaments/{ann.post('tournaments', **asked).json()['id']}"
        ann.post(f"{cup}/join"), ann.post(f"{cup}/join", bot="easy")
        (id,) = ann.post(f"{cup}/start").json()["tables"]
    path, seats = f"tables/{id}", ["human", "bot:strong"]
    shown = ann.get(path).json()
    assert not ({"fork", "export"} & set(shown["can"]) or shown["hints"])
    assert refusal(ann.post(f"{path}/hint")) == (403, "fair-play")
    for who in (ann, admin):
        for answer in (
            who.get(f"{path}/export"),
            who.post(f"{path}/fork", at=shown["version"], seats=seats),
            who.post(f"{path}/again"),
            who.post(f"{path}/analysis", at=shown["version"]),
        ):
            assert refusal(answer) == (403, "fair-play")
        assert who.post(f"{path}/review").is_error
        assert who.post(f"{path}/estimate", at=shown["version"]).is_error
        assert who.form(f"/{path}/fork", at=shown["version"], seat=seats).status_code == 403
    ann.post(f"{path}/resign")
    assert ann.get(f"{path}/export").is_success


def test_a_long_ladder_is_folded_from_its_snapshot(site, monkeypatch):
    monkeypatch.setattr("tabletop.service.logs._SNAPSHOT_EVERY", 10)
    ladders = site.service.logs(Ladders)
    ladders.begin("long")
    for n in range(25):
        result = Rated(f"t{n}", (("a", 26 + n, 8), ("b", 24 - n, 8)))
        whole = ladders.do("long", lambda ladder, result=result: [result])
    assert [whole.changes_at(id) for id in ("t2", "t24", "t")] == [[40, -40], [40, -40], None]
    folded, fold = [], Ladders.fold
    monkeypatch.setattr(Ladders, "fold", lambda *args: folded.extend(args[-1]) or fold(*args))
    cold = Site(site.service.store.url, site.service.registry).service.logs(Ladders).load("long")
    assert (cold.skills, cold.results, len(folded)) == (whole.skills, whole.results, 6)
