"""Reactions: the one way to get work done after a commit. Each is done at least once."""

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property
from typing import Any, Literal, TypeAlias, get_args

from attrs import field, frozen
from attrs.validators import in_, matches_re

from ..rules.events import NAME
from ..storage import keys
from ..storage.outbox import Message, Outbox, Subscription

logger = logging.getLogger(__name__)

Progress: TypeAlias = Literal["done", "more", "waiting"]
"""What a `LogReaction` may return. After "more" it is called again soon, after "waiting" in 2 s."""
TableTopic: TypeAlias = Literal["seated", "started", "turn", "alert", "ended"]


@frozen
class Reaction:
    """Calls `run` with a table, as a spectator saw it, each time that the topic `on` is published.

    It runs at least once, so it may run twice. It may be slow or raise: it has a thread of its own
    in the sweeper, and holds up nothing else. The store knows it by its `name`.
    """

    name: str = field(validator=matches_re(NAME))
    on: TableTopic = field(validator=in_(get_args(TableTopic)))
    run: Callable[[Any], object]


@frozen
class LogReaction:
    """A quick `Reaction` to any `kind` of log. Running it twice must change nothing.

    `run` gets the service, the log's id and the commit's version, and may give a `Progress`.
    """

    name: str = field(validator=matches_re(NAME))
    on: str
    run: Callable[[Any, str, int], Progress | None]
    kind: str = keys.TABLE
    tag: str = ""
    """It hears only of the tables that have this tag."""
    eager: bool = False
    """Whether the writer runs it at once too, for somebody who is waiting for what it does."""
    before_delete: bool = False
    """Whether it must have run for a table before that is deleted."""
    stored_as: str = ""
    """The topic of its messages in the outbox, if that is not `on` or `TAG-ON`."""
    has_thread: bool = False

    @cached_property
    def subscription(self) -> Subscription:
        topic = self.stored_as or "-".join(filter(None, (self.tag, self.on)))
        is_lasting = not self.has_thread
        return Subscription(self.kind, topic, self.on, self.tag, is_lasting, self.before_delete)

    def wants(self, message: Message) -> bool:
        return self.subscription.covers(message) and message.is_for(self.name)


_deferred: ContextVar[dict[tuple[LogReaction, str], int] | None] = ContextVar("due", default=None)


class Reactions:
    """Those of one process."""

    def __init__(self, service: object, outbox: Outbox, reactions: Iterable[LogReaction]) -> None:
        self._service, self._outbox = service, outbox
        self.all = list(reactions)
        self.subscriptions = {reaction.name: reaction.subscription for reaction in self.all}

    @cached_property
    def absent(self) -> dict[str, Subscription]:
        """Those that the store has known, and whose work is kept while they are left out."""
        known = self._outbox.reactions().items()
        return {n: each for n, each in known if each.is_lasting and n not in self.subscriptions}

    @cached_property
    def of_tables(self) -> list[Subscription]:
        every = (*self.subscriptions.values(), *self.absent.values())
        return [each for each in every if each.kind == keys.TABLE]

    def published(self, message: Message) -> None:
        """Run the eager reactions to what this process has just committed."""
        with self.deferring() as due:
            for reaction in self.all:
                if reaction.eager and reaction.wants(message):
                    due[reaction, keys.kind_and_id(message.log)[1]] = message.version

    @contextmanager
    def deferring(self) -> Iterator[dict[tuple[LogReaction, str], int]]:
        """Eager reactions wait for the end of the block, and then run once for each log."""
        if (due := _deferred.get()) is not None:
            yield due
            return
        token = _deferred.set(due := {})
        try:
            yield due
            while due:
                reaction, id = first = next(iter(due))
                self._try(reaction, id, due.pop(first))
        finally:
            _deferred.reset(token)

    def _try(self, reaction: LogReaction, id: str, version: int) -> None:
        """The commit is stored, so nothing may make it look refused. The sweeper tries again."""
        try:
            reaction.run(self._service, id, version)
        except Exception as error:
            logger.warning("%s failed, and will be tried again: %s", reaction.name, error)
