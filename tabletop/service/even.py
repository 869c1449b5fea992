"""Where `bot:even` stands against each person at each game: one small log for each."""

from collections.abc import Iterable
from hashlib import sha256
from statistics import fmean
from typing import Any

from attrs import frozen

from ..bots.even import Place
from ..rules.bot import EVEN
from ..rules.events import event
from ..tables.log import Log
from .core import Service
from .event_logs import LogKind


@event("even-played")
class EvenPlayed:
    table: str
    surplus: float
    """The person's result, from 0 to 1, less a fair share."""


@frozen
class Standing:
    place: Place = Place()
    tables: frozenset[str] = frozenset()


class Standings(LogKind[Standing]):
    name = "even"
    events = (EvenPlayed,)

    def after(self, id: str, before: Standing | None, events: Iterable[Any]) -> Standing:
        before = before or Standing()
        place, tables = before.place, set(before.tables)
        for played, _ in events:
            place = place.after(played.surplus)
            tables.add(played.table)
        return Standing(place, frozenset(tables))


def height_for(service: Service, log: Log, seat: int) -> float:
    """How well the bot in this seat is to play. Against several people it takes their mean."""
    found = [service.logs(Standings).find(id) for id in _rivals(log, seat).values()]
    return fmean([(each or Standing()).place.height for each in found or [None]])


def count_result(service: Service, id: str, version: int) -> None:
    """A log knows which tables it has counted, so this can be done any number of times."""
    log = service.tables.load(id)
    table = log.table
    if not (table.outcome and table.was_played_out):
        return
    bots = [seat for seat in range(log.game.seats) if table.player(seat).bot == EVEN]
    movers = {change.seat for change in log.changes if change.action is not None}
    rivals = {seat: key for bot in bots for seat, key in _rivals(log, bot).items()}
    winners, fair = table.outcome.winners, 1 / len(log.game.partnerships)
    # Giving up before one's first move says nothing about one's strength.
    for seat in (seat for seat in rivals if seat in movers):
        _record(service, rivals[seat], EvenPlayed(id, (seat in winners) - fair if winners else 0.0))


def _record(service: Service, id: str, played: EvenPlayed) -> None:
    standings = service.logs(Standings)
    if played.table not in standings.begin(id, played).tables:
        standings.do(id, lambda known: [] if played.table in known.tables else [played])


def _rivals(log: Log, bot: int) -> dict[int, str]:
    """The ids of the logs of the people who play against the seat, by their seats."""
    table, (side,) = log.table, (each for each in log.game.partnerships if bot in each)
    return {
        seat: sha256(f"{person} {log.game.ruleset.id}".encode()).hexdigest()[:32]
        for seat in table.people
        if seat not in side and (person := table.player(seat).person)
    }
