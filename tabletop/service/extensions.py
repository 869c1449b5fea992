"""What plugins add to the server. Hooks are collected once, so no move goes through pluggy."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any, Literal

from attrs import frozen
from pluggy import HookImpl

from ..rules.loading import Plugin, call_hook, set_aside
from ..rules.watchdog import PLUGIN_FAULTS
from ..tables.events import Restriction

_NAMED = (
    "tabletop_log_kinds",
    "tabletop_reactions",
    "tabletop_jobs",
    "tabletop_tags",
    "tabletop_routes",
)
"""The hooks that list things whose names must differ."""
_LISTS = (*_NAMED, "tabletop_page_slots")


@frozen
class Job:
    """Slow work for a worker. `run` is given the service and what `Service.enqueue` was given."""

    name: str
    run: Callable[..., None]
    seconds: float
    """About how long it takes. It is stopped at twice that, plus 8."""
    queue: Literal["overflow", "background"] = "background"


@frozen
class Tag:
    """A field of a table in the API, and the restrictions of a table that has it.

    Whoever makes a table may set a flag, which a rematch inherits. Any other tag is a text that
    only its extension sets.
    """

    name: str
    restrictions: tuple[Restriction, ...] = ()
    """Any of no-copies, no-hints, no-takebacks, no-bot-draws, no-guests, no-idling and no-cancel.
    """
    is_flag: bool = False
    why_not: Callable[..., str | None] | None = None
    """Given the service, the game and the levels of its bots: why the tag is refused, or None."""


class Extensions:
    """A plugin whose hook fails, or that lacks one that it needs, is set aside whole."""

    def __init__(
        self, service: object, plugins: Sequence[Plugin], without: Collection[str]
    ) -> None:
        self.plugins = [plugin for plugin in plugins if plugin.name not in without]
        self._lists: dict[str, list[Any]] = {hook: [] for hook in _LISTS}
        self._hooks: dict[str, list[HookImpl]] = {}
        for index, plugin in enumerate(self.plugins):
            try:
                self._add(service, plugin)
            except PLUGIN_FAULTS as error:
                self.plugins[index] = set_aside(plugin, error)
        self.tags: dict[str, Tag] = {tag.name: tag for tag in self.listed("tabletop_tags")}
        self.jobs: dict[str, Job] = {job.name: job for job in self.listed("tabletop_jobs")}

    def listed(self, hook: str) -> list[Any]:
        """All that the plugins list for a hook that takes no arguments, in the order of loading."""
        if hook not in self._lists:
            self._lists[hook] = [each for plugin in self.plugins for each in plugin.listed(hook)]
        return self._lists[hook]

    def ask(self, hook: str, **given: Any) -> Iterator[Any]:
        """Each answer but None. The last plugin to be loaded is asked first."""
        for each in self.implementing(hook):
            if (answer := call_hook(each, given)) is not None:
                yield answer

    def implementing(self, hook: str) -> Sequence[HookImpl]:
        return self._hooks.get(hook, ())

    def _add(self, service: object, plugin: Plugin) -> None:
        sound = {each.name for each in self.plugins if not each.error}
        if lacking := set(plugin.listed("tabletop_needs")) - sound:
            raise LookupError(f"it needs {' and '.join(sorted(lacking))}")
        lists = {hook: plugin.listed(hook, service=service) for hook in _LISTS}
        for hook in _NAMED:
            names = [each.name for each in (*self._lists[hook], *lists[hook])]
            if len(set(names)) < len(names):
                raise ValueError(f"in {hook}, the name {max(names, key=names.count)} is taken")
        for hook, found in lists.items():
            self._lists[hook] += found
        for hook, implementation in plugin.hooks.items():
            every = [implementation, *self.implementing(hook)]
            self._hooks[hook] = sorted(every, key=lambda each: each.trylast - each.tryfirst)
