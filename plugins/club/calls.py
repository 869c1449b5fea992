"""What one stream tells a person: each challenge, turn and offer, and each game's end."""

from collections.abc import Collection, Iterator
from typing import Any, Literal

from attrs import frozen
from cachetools import LRUCache

from tabletop.extend import Caller, Service, Summary, key_of, summaries

from .inbox import MAX_OPEN, Call, table_ids, unfinished, waiting_for

_IN_DOUBT = 3_600_000
"""Writing to a dead line succeeds for a while, so the last hour's events may not have come."""
_MARK_SECONDS = 90 * 86_400
_ENDS_LOOKED_AT = 1000


@frozen
class TableEvent:
    table: str
    ruleset: str
    seat: int | None
    version: int


class Calls:
    """It tells nothing twice. An `end` that an earlier stream may have missed is told again."""

    def __init__(self, service: Service, caller: Caller) -> None:
        self._service = service
        self._person = caller.require_person().id
        self._mark = f"tabletop:ends-heard:{key_of(caller.secret or self._person)}"
        heard: Any = service.queues.redis.get(self._mark)
        self._since = int(heard or service.now())
        self._told: LRUCache[tuple[str, str], int] = LRUCache(2 * MAX_OPEN)

    def of(
        self, tables: Collection[str] | None
    ) -> Iterator[tuple[Call | Literal["end"], TableEvent]]:
        """What is new at these tables or, with None, all that is waiting."""
        service, person = self._service, self._person
        if tables is None:
            over = table_ids(service, person, "finished", _ENDS_LOOKED_AT)
            found = summaries(service, over) | unfinished(service, person)
        else:
            found = summaries(service, list(tables))
        for id, summary in found.items():
            ended = summary.ended_at
            if ended and ended >= self._since and self._is_new(id, "end", 0):
                yield "end", self._about(id, summary)
            waiting = waiting_for(service, summary, person)
            if waiting and self._is_new(id, waiting.call, waiting.version):
                yield waiting.call, self._about(id, summary)
        heard = max(self._since, service.now() - _IN_DOUBT)
        service.queues.redis.set(self._mark, heard, ex=_MARK_SECONDS)

    def _is_new(self, id: str, call: str, version: int) -> bool:
        is_new = self._told.get((id, call)) != version
        self._told[id, call] = version
        return is_new

    def _about(self, id: str, summary: Summary) -> TableEvent:
        kept = (each.seat for each in summary.reserved if each.person == self._person)
        return TableEvent(
            id, summary.ruleset, next(kept, summary.seat_of(self._person)), summary.version
        )
