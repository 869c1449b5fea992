"""A server's first start, when nothing has been compiled."""

import subprocess
import sys

import psutil
from filelock import FileLock

from focus_stacks.engine import CheckerboardEngine, cache
from tabletop.service.queues import Queues
from tests.hosting.helpers import play_a_turn
from tests.servers import Server, eventually


def test_one_worker_answers_at_every_level_while_the_compiler_is_held_up(tmp_path, monkeypatch):
    empty = {"NUMBA_CACHE_DIR": str(tmp_path / "compiled")}
    with monkeypatch.context() as patch:
        patch.setenv("NUMBA_CACHE_DIR", empty["NUMBA_CACHE_DIR"])
        lock = FileLock(cache._note().with_suffix(".lock"))
    with lock, Server(tmp_path, environment=empty) as server:
        # As a job of the arena does, this waits for the compiler.
        background = Queues(server.redis_url).background
        background.enqueue("focus_stacks.engine.CheckerboardEngine.warm_up")
        for level in CheckerboardEngine.levels:
            table = server.table(("human", f"bot:{level}"))
            play_a_turn(table, 0)
            table.await_turn(0)
            assert any(entry["seat"] == 1 for entry in table.history() if entry["turn"])
        assert not list(tmp_path.glob("compiled/**/*.nbc"))
        assert background.count == 1

        lock.release()
        compiler = eventually(
            lambda: next((p for p in server.processes() if "_compile()" in str(p.cmdline())), None),
            "the compiler",
        )
    eventually(
        lambda: not compiler.is_running() or compiler.status() == psutil.STATUS_ZOMBIE, "its end"
    )
    assert not list(tmp_path.glob("compiled/**/*try_move*.nbc"))


def test_the_search_is_imported_before_the_first_turn_is_timed(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    script = (
        "import sys, focus_stacks.engine as engine\n"
        "engine.CheckerboardEngine.begin_warm_up()\n"
        "engine.CheckerboardEngine('easy')\n"
        "print(*sys.modules)"
    )
    with FileLock(cache._note().with_suffix(".lock")):
        modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"focus_stacks.engine.analysis", "focus_stacks.engine.many_seats"} <= set(modules)
    assert "numba" not in modules
