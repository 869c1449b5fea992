"""The lab's pages. The test does the workers' jobs itself, one at a time."""

import json
import re

import httpx
import pytest
from rq.job import Job

from tabletop.bots.learning.network import Network
from tabletop.bots.trainee import read_network
from tabletop.rules.registry import Registry
from tabletop.service import bot_games, learning
from tabletop.service.learning import digest_of
from tabletop.service.tables.drafts import Draft
from tabletop.service.upkeep.verifying import verify
from tabletop_lab import running
from tabletop_lab.experiment import Experiments
from tabletop_lab.plots import as_html
from tabletop_workers import jobs
from tests.hosting.helpers import tabletop
from tests.lab.helpers import report
from tests.servers import ROOT, running_redis
from tests.site import Site, refusal

pytestmark = pytest.mark.slow

AS_JSON = {"Accept": "application/json"}
ASKED = {"house_rule": "ban", "option.goal": "8,11", "level": "random", "games": "3"}


class Lab(Site):
    def browser(self):
        return httpx.Client(transport=httpx.WSGITransport(self.app), base_url="http://site")

    def ask(self, browser=None, **changes):
        return (browser or self.http).post("/games/race/lab", data=ASKED | changes)

    def start(self, **changes):
        answer = self.ask(**changes)
        assert answer.status_code == 303, answer.text
        return answer.headers["Location"]

    def work(self, most=1000):
        """How many jobs there were to do."""
        self.sweep()
        queue = self.service.queues.background
        for done in range(most):
            if not queue.count:
                return done
            job = Job.fetch(queue.pop_job_id(), queue.connection, queue.serializer)
            job.delete()
            with pytest.MonkeyPatch.context() as patch:
                patch.setattr(jobs, "service", lambda: self.service)
                job.func(*job.args)
        return most


@pytest.fixture(scope="module")
def registry(plugins):
    return Registry.load(plugins)


@pytest.fixture
def lab(redis_url, registry, monkeypatch):
    """Each job plays one game, so that a test can stop part of the way."""
    monkeypatch.setattr(running, "MOST_IN_A_SLICE", 1)
    return Lab(redis_url, registry)


def test_the_page_gives_the_commands_report_and_its_games(lab, plugins):
    link = lab.start()
    assert "0 of 12 games played" in lab.http.get(link).text
    assert lab.work() == 12
    stranger = lab.browser()
    found = stranger.get(f"{link}/report.json").json()
    asked = "race --compare ban --option goal=8,11 --bot random --games 3"
    assert found == report(plugins, asked)
    page = stranger.get(link).text
    assert ("<progress" in page, "ban, goal=11" in page) == (False, True)
    assert link in lab.http.get("/lab").text
    assert link not in stranger.get("/lab").text

    replay = re.findall(r'formaction="(.+?)"', stranger.get(f"{link}/games").text)[7]
    tables = {stranger.post(replay).headers["Location"].partition("?")[0] for _ in range(2)}
    (shown,) = (stranger.get(f"/api{table}").json() for table in tables)
    game = found["variants"][3]["games"][1]
    assert (shown["outcome"]["winners"], shown["options"]["goal"]) == (game["winners"], 11)
    assert shown["version"] == 3 + game["actions"]
    export = stranger.get(f"/api/tables/{shown['id']}/export").content
    assert Draft.read(lab.service.registry, export, "").log.table.status == "finished"
    assert shown["title"] == "ban, goal=11, seed 1"
    assert f'<a href="{link}">Back to the experiment' in stranger.get(*tables).text


def test_a_game_goes_on_in_slices_and_starts_again_if_the_queues_are_lost(lab, monkeypatch):
    monkeypatch.setattr(running, "SLICE_SECONDS", 0)
    link = lab.start(house_rule=[], games="2", level="timid", **{"option.goal": "8"})
    lab.work(3)
    redis = lab.service.queues.redis
    redis.delete(*redis.keys("rq:*"), *redis.keys("tabletop:lab:*"))
    assert lab.work() == 16
    games = lab.http.get(f"{link}/report.json").json()["plain"]["games"]
    assert [game["actions"] for game in games] == [8, 8]


