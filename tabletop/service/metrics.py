"""The metrics that are read from Redis, and so are the same on every machine."""

from collections import Counter
from collections.abc import Iterator

from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric

from ..storage import heartbeat, keys
from ..storage.connection import REDIS_ERRORS, StorageError
from ..storage.indexes import ALL
from .core import Service


class StoreMetrics:
    """A Prometheus collector."""

    def __init__(self, service: Service) -> None:
        self._service = service

    def collect(self) -> list[Metric]:
        try:
            found = [*self._of_store(), self._queue_depth()]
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

    def _queue_depth(self) -> Metric:
        queues = self._service.queues
        depth = GaugeMetricFamily("tabletop_queue_depth", "Jobs waiting.", labels=["queue"])
        depth.add_metric(["turns"], queues.turns.count)
        depth.add_metric(["background"], queues.background.count)
        return depth
