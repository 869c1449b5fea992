"""Experiments as a kind of log."""

from collections.abc import Sequence

import msgspec
from attrs import frozen

from ...lab.experiment import Experiment, Opened, read_event
from ...storage import keys
from ...storage.indexes import Listing, member_of
from ..kinds import Kind, Outline
from ..logs import damaged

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


class ExperimentKind(Kind[Experiment]):
    name = "experiment"

    def fold(self, id: str, before: Experiment | None, records: Sequence[bytes]) -> Experiment:
        for record in records:
            try:
                event = read_event(record)
                if before:
                    before = before.after(event)
                elif isinstance(event, Opened):
                    before = Experiment(event)
                else:
                    raise ValueError("it is not opened")
            except (ValueError, msgspec.DecodeError):
                raise damaged(self.name, before.version + 1 if before else 1) from None
        assert before
        return before

    def listing(self, id: str, log: Experiment) -> Listing:
        opened, names = log.opened, tuple(variant.name for variant in log.contest.variants)
        return Listing(
            member_of(keys.log_name(self.name, id), opened.time),
            frozenset({own_index(opened.owner)}),
            summary=msgspec.json.encode(
                Summary(id, log.contest.title, names, opened.time, log.is_running)
            ),
        )

    def news(self, before: Experiment | None, after: Experiment) -> list[str]:
        return [WORK_ASKED] if _needs_work(after) and not (before and _needs_work(before)) else []

    def outline(self, id: str, records: Sequence[bytes]) -> Outline:
        log = self.fold(id, None, records)
        return Outline(self.listing(id, log), (WORK_ASKED,) if _needs_work(log) else ())


def _needs_work(log: Experiment) -> bool:
    return log.is_running or log.training is not None
