"""Experiments as a kind of log."""

from collections.abc import Iterable, Sequence

import msgspec
from attrs import frozen

from ...lab.experiment import EVENTS, Experiment, Opened
from ...storage import keys
from ...storage.indexes import Listing, member_of
from ..event_logs import LogKind, Timed
from ..kinds import Outline

WORK_ASKED = "work-asked"


@frozen
class Summary:
    id: str
    title: str
    variants: tuple[str, ...]
    time: int
    is_running: bool


def own_index(owner: str) -> str:
    return f"experiments:{owner}"


class ExperimentKind(LogKind[Experiment]):
    name = "experiment"
    events = EVENTS

    def after(self, id: str, before: Experiment | None, events: Iterable[Timed]) -> Experiment:
        for event, time in events:
            assert before or isinstance(event, Opened)
            before = before.after(event) if before else Experiment(event, time)
        assert before
        return before

    def listing(self, id: str, log: Experiment) -> Listing:
        opened, names = log.opened, tuple(variant.name for variant in log.contest.variants)
        return Listing(
            member_of(keys.log_name(self.name, id), log.created_at),
            frozenset({own_index(opened.owner)}),
            summary=msgspec.json.encode(
                Summary(id, log.contest.title, names, log.created_at, log.is_running)
            ),
        )

    def topics(self, before: Experiment | None, after: Experiment) -> list[str]:
        return [WORK_ASKED] if _needs_work(after) and not (before and _needs_work(before)) else []

    def outline(self, id: str, records: Sequence[bytes]) -> Outline:
        log = self.fold(id, None, records)
        return Outline(self.listing(id, log), (WORK_ASKED,) if _needs_work(log) else ())


def _needs_work(log: Experiment) -> bool:
    return log.is_running or log.training is not None
