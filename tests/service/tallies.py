"""A second kind of log: a tally of named additions, each of which counts once."""

import json

from tabletop.service.kinds import Kind
from tabletop.service.logs import Commit, damaged
from tabletop.storage.indexes import Listing


class Tallies(Kind):
    name = "tally"

    def fold(self, id, before, records):
        tally = dict(before or {})
        for record in records:
            try:
                tally |= json.loads(record)
            except ValueError:
                raise damaged(self.name, len(tally) + 1) from None
        return tally

    def listing(self, id, log):
        return Listing(f"0-tally:{id}", frozenset({"tallies"}), summary=b"%d" % sum(log.values()))

    def topics(self, before, after):
        return ["grew"] if sum(after.values()) > sum((before or {}).values()) else []


def add(logs, id, cause, amount):
    record = json.dumps({cause: amount}).encode()

    def decide(tally):
        return None if cause in tally else Commit([record], tally | {cause: amount})

    first = {cause: amount}
    return first if logs.create(id, [record], first) else logs.change(id, decide)
