"""Tables made in this process, straight through the service."""

from tabletop.service.callers import Caller
from tabletop.service.core import Service
from tabletop.service.settings import Settings
from tabletop.service.tables import opening, playing
from tabletop.storage import keys


def empty_service(url, registry, queue_url=None):
    service = Service(Settings(url, queue_url), registry)
    service.store.redis.flushall()
    return service


class Made:
    """A table with its people seated, unless `sit` is false."""

    def __init__(self, service, ruleset="focus-stacks", seats=("human", "human"), sit=True, **more):
        self.service = service
        self.id = opening.create(service, Caller(), opening.NewTable(ruleset, seats, **more)).log.id
        self.key = keys.log(self.id)
        people = [seat for seat, kind in enumerate(seats) if sit and kind == "human"]
        self.tokens = {s: playing.take_seat(service, Caller(), self.id, s, "Zoë") for s in people}

    @property
    def table(self):
        return self.service.tables.load(self.id).table

    def play(self, moves=1):
        for _ in range(moves):
            table = self.table
            seat = table.to_act[0]
            action = table.moment.position.legal(seat)[0].text
            playing.act(self.service, Caller(self.tokens[seat]), self.id, action, table.version)
        return self

    def finish(self):
        playing.resign(self.service, Caller(self.tokens[0]), self.id)
        return self

    def damage(self, record=b"\xff\r\nnot a record"):
        self.service.store.redis.xadd(self.key, {"r": record}, f"{self.table.version + 1}-1")
        return self


def contents(store):
    """Every log, index and summary, and which tables are due."""
    redis = store.redis
    indexes = {key: redis.zrange(key, 0, -1) for key in redis.scan_iter(keys.ALL_INDEXES)}
    summaries = {keys.summaries(partition) for partition in keys.PARTITIONS}
    indexes |= {key: found for key in summaries if (found := redis.hgetall(key))}
    return {name: store.read(name) for name in store.names()}, indexes, set(store.due("+inf"))