def adopt(lab, seed):
    game = lab.service.registry.new_game("race", options={"goal": 9})[0]
    weights, trial = Network(2, seed).to_bytes(), learning.Evaluation(1, 1, 9, 10)
    record = learning.TrainingState(adopted=trial, digest=digest_of(weights))
    learning.save(lab.service, game, record, weights, adopts=True)
    return weights


def test_its_bots_use_what_was_learnt_for_a_variant_when_it_began(lab, monkeypatch):
    read = []
    monkeypatch.setattr(bot_games, "read_network", lambda x: read.append(x) or read_network(x))
    first = adopt(lab, 0)
    link = lab.start(house_rule=[], level="medium", games="2", **{"option.goal": "9,10"})
    adopt(lab, 1)
    lab.work()
    variants = lab.http.get(f"{link}/report.json").json()["variants"]
    assert [each["trained"] for each in variants] == [True, False]
    assert set(read) == {first}


@pytest.mark.parametrize(("later", "is_stopped"), [(0, False), (1, True)])
def test_weights_that_are_lost_with_the_queues_come_from_the_store(lab, later, is_stopped):
    adopt(lab, 0)
    link = lab.start(house_rule=[], level="medium", games="2", **{"option.goal": "9"})
    adopt(lab, later)
    redis = lab.service.queues.redis
    redis.delete(*redis.keys("tabletop:lab:weights:*"))
    lab.work()
    assert ("its bots played with are gone" in lab.http.get(link).text) == is_stopped


def test_it_stops_if_its_plugin_has_gone_with_the_weights(lab, monkeypatch):
    adopt(lab, 0)
    link = lab.start(house_rule=[], level="medium", games="2", **{"option.goal": "9"})
    redis = lab.service.queues.redis
    redis.delete(*redis.keys("tabletop:lab:weights:*"))
    with monkeypatch.context() as patch:
        patch.setattr(lab.service, "registry", Registry.load())
        lab.work()
    assert "needs the plugin race" in lab.http.get(link).text


def test_its_owner_can_cancel_it_and_keeps_the_games_so_far(lab):
    link = lab.start()
    lab.work(9)
    assert "You have an experiment running" in lab.ask().text
    assert refusal(lab.browser().post(f"{link}/cancel", headers=AS_JSON)) == (403, "not-yours")
    lab.http.post(f"{link}/cancel")
    lab.work()
    page = lab.http.get(link).text
    assert "Stopped after 9 of 12 games" in page
    assert "From the first 2 games of each variant" in page


def test_a_person_has_ten_a_day_and_a_double_tap_is_one(redis_url, registry):
    lab = Lab(redis_url, registry, rate_limits=True)
    lab.http.get("/games/race/lab")
    for number in range(10):
        (link,) = {lab.start(key=str(number)) for _ in range(2)}
        lab.http.post(f"{link}/cancel")
    assert lab.ask().status_code == 429
    lab.work()


def test_it_stops_for_a_failing_bot_and_when_its_cpu_time_is_spent(lab):
    link = lab.start(level="illegal")
    lab.work()
    assert "The plugin racer failed" in lab.http.get(link).text
    link = lab.start(cpu_minutes="1e-9")
    assert lab.work() == 1
    assert "min of CPU time that it was given" in lab.http.get(link).text


def test_a_job_plays_many_quick_games_and_only_the_first_keep_their_moves(lab, monkeypatch):
    monkeypatch.setattr(running, "MOST_IN_A_SLICE", 6)
    monkeypatch.setattr(running, "SLICE_SECONDS", 600)
    monkeypatch.setattr(running, "REPLAYABLE_GAMES", 5)
    link = lab.start()
    assert lab.work() == 2
    assert lab.http.get(f"{link}/games").text.count("formaction") == 5
    assert refusal(lab.http.post(f"{link}/games/5", headers=AS_JSON)) == (404, "not-found")


