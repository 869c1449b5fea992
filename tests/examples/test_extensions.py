"""The three extensions in examples/extensions, each alone in a plugins folder."""

import json
import shutil
import threading
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from math import ceil, log2

import httpx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop.rules.registry import Registry
from tabletop_tournaments import Pairing, Standings
from tests.club.members import Cup, played_out
from tests.servers import ROOT
from tests.site import Site, run_reactions


def registry_with(name, folder):
    shutil.copy(ROOT / "examples/extensions" / f"{name}.py", folder)
    return Registry.load(folder)


class Channel(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        self.send_response(status := self.server.statuses.pop() if self.server.statuses else 204)
        if status == 204:
            self.server.posts.setdefault(self.path, []).append(body)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def channel(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Channel) as server:
        server.posts, server.statuses = {}, []
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        for name in ("discord", "slack", "ntfy"):
            address = f"http://127.0.0.1:{server.server_port}/{name}"
            monkeypatch.setenv(f"{name.upper()}_WEBHOOK", address)
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.shutdown()


def test_the_webhook_tells_of_turns_and_results_and_names_stay_text(
    redis_url, tmp_path, channel, caplog
):
    site = Site(redis_url, registry_with("webhook", tmp_path))
    run_reactions(site.service)
    table = site.table(sit=False, title="Cup")
    table.sit(0, "@everyone")
    table.sit(1, "<!channel> *é*")
    run_reactions(site.service)
    table.play(0, "e2-e3")
    run_reactions(site.service)
    channel.statuses = [500]
    table.do(0, "resign")
    run_reactions(site.service, rounds=3)
    texts = ["Cup: @everyone to play.", "Cup: <!channel> *é* to play.", "Cup: <!channel> *é* wins."]
    assert channel.posts["/ntfy"] == texts
    slack, discord = (list(map(json.loads, channel.posts[x])) for x in ("/slack", "/discord"))
    assert slack[2] == {"text": "Cup: &lt;!channel&gt; *é* wins.", "mrkdwn": False}
    assert discord[2]["content"] == r"Cup\: \<\!channel\> \*é\* wins\."
    assert [each["allowed_mentions"] for each in discord] == [{"parse": []}] * 3
    assert "did not take it" in caplog.text
    assert str(channel.server_port) not in caplog.text


def test_only_the_proxy_signs_people_in(redis_url, tmp_path, monkeypatch):
    monkeypatch.setenv("SIGN_IN_PROXY", "10.0.0.1")
    site = Site(redis_url, registry_with("proxy_sign_in", tmp_path), private=True, proxies=1)

    def browser(peer, **headers):
        transport = httpx.WSGITransport(site.app, remote_addr=peer)
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        return httpx.Client(transport=transport, base_url="http://site", headers=headers)

    assert browser("10.0.0.1").get("/").status_code == 401
    outsider = browser("10.0.0.2", remote_user="ann", x_forwarded_for="10.0.0.1")
    assert outsider.get("/").status_code == 401
    laptop, phone, bob = (browser("10.0.0.1", remote_user=user) for user in ("ann", "ann", "bob"))
    table = laptop.post("/games/focus-stacks/start", data={"opponent": "human"}).headers["location"]
    assert [each.get(f"/api{table}").json()["seat"] for each in (phone, bob)] == [0, None]
    assert bob.get(f"/api{table}").json()["players"][0]["name"] == "ann"
    assert table in phone.get("/lists/mine").text
    bob.post(f"{table}/sit", data={"seat": 1})
    move = {"action": "e2-e3", "version": bob.get(f"/api{table}").json()["version"]}
    moves = (each.post(f"/api{table}/actions", json=move) for each in (outsider, phone))
    assert [each.status_code for each in moves] == [401, 200]


@pytest.fixture(scope="module")
def with_swiss(tmp_path_factory):
    return registry_with("swiss", tmp_path_factory.mktemp("swiss"))


@pytest.fixture(scope="module")
def swiss(with_swiss):
    (format,) = with_swiss.plugins[-1].listed("tabletop_tournament_formats")
    return format


@settings(max_examples=40)
@given(size=st.integers(2, 13), withdrawals=st.booleans(), data=st.data())
def test_swiss_has_no_rematch_and_no_second_bye(swiss, size, withdrawals, data):
    *_, end = played_out(swiss, size, data, withdrawals=withdrawals)
    assert len({frozenset(game.players) for game in end.games}) == len(end.games)
    assert set(Counter((g.round, p) for g in end.games for p in g.players).values()) == {1}
    if not withdrawals:
        played = Counter(player for game in end.games for player in game.players)
        assert end.round == ceil(log2(size))
        assert {played[player] for player in end.players} <= {end.round, end.round - 1}
        assert sum(swiss.points(end).values()) == end.round * ceil(size / 2)


def test_swiss_breaks_a_tie_by_the_opponents_points(swiss):
    results = [(1, "ab"), (1, "cd"), (1, "ef"), (2, "ac"), (2, "be"), (2, "fd")]
    games = tuple(Pairing(round, tuple(pair), points=(1, 0)) for round, pair in results)
    merits = swiss.merits(Standings(players=tuple("abcdef"), games=games))
    assert [merits[player] for player in "bcef"] == [(1, 3), (1, 2), (1, 2), (1, 1)]


def test_a_swiss_tournament_is_played_to_its_end(redis_url, with_swiss):
    cup = Cup(Site(redis_url, with_swiss), 3, "swiss")
    cup.start()
    for round in range(2):
        table = cup.seen()["tables"][round]
        loser = cup.seated(table)[1]
        loser.post(f"tables/{table}/resign", version=cup.table(table)["version"]).raise_for_status()
    assert (cup.seen()["status"], sum(cup.points())) == ("finished", 4)
    assert "Swiss" in cup.organiser.page(f"/{cup.path}").text
