"""Making the summaries and index entries of logs that were restored while their kind was absent."""

from contextlib import suppress

from ...storage import keys
from ...storage.audit import Audit
from ...tables.refusals import Refused
from ..core import Service
from ..logs import records_of

_BATCH = 100


def relist_later(service: Service, name: str) -> None:
    service.store.redis.sadd(keys.unlisted(keys.kind_and_id(name)[0]), name)


def relist_some(service: Service) -> bool:
    """A batch of those whose kind this process has. False if none was left."""
    redis = service.store.redis
    pipeline = redis.pipeline(transaction=False)
    for kind in service.kinds:
        pipeline.srandmember(keys.unlisted(kind), _BATCH)
    names = [name.decode() for found in pipeline.execute() for name in found]
    for name in names:
        # `verify` names a log that is damaged.
        with suppress(Refused):
            while not _relist(service, name):
                continue
        redis.srem(keys.unlisted(keys.kind_and_id(name)[0]), name)
    return bool(names)


def _relist(service: Service, name: str) -> bool:
    """False if the log moved meanwhile."""
    (kind, id), entries = keys.kind_and_id(name), service.store.read(name)
    if not entries:
        return True
    logs = service.kinds[kind]
    listing = logs.kind.outline(id, records_of(logs.kind, entries)).listing
    return Audit(service.store, mend=True).compare(name, entries[-1].id, listing) is not None
