"""Reactions: the one way to get work done after a commit. Each is done at least once."""

import logging
from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from typing import Literal, TypeAlias

from attrs import frozen

from ..storage import keys
from ..storage.connection import REDIS_ERRORS
from ..storage.outbox import Backlog, Delivery, News, Topic
from ..tables.refusals import Refused
from .core import Service

logger = logging.getLogger(__name__)

Progress: TypeAlias = Literal["done", "waiting"]

MAX_FAILURES = 5
LOOK_AGAIN = 2000
"""Milliseconds before news that is waiting, has failed or lost its sweeper is looked at again."""
_SUSPECT_DELIVERIES = 3


@frozen
class Reaction:
    name: str
    """Its consumer group's name, which is part of the storage format."""
    kind: str
    sort: str
    react: Callable[[Service, str, int], Progress]
    """Given the log's id and the commit's version. Doing it twice must change nothing."""
    is_prompt: bool = True
    """If not, its first look is put off too, since the writer has most likely done the work."""

    @property
    def topic(self) -> Topic:
        return Topic(self.kind, self.sort)

    def wants(self, news: News) -> bool:
        return self.topic.covers(news) and news.is_for(self.name)


def topics_of(reactions: Sequence[Reaction]) -> dict[str, Topic]:
    return {reaction.name: reaction.topic for reaction in reactions}


def react(service: Service, reactions: Sequence[Reaction], look_again: int) -> Iterator[None]:
    """One round, in which the reactions take turns. It yields after each piece of news.

    Any number of processes may do this at once.
    """
    topics = topics_of(reactions)
    service.outbox.record(topics)
    service.outbox.unpark(topics)
    partitions = [number for number, length in enumerate(service.outbox.lengths()) if length]
    backlogs = {partition: service.outbox.backlogs(partition) for partition in partitions}
    for _ in zip_longest(*(_serve(service, each, backlogs, look_again) for each in reactions)):
        yield
    for partition in partitions:
        service.outbox.trim(topics, partition)


def unfinished(service: Service, reaction: Reaction) -> Iterator[Iterator[Delivery]]:
    """For each partition, the news that the reaction has yet to deal with."""
    for partition in keys.PARTITIONS:
        found = service.outbox.unfinished(reaction.name, partition)
        yield (delivery for delivery in found if reaction.wants(delivery.news))


def _serve(
    service: Service, reaction: Reaction, backlogs: dict[int, dict[str, Backlog]], look_again: int
) -> Iterator[None]:
    outbox, name, is_away = service.outbox, reaction.name, False
    for partition, found in backlogs.items():
        for delivery in _take(service, reaction, partition, found.get(name, Backlog()), look_again):
            try:
                progress = "waiting" if is_away else _attempt(service, reaction, delivery.news)
            except REDIS_ERRORS:
                # Waiting out a timeout for each entry would hold the other reactions up.
                progress, is_away = "waiting", True
            if progress == "done":
                outbox.acknowledge(name, [delivery])
            elif progress == "waiting":
                outbox.post_again(name, delivery, delivery.news.failures)
            else:
                _count_failure(service, reaction, delivery)
            yield


def _take(
    service: Service, reaction: Reaction, partition: int, backlog: Backlog, look_again: int
) -> list[Delivery]:
    """The news to deal with now. What is to wait is left pending, to be taken over later."""
    outbox, name = service.outbox, reaction.name
    new = outbox.take_new(name, partition) if backlog.has_new else []
    at_once = [each for each in new if reaction.is_prompt and not each.news.only]
    may_be_old = backlog.has_pending or (new and not look_again)
    old, deliveries = outbox.take_over(name, partition, look_again) if may_be_old else ([], 0)
    # News is dealt with in order, so if sweepers keep dying the first of it is what kills them.
    if old and deliveries > _SUSPECT_DELIVERIES and reaction.wants(old[0].news):
        _count_failure(service, reaction, old.pop(0))
    outbox.acknowledge(name, [each for each in (*old, *new) if not reaction.wants(each.news)])
    return [each for each in dict.fromkeys([*old, *at_once]) if reaction.wants(each.news)]


def _attempt(service: Service, reaction: Reaction, news: News) -> Progress | Literal["failed"]:
    try:
        return reaction.react(service, keys.kind_and_id(news.log)[1], news.version)
    except REDIS_ERRORS:
        raise
    except Exception as error:
        is_missing = isinstance(error, Refused) and error.code == "not-found"
        if is_missing and not service.store.head(news.log):
            return "done"  # The log was pruned.
        if not news.failures:
            trace = None if isinstance(error, Refused) else error
            logger.warning("%s failed for %s: %s", reaction.name, news.log, error, exc_info=trace)
        return "failed"


def _count_failure(service: Service, reaction: Reaction, delivery: Delivery) -> None:
    failures = delivery.news.failures + 1
    if failures < MAX_FAILURES:
        service.outbox.post_again(reaction.name, delivery, failures)
        return
    service.outbox.set_aside(reaction.name, delivery)
    logger.error("%s keeps failing for %s, which is set aside", reaction.name, delivery.news.log)
