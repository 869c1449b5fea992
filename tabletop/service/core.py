"""What every use case works with: the store, the plugins, the logs of each kind and the queues."""

from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar, cast

from ..rules.editions import read_folder
from ..rules.game import Game
from ..rules.registry import Registry
from ..storage import keys
from ..storage.archive import Archive
from ..storage.outbox import Outbox
from ..storage.privacy import Privacy
from ..storage.store import Store
from .event_logs import EventLogs, LogKind
from .extensions import Extensions, Job
from .kinds import Kind
from .logs import Logs, new_cache
from .queues import Queues
from .rates import Rates
from .reactions import Reactions
from .settings import Settings
from .tables.kind import TableKind

T = TypeVar("T")


class Service:
    """The running server: its `registry` of rules, its `tables`, and what else is stored."""

    def __init__(self, settings: Settings, registry: Registry | None = None) -> None:
        self.settings = settings
        self.store = Store(settings.redis_url, settings.wait_replicas)
        self.privacy = Privacy(self.store)
        self._archive = Archive(self.store)
        self._plugins_dir = Path(settings.plugins_dir) if settings.plugins_dir else None
        self.registry = registry or Registry.load(self._plugins_dir, archive=self._archive)
        self.outbox = Outbox(self.store)
        self.queues = Queues(settings.queue_url or settings.redis_url)
        self.rates = Rates(self.queues.redis, settings.rate_limits)
        self.cache = new_cache()
        # Not at the top: the use cases that those reactions run are written against this class.
        own = import_module(".tables.reactions", __package__)
        self.extensions = Extensions(self, [own.PLUGIN, *self.registry.plugins], settings.without)
        listed = map(own.as_log_reaction, self.extensions.listed("tabletop_reactions"))
        self.reactions = Reactions(self, self.outbox, listed)
        self.kinds: dict[str, Logs[Any]] = {}
        self.table_kind = TableKind(self.store, lambda x: self.registry.game(x), self.reactions)
        self.tables = self.add_kind(self.table_kind)
        for kind in self.extensions.listed("tabletop_log_kinds"):
            self.add_kind(kind)

    @property
    def private(self) -> bool:
        """Whether only members are let in. It raises if the store cannot tell."""
        return self.privacy.is_private()

    @property
    def address(self) -> str:
        """Where the site was last said to be, for links that are made away from any request."""
        return str((self.store.redis.get(keys.ADDRESS) or b"http://127.0.0.1:8000/").decode())

    def now(self) -> int:
        """Milliseconds since 1970, on the clock that all of a site's machines share."""
        return self.store.now()

    def add_kind(self, kind: Kind[T]) -> Logs[T]:
        """From now on upkeep covers the logs of this kind too."""
        make: Any = EventLogs if isinstance(kind, LogKind) else Logs
        self.kinds[kind.name] = make(self.store, kind, self.cache, self.reactions.published)
        return self.kinds[kind.name]

    def logs(self, kind: type[LogKind[T]]) -> EventLogs[T]:
        """The stored logs of a `LogKind` class."""
        return cast(EventLogs[T], self.kinds[kind.name])

    def enqueue(self, job: Job, id: str, *arguments: Any, seconds: float | None = None) -> int:
        """Queue the job, unless the one with this id waits or runs. Gives how often it was lost."""
        queue, given = getattr(self.queues, job.queue), (job.name, *arguments)
        return self.queues.ensure(
            f"{job.name}-{id}", "jobs.run", given, seconds or job.seconds, queue
        )

    def keep_editions(self, game: Game) -> None:
        """Archive the code that a table plays by. This must come before any log names it."""
        self._archive.keep(self.registry.edition_store.with_imports(game.editions.values()))

    def follow_folder(self) -> bool:
        """Under `--reload`, load the rules again if any was edited, and say if so."""
        folder = self._plugins_dir if self.settings.reload else None
        if folder is None or read_folder(folder) == list(self.registry.edition_store.sources):
            return False
        self.registry = Registry.load(folder, archive=self._archive)
        self.cache.clear()  # A table that keeps no edition follows the newest.
        return True
