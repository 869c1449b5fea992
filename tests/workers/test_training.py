"""`tabletop train`, and a real server that plays with what it learns."""

import os
import signal
import subprocess
from time import process_time

import pytest
from rq import Worker

from tabletop.bots.learning.network import Network
from tabletop.rules.registry import Registry
from tabletop.service.core import Service
from tabletop.service.learning import TrainingState, record_of
from tabletop.service.pools import Pool
from tabletop.service.queues import Queues
from tabletop.service.settings import Settings
from tabletop.service.training import Training, ask_for_idle_training, idle_seconds_left
from tabletop_workers.training.run import Run
from tests.bots.games import Passwords
from tests.servers import PATIENCE, ROOT, TABLETOP, Server, eventually
from tests.site import Site
from tests.workers.test_hints import ready

ANSWERS = dict(Passwords.ANSWERS)
ENVIRONMENT = {"PYTHONPATH": str(ROOT)}
PLUGIN = """
import os

from tabletop import hookimpl
from tests.bots.games import Passwords

if "PLAYED" in os.environ:
    from tabletop_workers.training.self_play import SelfPlay

    def play(*arguments, play=SelfPlay.play):
        with open(os.environ["PLAYED"], "a") as slices:
            slices.write(".")
        return play(*arguments)

    SelfPlay.play = play

@hookimpl
def tabletop_rulesets():
    return [Passwords]
"""


@pytest.fixture(scope="module")
def plugins(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plugins")
    (folder / "passwords.py").write_text(PLUGIN)
    return folder


def train(plugins, *flags):
    return subprocess.Popen(
        [*TABLETOP, "train", "passwords", "--plugins-dir", plugins, *map(str, flags)],
        env=os.environ | ENVIRONMENT,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    )


def output_of(process, status=0):
    output = process.communicate(timeout=PATIENCE)[0]
    assert process.returncode == status, output
    return output


def a_game_thrown_away(server):
    """Its table, and whether the hint and the bot's own answer were right."""
    table = server.table(["human", "bot:strong"], "passwords")
    right = ANSWERS[table.seen(0)["view"]["word"]]
    hint = ready(table, 0, "hint")["actions"][0]["action"]
    table.play(0, next(answer for answer in ANSWERS.values() if answer != right))
    return table, hint == right, table.await_turn(0)["outcome"]["winners"] == [1]


def test_workers_train_and_then_turns_hints_and_reviews_use_it(plugins, tmp_path):
    with Server(tmp_path, "--plugins-dir", plugins, environment=ENVIRONMENT) as server:
        queues = Queues(server.redis_url)
        eventually(lambda: Worker.all(queue=queues.background), "the worker")

        def has_learnt():
            said = output_of(train(plugins, "--redis-url", server.redis_url, "--minutes", 0.05))
            assert "on 1 worker" in said
            if "Bots, hints and reviews use" not in said:
                return None
            tables, hints, turns = zip(
                *(a_game_thrown_away(server) for _ in range(12)), strict=True
            )
            # A guess is right one time in three, and early weights are not always right either.
            return sum(hints) >= 10 <= sum(turns) and tables[0]

        table = eventually(has_learnt, "weights that know the answers")
        assert queues.redis.keys("tabletop:task-" + "?" * 16) == []
        # An untrained bot has no opinion of this game's chances.
        assert len(ready(table, None, "review")["points"]) == 3


def test_a_game_against_a_bot_starts_training_within_the_days_budget(plugins, tmp_path):
    flags = "--plugins-dir", plugins, "--learn-seconds", 4
    with Server(tmp_path, *flags, environment=ENVIRONMENT) as server:
        service = Service(Settings(server.redis_url, plugins_dir=str(plugins), learn_seconds=4))
        game, _ = service.registry.new_game("passwords")
        a_game_thrown_away(server)
        eventually(lambda: record_of(service, game).practice_games, "some practice")
        eventually(lambda: not Training.is_any_running(service), "the trainer to end")
        assert idle_seconds_left(service) == 0


@pytest.mark.parametrize(
    ("budget", "ruleset", "jobs"),
    [(9, "passwords", 1), (0, "passwords", 0), (9, "focus-stacks", 0)],
)
def test_only_rules_that_no_bot_knows_are_learnt(redis_url, plugins, budget, ruleset, jobs):
    site = Site(redis_url, Registry.load(plugins), learn_seconds=budget)
    site.service.queues.background.empty()
    table = site.table(["human", "bot:strong"], ruleset)
    table.do(0, "resign")
    ask_for_idle_training(site.service, table.id, 0)
    assert site.service.queues.background.count == jobs


def test_idle_training_counts_its_cpu_time_once(plugins):
    registry, started = Registry.load(plugins), process_time()
    game, _ = registry.new_game("passwords")
    with Pool.open(0, plugins) as pool:
        run = Run(registry, game, TrainingState(), Network(2), pool, lambda _: None, is_idle=True)
        list(run.rounds(0.5))
    assert 0 < run.record.cpu_seconds <= process_time() - started


def test_the_eagerness_that_scores_best_is_kept_and_a_hopeless_one_is_not_tried_again(registry):
    class Scripted(Run):
        def _play_untrained(self, seconds, shortest):
            tried.append(self.network.eagerness)
            wins = {0.1: 2, 0.5: 17, 1.5: 18, 5.0: 6}[self.network.eagerness]
            return [1] * wins + [0] * (20 - wins)

    tried, network, (game, _) = [], Network(2), registry.new_game("focus-stacks")
    network.findings = ("a way to win",)
    run = Scripted(registry, game, TrainingState(), network, None, None, is_idle=False)
    for _ in range(2):
        run._tune_eagerness(0, 0)
    assert (tried, network.eagerness) == ([0.1, 0.5, 1.5, 5.0, 0.5, 1.5], 1.5)


def test_ctrl_c_keeps_what_was_learnt_and_the_same_command_resumes(plugins, tmp_path):
    flags = ["--data-dir", tmp_path / "data", "--processes", 1]
    played = tmp_path / "played"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PLAYED", str(played))
        process = train(plugins, *flags, "--minutes", 60)
    try:
        # A second slice of self-play shows that the games of the first have been learnt from.
        eventually(lambda: played.exists() and played.stat().st_size > 1)
    finally:
        os.killpg(process.pid, signal.SIGINT)
    said = output_of(process, status=1)
    assert "Saved." in said
    assert "Traceback" not in said
    assert "Resuming passwords" in output_of(train(plugins, *flags, "--minutes", 0.005))
