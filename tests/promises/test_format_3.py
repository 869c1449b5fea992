"""A backup of format 3 opens whole.

The files in format-3/ are never rewritten. club.json has the ids and keys of club.jsonl, a private
club whose folder plugins, the house rule `lake` and the kit game `pig`, are not installed here.
"""

import json
from pathlib import Path

import httpx
import pytest

from tabletop.bots.trainee import read_network
from tabletop.service import learning
from tests.hosting.helpers import tabletop
from tests.lab.test_lab import Lab
from tests.site import refusal

pytestmark = pytest.mark.slow

STORED = Path(__file__).with_name("format-3")
CLUB = json.loads((STORED / "club.json").read_text(encoding="utf-8"))


class Club(Lab):
    """Ann, the admin, has a browser's cookie. Bob and Cy have tokens."""

    def __init__(self, redis_url):
        super().__init__(redis_url, None, private=True)
        self.ann = self._client(cookies=CLUB["cookie"])
        self.bob, self.cy = (
            self._client(headers={"Authorization": f"Bearer {CLUB['tokens'][name]}"})
            for name in ("bob", "cy")
        )

    def _client(self, **keys):
        return httpx.Client(transport=httpx.WSGITransport(self.app), base_url="http://site", **keys)


@pytest.fixture
def club(redis_url, monkeypatch):
    monkeypatch.setattr("tabletop.storage.store.Store.now", lambda store: CLUB["time"])
    club = Club(redis_url)
    club.service.store.redis.flushall()
    assert tabletop("restore", STORED / "club.jsonl", "--redis-url", redis_url).exit_code == 0
    yield club
    assert " 0 faults" in tabletop("verify", "--redis-url", redis_url).output


def get(client, path):
    return client.get(path).raise_for_status().json()


def table(name):
    return f"/api/tables/{CLUB[name]}"


def test_it_is_private_and_its_people_and_invitation_get_in(club):
    assert club.service.privacy.recorded() is True
    assert refusal(club.http.get("/api/tables")) == (401, "not-invited")
    for name, id in CLUB["people"].items():
        assert get(getattr(club, name), "/api/me")["id"] == id
    assert "Invite somebody" in club.ann.get("/people").text
    joining = {"name": "Di", "invitation": CLUB["invitation"]}
    assert club.http.post("/api/people", json=joining).status_code == 201


def test_a_game_goes_on_under_its_edition(club):
    lake = get(club.ann, table("lake"))
    assert (lake["title"], len(lake["marks"])) == ("By the lake", 12)
    assert lake["chat"][0]["text"] == "Mind the water"
    move = {"action": lake["legal"][0]["action"], "version": lake["version"]}
    assert club.ann.post(f"{table('lake')}/actions", json=move).status_code == 200


def test_a_kit_game_keeps_its_scores_and_its_training(club):
    assert get(club.bob, table("pig"))["outcome"]["scores"] == CLUB["scores"]
    assert club.ann.get(f"/tables/{CLUB['pig']}").status_code == 200
    game = club.service.tables.load(CLUB["pig"]).game
    assert learning.record_of(club.service, game).trials
    network = read_network(learning.weights_of(club.service, game, "checkpoint"))
    assert network.weights["second"].any()


def test_the_analysis_and_the_challenges_are_as_they_were(club):
    assert get(club.ann, f"{table('analysis')}/history")["entries"][-1]["comment"] == "Solid"
    assert CLUB["analysis"] in club.ann.get("/lists/analyses").text
    inbox = {each["id"] for each in get(club.bob, "/api/me/tables")["tables"]}
    assert inbox & {CLUB["challenge"], CLUB["declined"]} == {CLUB["challenge"]}
    assert refusal(club.cy.post(f"{table('challenge')}/seats/1", json={})) == (403, "not-yours")
    assert club.bob.post(f"{table('challenge')}/seats/1", json={}).status_code == 201


def test_the_rated_game_under_way_is_guarded_and_then_counted(club):
    def games():
        return get(club.bob, "/api/me")["ratings"]["focus-stacks"]["games"]

    assert games() == 1
    fork = club.ann.post(f"{table('rated')}/fork", json={"at": 4, "seats": ["human", "human"]})
    assert refusal(fork) == (403, "fair-play")
    club.bob.post(f"{table('rated')}/resign", json={}).raise_for_status()
    club.sweep()
    assert games() == 2
    assert "<b>+121</b>" in club.ann.get(f"/tables/{CLUB['rated']}/rating-change").text


def test_the_tournament_plays_on_to_its_end(club):
    path = f"/api/tournaments/{CLUB['tournament']}"
    for round in (1, 2):
        game = f"/api/tables/{get(club.ann, path)['tables'][round]}"
        loser = next(each for each in (club.bob, club.cy) if get(each, game)["seat"] is not None)
        loser.post(f"{game}/resign", json={}).raise_for_status()
        club.sweep()
        club.sweep()
    ended = get(club.ann, path)
    assert (ended["status"], ended["winners"]) == ("finished", [CLUB["people"]["ann"]])
    assert [row["points"] for row in ended["standings"]] == [2, 1, 0]


def test_one_experiment_keeps_its_report_and_the_other_finishes(club):
    def games(name):
        (variant,) = get(club.ann, f"/lab/{CLUB[name]}/report.json")["variants"]
        return len(variant["games"])

    assert games("finished") == 8
    assert "<progress" in club.ann.get(f"/lab/{CLUB['experiment']}").text
    club.work()
    assert games("experiment") == 10
