"""Whether the store takes changes, and what to tell players if it does not."""

from contextlib import suppress
from time import monotonic
from weakref import WeakKeyDictionary

from redis.exceptions import ResponseError

from ..storage import keys
from ..storage.connection import REDIS_ERRORS, StorageError, primaries
from ..storage.disk import NO_ROOM
from ..storage.durability import SAFE, unsafe_settings
from ..tables.refusals import Refused
from .core import Service

_UNTIL = "Games can be read but not changed until its host makes room. No clock is running."
DISK_IS_FULL = f"The server's disk is full. {_UNTIL}"
MEMORY_IS_FULL = f"The server's store is full. {_UNTIL}"
_FRESH_SECONDS = 1.0
_known: WeakKeyDictionary[Service, tuple[float, str | None]] = WeakKeyDictionary()


def read_only_reason(service: Service, afresh: bool = False) -> str | None:
    """Why games cannot be changed, for want of room. Any page may ask: it seldom asks Redis."""
    asked_at, reason = _known.get(service, (float("-inf"), None))
    if afresh or monotonic() - asked_at > _FRESH_SECONDS:
        _known[service] = monotonic(), reason
        reason = None
        with suppress(*REDIS_ERRORS, StorageError):
            reason = _lack_of_room(service)
        _known[service] = monotonic(), reason
    return reason


def require_health(service: Service) -> None:
    """Raise unless a move would be safely taken. A full store passes: it still shows its games."""
    try:
        service.store.run("probe", [keys.FORMAT], [])
    except ResponseError:
        if not read_only_reason(service, afresh=True):
            raise
    if shortage := service.store.replicas.shortage():
        raise Refused("unavailable", shortage)
    # A failover or a CONFIG SET can undo what was checked at the start.
    for node in () if service.settings.trust_redis else primaries(service.store.redis):
        if unsafe := unsafe_settings(node):
            lines = ", ".join(f"{name} {SAFE[name]}" for name in unsafe)
            raise Refused("unavailable", f"Redis may lose games. It must show: {lines}.")


def _lack_of_room(service: Service) -> str | None:
    for node in primaries(service.store.redis):
        state = node.info()
        most = state.get("maxmemory")
        if most == NO_ROOM or state.get("aof_last_write_status") == "err":
            return DISK_IS_FULL
        if most and state["used_memory"] - state.get("mem_not_counted_for_evict", 0) > most:
            return MEMORY_IS_FULL
    return None
