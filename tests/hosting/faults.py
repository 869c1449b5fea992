"""Kill a server's processes while many tables are played, then hold its logs to its word.

The seed fixes the order of the kills, the pauses and the players' choices, but not the timing.
"""

import random
import threading
import time
from collections import Counter
from contextlib import ExitStack, suppress

import psutil
from attrs import Factory, define
from redis import RedisError
from rq import Worker

from tabletop.service.queues import Queues
from tabletop.service.tables import seeds
from tabletop.service.tables.kind import outline_of
from tabletop.storage.outbox import Outbox
from tabletop.storage.store import Store
from tabletop.tables.commits import decode_record
from tests.club.push_service import running_push_service
from tests.hosting.helpers import kill, port_of, processes, tabletop
from tests.hosting.players import KINDS, Club, Ledger, Player
from tests.hosting.replication import Watched
from tests.servers import Server, eventually

VICTIMS = ("web", "gunicorn", "worker", "sweeper", "redis", "supervisor", "everything")
FAILOVERS = ("killed", "frozen", "deposed")
_MOVES_BETWEEN_KILLS = 10
_LISTENER = """
from pathlib import Path
from tabletop import hookimpl
from tabletop.extend import Reaction

@hookimpl
def tabletop_reactions():
    return [Reaction("listener", "ended", lambda table: Path({heard!r}, table.id).touch())]
"""
"""A stranger's extension, which must hear of every game's end."""


@define
class Report:
    ledger: Ledger = Factory(Ledger)
    kills: Counter = Factory(Counter)
    bot_moves: int = 0
    recoveries: list[float] = Factory(list)
    """Seconds from the kill of a searching worker to its bot's move."""

    @property
    def problems(self):
        return self.ledger.problems


