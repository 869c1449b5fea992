"""Making the summaries and index entries of logs that were restored while their kind was absent."""

from contextlib import suppress

from ...storage import keys
from ...storage.audit import Audit
from ...storage.indexes import UNLISTED
from ...tables.refusals import Refused
from ..core import Service
from ..kinds import Outline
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
            relist(service, name)
        redis.srem(keys.unlisted(keys.kind_and_id(name)[0]), name)
    return bool(names)


def relist(service: Service, name: str) -> Outline:
    kind, id = keys.kind_and_id(name)
    logs = service.kinds[kind]
    while entries := service.store.read(name):
        outline = logs.kind.outline(id, records_of(logs.kind, entries))
        audit = Audit(service.store, mend=True)
        # None means that the log moved meanwhile.
        if audit.compare(name, entries[-1].id, outline.listing) is not None:
            return outline
    return Outline(UNLISTED)
