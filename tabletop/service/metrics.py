"""The metrics that are read from Redis, and so are the same on every machine."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric

from ..storage import heartbeat, keys
from ..storage.connection import REDIS_ERRORS, StorageError
from ..storage.indexes import ALL
from .core import Service
from .delivery import unfinished


class StoreMetrics:
    """A Prometheus collector."""

    def __init__(self, service: Service) -> None:
        self._service = service

    def collect(self) -> list[Metric]:
        try:
            found = [*self._of_store(), *self._of_outbox(), self._queue_depth()]
        except (*REDIS_ERRORS, StorageError):
            found = []
        up = GaugeMetricFamily("tabletop_redis_up", "Whether Redis answers.", float(bool(found)))
        return [up, *found]

    def _of_store(self) -> Iterator[Metric]:
        store = self._service.store
        pipeline = store.redis.pipeline(transaction=False)
        for partition in keys.PARTITIONS:
            pipeline.hgetall(keys.moves(partition))
            pipeline.zcard(keys.index(partition, ALL))
        answers = pipeline.execute()
        counts: Counter[bytes] = Counter()
        for counted in answers[::2]:
            counts.update({mover: int(count) for mover, count in counted.items()})
        moves = CounterMetricFamily("tabletop_moves", "Actions played.", labels=["by"])
        for mover in ("person", "bot"):
            moves.add_metric([mover], counts[mover.encode()])
        yield moves
        yield GaugeMetricFamily("tabletop_tables", "Tables in the store.", sum(answers[1::2]))
        beat = (heartbeat.last_beat(store) or 0) / 1000
        yield GaugeMetricFamily(
            "tabletop_last_sweep_timestamp_seconds", "When a sweeper last ran.", beat
        )

    def _of_outbox(self) -> Iterator[Metric]:
        service = self._service
        lag = GaugeMetricFamily(
            "tabletop_outbox_lag_seconds",
            "The age of its oldest open message.",
            labels=["reaction"],
        )
        for reaction in service.reactions.all:
            # What was posted again is older than its place, so the first few are looked at.
            found = (
                x for partition in unfinished(service, reaction) for x in islice(partition, 20)
            )
            oldest = min((delivery.since for delivery in found), default=None)
            age = 0 if oldest is None else max(service.store.now() - oldest, 0)
            lag.add_metric([reaction.name], age / 1000)
        yield lag
        entries, given_up = sum(service.outbox.lengths()), len(service.outbox.all_set_aside())
        yield GaugeMetricFamily("tabletop_outbox_entries", "Entries in the outbox.", entries)
        yield GaugeMetricFamily(
            "tabletop_outbox_set_aside", "Messages that kept failing.", given_up
        )

    def _queue_depth(self) -> Metric:
        queues = self._service.queues
        depth = GaugeMetricFamily("tabletop_queue_depth", "Jobs waiting.", labels=["queue"])
        for queue in queues.all:
            depth.add_metric([queue.name.removeprefix("tabletop-")], queue.count)
        return depth