class FaultRun:
    """With `durable` off, Redis stops writing to disk, which the run ought to notice."""

    victims = VICTIMS

    def __init__(self, folder, seed, tables, *flags, durable=True, has_club=False):
        self._has_club = has_club
        self._folder, self._flags, self._durable = folder, flags, durable
        self._seed, self._tables = seed, tables
        self._rng = random.Random(seed)
        self._orphans = []
        self.report = Report()

    def schedule(self, kills):
        """Every victim once, in a new order, as many times over as it takes."""
        rounds = range(kills // len(self.victims) + 1)
        return [v for _ in rounds for v in self._rng.sample(self.victims, len(self.victims))][
            :kills
        ]

    def run(self, victims, redis_url=None):
        with running_push_service() as self._push:
            self._flags += ("--push-service", self._push.url)
            self._heard, plugins = self._folder / "heard", self._folder / "plugins"
            self._heard.mkdir(parents=True), plugins.mkdir()
            (plugins / "listener.py").write_text(_LISTENER.format(heard=str(self._heard)))
            self._flags += ("--plugins-dir", plugins)
            return self._run(victims, redis_url)

    def _run(self, victims, redis_url):
        self._server = Server(self._folder, *self._flags)
        self._store = Store(redis_url or self._server.redis_url)
        try:
            if not self._durable:
                self._store.redis.config_set("appendonly", "no")
            self._play_through(victims)
            self._check()
        finally:
            self._server.__exit__()
            kill(self._orphans)
        return self.report

    def _play_through(self, victims):
        stopping, url, ledger = threading.Event(), self._server.url, self.report.ledger
        players = [
            Player(url, f"{self._seed}/{n}", KINDS[n % len(KINDS)], ledger, stopping)
            for n in range(self._tables)
        ]
        if self._has_club:
            players.append(Club(url, f"{self._seed}/club", self._push, ledger, stopping))
        threads = [threading.Thread(target=player.run, daemon=True) for player in players]
        for thread in threads:
            thread.start()
        try:
            for victim in victims:
                self._await_play()
                if self.report.problems:
                    break
                self._kill(victim)
                self.report.kills[victim] += 1
            self._await_play()
        finally:
            stopping.set()
            for thread in threads:
                thread.join()

    def _await_play(self):
        ledger = self.report.ledger
        enough = ledger.count + _MOVES_BETWEEN_KILLS
        eventually(lambda: ledger.count >= enough or ledger.problems, "play to go on")
        time.sleep(self._rng.random() / 2)

    def _kill(self, victim):
        server = self._server
        if victim == "worker":
            self._time_recovery(*eventually(self._kill_searching_worker, "a worker to search"))
        elif victim in ("supervisor", "everything"):
            family = server.processes()
            self._orphans += family
            kill(family if victim == "everything" else family[:1])
            server.__exit__()
            self._server = Server(self._folder, *self._flags, port=port_of(server)).__enter__()
        else:
            # Without the jobs that the writers queued, only the reaction can get a bot to play.
            if victim == "sweeper":
                with suppress(RedisError):
                    Queues(server.redis_url).turns.empty()
            kill(eventually(lambda: processes(server, victim), victim)[:1])

    def _kill_searching_worker(self):
        """Freeze a worker first, so that the turn it is killed in is known for certain."""
        for worker in processes(self._server, "worker"):
            with suppress(psutil.NoSuchProcess, RedisError):
                if self._turn_of(worker):
                    worker.suspend()
                    try:
                        if turn := self._turn_of(worker):
                            worker.kill()
                            return turn
                    finally:
                        with suppress(psutil.NoSuchProcess):
                            worker.resume()
        return None

    def _time_recovery(self, id, seat, version):
        killed_at = self._store.now()
        played = eventually(lambda: self._answers(id, seat, version), f"the bot at {id}")
        self.report.recoveries.append((played[0].time - killed_at) / 1000)

    def _turn_of(self, worker):
        """The table, seat and version of the worker's job, if it has made no move for it yet."""
        redis = self._store.redis
        for known in Worker.all(redis):
            job = known.get_current_job_id() if known.pid == worker.pid else None
            if job and job.startswith("turn-"):
                _, id, seat, version = job.split("-")
                if not self._answers(id, int(seat), int(version)):
                    return id, int(seat), int(version)
        return None

    def _answers(self, id, seat, version):
        return [move for move in self._moves(id, version) if move.seat == seat]

    def _moves(self, id, after=0):
        records = (decode_record(entry.record) for entry in self._store.read(id)[after:])
        return [record for record in records if record.action is not None]

    def _await_reactions(self):
        """Every message is dealt with in the end. A reaction that gave up would be a fault."""
        outbox = Outbox(self._store)
        if not self.report.problems:
            eventually(lambda: not any(outbox.lengths()), "an empty outbox")

    def _check(self):
        report, acknowledged = self.report, self.report.ledger.moves
        rematches = set(report.ledger.rematches)
        self._await_reactions()
        stored = {id for id in self._store.tables() if not id.startswith(seeds.PREFIX)}
        report.problems.extend(
            f"{id} was made twice" for id in stored - {*acknowledged, *rematches}
        )
        report.problems.extend(f"the rematch {id} was never made" for id in rematches - stored)
        for id, told in acknowledged.items():
            moves = self._moves(id)
            # Only a person's request has a retry key.
            kept = [(move.seat, move.action) for move in moves if move.id]
            report.bot_moves += len(moves) - len(kept)
            if kept != told or id not in stored:
                report.problems.append(f"{id} holds {len(kept)} of {len(told)} acknowledged moves")
        self._check_tournaments()
        self._check_listener(stored)
        verified = tabletop("verify", "--redis-url", self._store.url)
        if verified.exit_code:
            report.problems.append(verified.output)

    def _check_listener(self, tables):
        for id in () if self.report.problems else tables:
            if outline_of([entry.record for entry in self._store.read(id)]).status == "finished":
                eventually((self._heard / id).exists, f"the extension to hear that {id} has ended")

    def _check_tournaments(self):
        http, problems = self._server.http, self.report.problems
        for id, wins in self.report.ledger.standings.items():
            shown = http.get(f"/api/tournaments/{id}").json()
            points = {row["person"]: row["points"] for row in shown["standings"]}
            if (shown["status"], len(shown["tables"]), points) != ("finished", 3, wins):
                problems.append(f"the tournament {id} stands at {points}, not {wins}")
            for person in wins:
                ratings = http.get(f"/api/people/{person}").json()["ratings"]
                if ratings.get("focus-stacks", {}).get("games") != 2:
                    problems.append(f"{person} played two rated games, but has {ratings}")


class FailoverRun(FaultRun):
    """The games are in a primary and its replica, which a sentinel swaps again and again."""

    victims = FAILOVERS

    def __init__(self, folder, seed, tables, *flags, durable=True, has_club=False):
        flags += () if durable else ("--wait-replicas", 0)
        super().__init__(folder, seed, tables, *flags, has_club=has_club)

    def run(self, victims):
        with ExitStack() as stack:
            self._redis = Watched(self._folder, stack)
            self._flags += ("--redis-url", self._redis.url)
            return super().run(victims, self._redis.url)

    def _kill(self, victim):
        self._redis.fail_over(victim)
