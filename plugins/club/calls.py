"""What one stream tells a person: each challenge, turn and offer, and each game's end."""

from collections.abc import Collection, Iterator
from typing import Literal

from attrs import frozen
from cachetools import LRUCache

from tabletop.extend import Service, Summary, summaries

from .inbox import MAX_OPEN, Call, unfinished, waiting_for


@frozen
class Told:
    table: str
    ruleset: str
    seat: int | None
    version: int


class Calls:
    """It remembers what it has told, and tells nothing twice."""

    def __init__(self, service: Service, person: str) -> None:
        self._service = service
        self._person = person
        self._since = service.now()
        self._told: LRUCache[tuple[str, str], int] = LRUCache(2 * MAX_OPEN)

    def of(self, tables: Collection[str] | None) -> Iterator[tuple[Call | Literal["end"], Told]]:
        """What is new at these tables or, with None, all that is waiting."""
        service, person = self._service, self._person
        found = unfinished(service, person) if tables is None else summaries(service, list(tables))
        for id, summary in found.items():
            ended = summary.ended_at
            if ended and ended >= self._since and self._is_new(id, "end", 0):
                yield "end", self._about(id, summary)
            waiting = waiting_for(service, summary, person)
            if waiting and self._is_new(id, waiting.call, waiting.version):
                yield waiting.call, self._about(id, summary)

    def _is_new(self, id: str, call: str, version: int) -> bool:
        is_new = self._told.get((id, call)) != version
        self._told[id, call] = version
        return is_new

    def _about(self, id: str, summary: Summary) -> Told:
        kept = (each.seat for each in summary.reserved if each.person == self._person)
        return Told(id, summary.ruleset, next(kept, summary.seat_of(self._person)), summary.version)
