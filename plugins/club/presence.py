"""Who is looking at which table. It is kept beside the queues, and only for those with notices."""

from secrets import token_hex
from typing import Any

from tabletop.extend import Service

RENEW_SECONDS = 3
_LASTS = 2 * RENEW_SECONDS * 1000
_CLOSE_NOTICED = (RENEW_SECONDS + 1) * 1000
"""A stream that was closed is found out only by writing to it, and so is renewed once more."""


class Presence:
    """Of one open stream."""

    def __init__(self, service: Service, person: str, table: str) -> None:
        self._service = service
        self._key = _key(person, table)
        self._stream = token_hex(8)
        self._renewed = 0

    def renew(self) -> None:
        now = self._service.now()
        if now - self._renewed >= RENEW_SECONDS * 900:
            self._renewed = now
            pipeline = self._service.queues.redis.pipeline()
            pipeline.hset(self._key, self._stream, str(now))
            pipeline.pexpire(self._key, _LASTS)
            pipeline.execute()

    def end(self) -> None:
        self._service.queues.redis.hdel(self._key, self._stream)


def has_seen(service: Service, person: str, table: str, time: int) -> bool | None:
    """Whether the person was looking at the table after that time; None if it is too soon."""
    renewed: Any = service.queues.redis.hvals(_key(person, table))
    if not renewed:
        return False
    return max(map(int, renewed)) > time + _CLOSE_NOTICED or None


def _key(person: str, table: str) -> str:
    return f"tabletop:looking:{person}:{table}"
