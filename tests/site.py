"""The API in this process, on a real Redis, with a clock that a test can wind on.

No worker runs, so a bot moves only when the test says so.
"""

import httpx

from tabletop.service.core import Service
from tabletop.service.delivery import react
from tabletop.service.reactions import Reactions
from tabletop.service.settings import Settings
from tabletop.service.sweeping import check_deadline
from tabletop.service.tables.commands import execute
from tabletop.tables import play
from tabletop.web.app import create_app
from tests.servers import Table


class Site:
    def __init__(self, redis_url, registry, private=False, **settings):
        self.service = Service(Settings(redis_url, **{"rate_limits": False, **settings}), registry)
        self.service.privacy.record(private)
        self.now = self.service.store.now()
        self.service.store.now = lambda: self.now
        self.app = create_app(self.service)
        self.http = httpx.Client(transport=httpx.WSGITransport(self.app), base_url="http://site")

    def table(self, seats=("human", "human"), ruleset="focus-stacks", **settings):
        return Table.create(self.http, seats, ruleset, **settings)

    def imported(self, export, sit=True):
        return Table.of(self.http, self.http.post("/api/tables/import", content=export), sit)

    def wait(self, seconds):
        self.now += round(seconds * 1000)

    def sweep(self):
        for id in self.service.store.due(self.now):
            check_deadline(self.service, id)
        run_reactions(self.service)

    def log(self, table):
        return self.service.tables.load(table.id)

    def stored(self, table):
        return self.service.store.read(table.id)

    def move(self, table, seat, choice=0, version=None):
        """Play for any seat, as a bot's job would."""

        def decide(log, now):
            legal = log.table.moment.position.legal(seat)
            action = legal[choice % len(legal)].text if legal else ""
            seen = log.table.version if version is None else version
            return play.act(log.table, seat, action, seen, f"seed {log.table.version}")

        return execute(self.service, table.id, decide)


def offline_app():
    """With every installed extension, for what needs no store."""
    return create_app(Service(Settings("redis://127.0.0.1:1")))


def use_reactions(service, reactions):
    service.reactions = Reactions(service, service.outbox, reactions)


def run_reactions(service, reactions=None, rounds=2):
    """Rounds in which nothing is put off. A reaction's very first only makes its groups."""
    for _ in range(rounds):
        list(react(service, reactions or service.reactions.all, look_again=0))


def refusal(answer):
    """The status and code of an answer that must be a problem."""
    assert answer.headers["content-type"] == "application/problem+json", answer.text
    assert answer.json()["detail"]
    return answer.status_code, answer.json()["code"]