def test_the_form_finds_the_same_fairest_value_as_the_command(lab, plugins, monkeypatch):
    monkeypatch.setattr(running, "MOST_IN_A_SLICE", 250)
    monkeypatch.setattr(lab.service.queues, "count_workers", lambda: 4)
    asked = {"aim": "balance", "option.edge": "-4 to 4", "level": "random"}
    link = lab.http.post("/games/coin/lab", data=asked).headers["Location"]
    lab.work()
    expected = report(plugins, "coin --balance edge=-4..4 --bot random")
    assert lab.http.get(f"{link}/report.json").json() == expected
    page = lab.http.get(link).text
    assert ("The fairest is edge=1" in page, "<progress" in page) == (True, False)


def test_left_out_it_has_no_link_or_route_and_put_back_it_carries_on(lab, redis_url, registry):
    link = lab.start()
    lab.work(5)
    replay = lab.http.post(f"{link}/games/0").headers["Location"]
    bare = Lab(redis_url, registry, without=("lab",))
    assert (">Lab<" in lab.http.get("/").text, ">Lab<" in bare.http.get("/").text) == (True, False)
    assert [rule for rule in bare.app.url_map.iter_rules() if "lab" in rule.rule] == []
    assert link not in bare.http.get(replay).raise_for_status().text
    assert bare.work() == 1
    bare.wait(86_400)
    bare.sweep()
    again = Lab(redis_url, registry)
    assert again.work() == 7
    assert again.http.get(f"{link}/report.json").json()["variants"][3]["games"][2]["seed"] == 2


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"games": "10001"}, "40,004 games in all"),
        ({"cpu_minutes": "61"}, "up to 60 minutes of CPU time"),
        ({"option.goal": "8--"}, "a list such as 3 5 7"),
        ({"option.goal": "8", "aim": "balance"}, "give several values"),
        ({"games": "many"}, "Games must be a number"),
        ({"seconds": "5"}, "up to 1 s a turn"),
        ({"seats": "1000000000"}, "not for 1000000000 seats"),
        ({"option.goal": "8,9,10,11,12"}, "10 variants"),
        ({"option.goal": "8,99"}, "at most 40"),
        ({"house_rule": "nonesuch"}, "no house rule called nonesuch"),
        ({"level": "wily"}, "No bot called wily"),
    ],
)
def test_what_cannot_be_run_is_refused_in_the_form(lab, changes, words):
    answer = lab.ask(**changes)
    assert (answer.status_code, words in answer.text) == (422, True)


def test_it_goes_on_after_a_restore(lab, redis_url, registry, tmp_path):
    link = lab.start()
    lab.work(5)
    assert tabletop("backup", tmp_path / "backup", "--redis-url", redis_url).exit_code == 0
    lab.work()
    (tmp_path / "redis").mkdir()
    with running_redis(tmp_path / "redis") as url:
        assert tabletop("restore", tmp_path / "backup", "--redis-url", url).exit_code == 0
        restored = Lab(url, registry)
        assert restored.work() == 7
        old, new = (each.http.get(f"{link}/report.json").json() for each in (lab, restored))
        assert old == new
        findings = verify(restored.service, False, lambda names, _: names)
        assert {finding.grade for finding in findings} == {"sound"}


def test_one_that_an_earlier_release_left_under_way_carries_on(lab, redis_url):
    stored = ROOT / "tests" / "promises" / "format-2"
    club = json.loads((stored / "club.json").read_text(encoding="utf-8"))
    lab.service.store.redis.flushall()
    assert tabletop("restore", stored / "club.jsonl", "--redis-url", redis_url).exit_code == 0
    lab.work()
    experiment = lab.service.logs(Experiments).load(club["experiment"])
    assert (experiment.stopped, sorted(experiment.played)) == (None, [0, 1, 2, 3])
    assert "reserves" in as_html(experiment.report)
