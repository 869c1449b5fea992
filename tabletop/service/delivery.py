"""Giving the outbox's messages to their reactions, until each is dealt with or set aside."""

import logging
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Literal

from ..storage import keys
from ..storage.connection import REDIS_ERRORS
from ..storage.outbox import Backlog, Delivery, Message
from ..tables.refusals import Refused
from .core import Service
from .reactions import LogReaction, Progress

logger = logging.getLogger(__name__)

MAX_FAILURES = 5
LOOK_AGAIN = 2000
"""Milliseconds before a message that waits, has failed or lost its sweeper is looked at again."""
_SUSPECT_DELIVERIES = 3


def react(service: Service, reactions: Sequence[LogReaction], look_again: int) -> Iterator[None]:
    """One round, in which the reactions take turns. It yields after each step.

    Any number of processes may do this at once.
    """
    subscriptions = {reaction.name: reaction.subscription for reaction in reactions}
    service.outbox.record(subscriptions)
    service.outbox.unpark(subscriptions)
    partitions = [number for number, length in enumerate(service.outbox.lengths()) if length]
    backlogs = {partition: service.outbox.backlogs(partition) for partition in partitions}
    for _ in zip_longest(*(_serve(service, each, backlogs, look_again) for each in reactions)):
        yield
    threaded = [reaction.name for reaction in service.reactions.all if reaction.has_thread]
    is_apart = all(reaction.has_thread for reaction in reactions)
    for partition in () if is_apart else partitions:
        # Those that other threads of this process serve are not absent.
        service.outbox.trim({*subscriptions, *threaded}, partition)


def unfinished(service: Service, reaction: LogReaction) -> Iterator[Iterator[Delivery]]:
    """For each partition, the messages that the reaction has yet to deal with."""
    for partition in keys.PARTITIONS:
        found = service.outbox.unfinished(reaction.name, partition)
        yield (delivery for delivery in found if reaction.wants(delivery.message))


def _serve(
    service: Service,
    reaction: LogReaction,
    backlogs: dict[int, dict[str, Backlog]],
    look_again: int,
) -> Iterator[None]:
    outbox, name, is_away = service.outbox, reaction.name, False
    for partition, found in backlogs.items():
        for delivery in _take(service, reaction, partition, found.get(name, Backlog()), look_again):
            progress: Progress | Literal["failed"] = "waiting" if is_away else "more"
            while progress == "more":
                try:
                    progress = _attempt(service, reaction, delivery.message)
                except REDIS_ERRORS:
                    # Waiting out a timeout for each message would hold the other reactions up.
                    progress, is_away = "waiting", True
                if progress == "more":
                    yield
            if progress == "done":
                outbox.acknowledge(name, [delivery])
            elif progress == "waiting":
                outbox.post_again(name, delivery, delivery.message.failures)
            else:
                _count_failure(service, reaction, delivery)
            yield


def _take(
    service: Service, reaction: LogReaction, partition: int, backlog: Backlog, look_again: int
) -> list[Delivery]:
    """The messages to deal with now. What is to wait is left pending, to be taken over later."""
    outbox, name = service.outbox, reaction.name
    new = outbox.take_new(name, partition) if backlog.has_new else []
    # The writer has most likely done an eager reaction's work already.
    at_once = [each for each in new if not reaction.eager and not each.message.only]
    may_be_old = backlog.has_pending or (new and not look_again)
    old, deliveries = outbox.take_over(name, partition, look_again) if may_be_old else ([], 0)
    # Messages are dealt with in order, so if sweepers keep dying the first is what kills them.
    if old and deliveries > _SUSPECT_DELIVERIES and reaction.wants(old[0].message):
        _count_failure(service, reaction, old.pop(0))
    outbox.acknowledge(name, [each for each in (*old, *new) if not reaction.wants(each.message)])
    return [each for each in dict.fromkeys([*old, *at_once]) if reaction.wants(each.message)]


def _attempt(
    service: Service, reaction: LogReaction, message: Message
) -> Progress | Literal["failed"]:
    try:
        with service.reactions.deferring():
            id = keys.kind_and_id(message.log)[1]
            return reaction.run(service, id, message.version) or "done"
    except REDIS_ERRORS:
        raise
    except (Exception, SystemExit) as error:
        is_missing = isinstance(error, Refused) and error.code == "not-found"
        if is_missing and not service.store.head(message.log):
            return "done"  # The log was pruned.
        if not message.failures:
            trace = None if isinstance(error, Refused) else error
            logger.warning(
                "%s failed for %s: %s", reaction.name, message.log, error, exc_info=trace
            )
        return "failed"


def _count_failure(service: Service, reaction: LogReaction, delivery: Delivery) -> None:
    failures, log = delivery.message.failures + 1, delivery.message.log
    if failures < MAX_FAILURES:
        service.outbox.post_again(reaction.name, delivery, failures)
        return
    service.outbox.set_aside(reaction.name, delivery)
    logger.error("%s keeps failing for %s, which is set aside", reaction.name, log)
