"""What every use case works with: the store, the plugins, the logs of each kind and the queues."""

from pathlib import Path
from typing import Any, TypeVar

from ..rules.editions import read_folder
from ..rules.game import Game
from ..rules.registry import Registry
from ..storage.archive import Archive
from ..storage.outbox import Outbox
from ..storage.privacy import Privacy
from ..storage.store import Store
from .event_logs import EventKind, EventLogs
from .kinds import Kind
from .lab.kind import ExperimentKind
from .logs import Logs, new_cache
from .people.kind import InvitationKind, PersonKind
from .people.rates import Rates
from .queues import Queues
from .ratings.kind import LadderKind
from .settings import Settings
from .tables.kind import TableKind
from .tournaments.kind import TournamentKind

T = TypeVar("T")


class Service:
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
        self.kinds: dict[str, Logs[Any]] = {}
        self.table_kind = TableKind(self.store, lambda setup: self.registry.game(setup))
        self.tables = self.add_kind(self.table_kind)
        self.experiments = self._add_event_kind(ExperimentKind())
        self.people = self._add_event_kind(PersonKind())
        self.invitations = self._add_event_kind(InvitationKind())
        self.ratings = self._add_event_kind(LadderKind())
        self.tournaments = self._add_event_kind(TournamentKind(self.store))

    @property
    def private(self) -> bool:
        """Whether only members are let in. It raises if the store cannot tell."""
        return self.privacy.is_private()

    def add_kind(self, kind: Kind[T]) -> Logs[T]:
        """From now on upkeep covers the logs of this kind too."""
        logs = self.kinds[kind.name] = Logs(self.store, kind, self.cache)
        return logs

    def _add_event_kind(self, kind: EventKind[T]) -> EventLogs[T]:
        logs = self.kinds[kind.name] = EventLogs(self.store, kind, self.cache)
        return logs

    def keep_editions(self, game: Game) -> None:
        """Archive the code that a table plays by. This must come before any log names it."""
        self._archive.keep(self.registry.shelf.with_imports(game.editions.values()))

    def follow_folder(self) -> bool:
        """Under `--reload`, load the plugins again if any was edited, and say if so."""
        folder = self._plugins_dir if self.settings.reload else None
        if folder is None or read_folder(folder) == list(self.registry.shelf.sources):
            return False
        self.registry = Registry.load(folder, archive=self._archive)
        self.cache.clear()  # A table that keeps no edition follows the newest.
        return True
