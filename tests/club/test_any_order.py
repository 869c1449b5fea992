"""People, devices, rematches, tournaments and removals in random order."""

import random
from collections import Counter

import pytest
from openskill.models import PlackettLuce

from tests.club.members import Browser, invited
from tests.hosting.helpers import tabletop
from tests.servers import Table
from tests.site import run_reactions

STEPS = 120


class Club:
    def __init__(self, site, seed):
        site.service.store.redis.flushall()
        self.site, self.rng = site, random.Random(seed)
        self.admin = invited(site, "Ada", is_admin=True)
        self.devices = [Browser(site, f"P{n}") for n in range(4)]
        self.cups, self.revoked = [], []
        self.links = []
        """Each a device, and a table's token that it made."""

    def step(self):
        steps = [self.arrive, self.link, self.remove_device, self.go, self.found, self.withdraw]
        steps += [self.challenge, self.make_link, self.rematch, self.enter, self.site.sweep] * 3
        steps += [self.start, self.resign] * 3 + [self.move] * 8
        if len(self.devices) < 3:
            self.arrive()
        self.device = self.rng.choice(self.devices)
        self.site.wait(1)
        self.rng.choice(steps)()

    def other(self):
        return self.rng.choice([each for each in self.devices if each is not self.device])

    def table(self, status):
        own = [each["id"] for each in self.device.inbox() if each["status"] == status]
        return self.rng.choice(own) if own else "none"

    def cup(self):
        return f"tournaments/{self.rng.choice(self.cups[-2:]) if self.cups else 'none'}"

    def arrive(self):
        self.devices.append(Browser(self.site, f"P{self.rng.randrange(1000)}"))

    def link(self):
        if (owner := self.other()).id != self.device.id:
            self.links = [each for each in self.links if each[0] is not self.device]
            self.device.become(owner)

    def remove_device(self):
        twins = [x for x in self.devices if x.id == self.device.id and x is not self.device]
        if twins:
            self.device.remove(twins[0])
            self.revoke(twins[:1])

    def go(self):
        if self.rng.random() < 0.5:
            self.device.form("/me", do="delete")
        else:
            self.admin.form(f"/people/{self.device.id}", do="remove")
        self.revoke([each for each in self.devices if each.id == self.device.id])

    def revoke(self, devices):
        self.revoked += [each.token for each in devices]
        self.revoked += [token for maker, token in self.links if maker in devices]
        self.devices = [each for each in self.devices if each not in devices]

    def challenge(self):
        if (rival := self.other()).id != self.device.id:
            table = self.device.open(["human", f"person:{rival.id}"], rated=True)
            self.device.sit(table, 0), rival.sit(table, 1)

    def make_link(self):
        made = self.device.post(f"tables/{self.table(self.rng.choice(STATUSES))}/tokens")
        self.links += [(self.device, made.json()["token"])] if made.is_success else []

    def move(self):
        if (id := self.table("playing")) != "none":
            for _ in range(2):
                table = Table(self.site.http, id)
                self.site.move(table, table.seen()["to_act"][0])

    def resign(self):
        self.device.post(f"tables/{self.table('playing')}/resign")

    def rematch(self):
        id = self.table("finished")
        for each in self.rng.sample(self.devices, len(self.devices) - 1):
            each.post(f"tables/{id}/rematch")

    def found(self):
        format = self.rng.choice(["round-robin", "knockout"])
        settings = {"ruleset": "focus-stacks", "rated": True}
        made = self.device.post("tournaments", name="Cup", format=format, settings=settings)
        self.cups.append(made.json()["id"])

    def enter(self):
        cup = self.cup()
        for each in (self.device, self.other()):
            each.post(f"{cup}/join")

    def start(self):
        self.admin.post(f"{self.cup()}/start")

    def withdraw(self):
        self.rng.choice([self.admin, self.device]).post(
            f"{self.cup()}/withdraw", person=self.device.id
        )

    def heads(self):
        store = self.site.service.store
        return {name: store.head(name) for name in store.names()}

    def try_revoked_keys(self, most):
        before, tables = self.heads(), self.site.service.store.tables()
        for key in self.revoked[-most:]:
            for id in tables:
                answer = self.site.http.post(
                    f"/api/tables/{id}/{self.rng.choice(['resign', 'rematch', 'tokens'])}",
                    headers={"Authorization": f"Bearer {key}"},
                )
                assert answer.status_code == 401, answer.text
        assert self.heads() == before


STATUSES = ["playing", "finished"]


def points_at(table):
    """From the table alone."""
    if table.abandoned:
        absent = table.abandoned.absent
        return [0.5, 0.5] if absent is None else [float(seat != absent) for seat in (0, 1)]
    return [float(seat in table.outcome.winners) for seat in (0, 1)]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_a_revoked_key_does_nothing_and_the_counts_are_those_of_the_games(site, seed):
    club, service = Club(site, seed), site.service
    for _ in range(STEPS):
        known = len(club.revoked)
        club.step()
        if len(club.revoked) > known:
            club.try_revoked_keys(len(club.revoked) - known)
    run_reactions(service, rounds=8)
    club.try_revoked_keys(len(club.revoked))
    assert club.revoked

    logs = {id: service.tables.load(id) for id in service.store.tables()}
    present = {each.id for each in club.devices}
    for log in logs.values():
        assert (
            log.table.status == "finished" or {p.person for p in log.table.players if p} <= present
        )

    def counts(log):
        movers = {change.seat for change in log.changes if change.action}
        return log.table.status == "finished" and not log.table.abandoned and movers == {0, 1}

    order = in_order_counted(service, [id for id, log in logs.items() if counts(log)])
    model, skills, games = PlackettLuce(), {}, Counter()
    for table in (logs[id].table for id in order):
        people = [player.person for player in table.players]
        sides = [[skills.get(each) or model.rating()] for each in people]
        rated = model.rate(sides, scores=points_at(table))
        skills |= {each: side[0] for each, side in zip(people, rated, strict=True)}
        games.update(people)
    assert order
    board = club.admin.get("ratings/focus-stacks").json()["ratings"]
    assert {row["person"]: (row["games"], row["rating"]) for row in board} == {
        id: (games[id], round(1500 + 40 * (skills[id].mu - 25))) for id in present & skills.keys()
    }

    for id in club.cups:
        shown, totals = club.admin.get(f"tournaments/{id}").json(), Counter()
        out = {row["person"] for row in shown["standings"] if row["withdrawn"]}
        for game in shown["games"]:
            table = logs[game["table"]].table if game["table"] else None
            if table:
                assert game["points"] == (points_at(table) if table.outcome else None)
            else:
                assert out & set(game["players"])
            totals.update(dict(zip(game["players"], game["points"] or (0, 0), strict=True)))
        assert all(row["points"] == totals[row["person"]] for row in shown["standings"])
        assert {row["person"] for row in shown["standings"]} - out <= present or shown[
            "status"
        ] == "finished"
        assert out.isdisjoint(shown["winners"])
    assert "0 faults" in tabletop("verify", "--redis-url", service.store.url).output


def in_order_counted(service, tables):
    """Those tables in the order in which they were counted, which must be each of them once."""
    records = b" ".join(entry.record for entry in service.store.read("ratings:focus-stacks"))
    assert records.count(b'"table"') == len(tables)
    return sorted(tables, key=lambda id: records.index(id.encode()))
