"""The move list, as one viewer reads it."""

from collections.abc import Iterable, Iterator
from typing import Literal

from attrs import frozen

from ..rules.sentences import Sentence
from ..rules.values import Event, Viewer
from . import analyses
from . import events as e
from .log import Log
from .summary import Summary
from .table import Moment, Table

_OFFERS = {"undo": "a takeback", "draw": "a draw", "rematch": "a rematch"}
_DEPARTURES = {
    "resigned": "resigned",
    "time": "ran out of time",
    "idle": "kept the others waiting for seven days",
}


@frozen
class HistoryLine:
    version: int
    seat: int | None
    text: str
    undone: bool
    kind: Literal["play", "undo", "table"]
    turn: int | None
    """For a seat's action, the version at which its turn started."""
    previous: int | None = None
    """For a seat's action, the position that it was played in. The lines form a tree by it."""
    short: str | None = None
    capture: bool = False
    comment: str | None = None


def history(log: Log, viewer: Viewer, after: int = 0) -> Iterator[HistoryLine]:
    is_analysis = log.table.is_analysis
    comments = analyses.comments(log, max(after, 0)) if is_analysis else {}
    for version in range(max(after, 0) + 1, len(log.changes)):
        change, before, table = log.changes[version], log.tables[version - 1], log.tables[version]
        moved = table.moment.version == version
        if is_analysis and not moved:
            continue
        said = [*filter(None, (_line(log, version, x, viewer) for x in change.events))]
        text, is_action = " ".join(said), change.action is not None
        play = next((each for each in said if isinstance(each, Sentence) and is_action), None)
        if text or is_action:
            rewound = any(isinstance(event, e.Rewound) for event in change.events)
            yield HistoryLine(
                version,
                change.seat,
                text or f"{log.game.seat_name(change.seat or 0)} acted.",
                version in log.undone and not is_analysis,
                "undo" if rewound else "play" if moved else "table",
                before.moment.turn if is_action else None,
                before.moment.version if is_action else None,
                play.short if play and play.short and play.short != play else None,
                bool(play and play.capture),
                comments.get(version) or None,
            )


def move_list(log: Log, viewer: Viewer) -> list[str]:
    """The plays that stand, as a bot is told them."""
    return [x.text for x in history(log, viewer) if x.kind == "play" and not x.undone]


def count_turns(log: Log, plays: Iterable[Moment]) -> int:
    return len({log.tables[play.previous].moment.turn for play in plays})


def offer_words(kind: e.OfferKind) -> str:
    return _OFFERS[kind]


def _name(table: Table, seat: int) -> str:
    return Summary.of(table).name_of(seat, table.game.seat_names)


def _line(log: Log, version: int, event: Event, viewer: Viewer) -> str:
    before, table = log.tables[version - 1], log.tables[version]
    match event:
        case e.Asked():
            return log.game.sentence(log.changes[version].played, viewer)
        case e.Seated(seat, name):
            # Someone who was renamed, perhaps by an admin, must not keep the old name here.
            now = log.table.players[seat]
            name = now.name if now and now.keys[:1] == table.player(seat).keys[:1] != () else name
            return f"{name} sat down as {log.game.seat_name(seat)}."
        case e.Finished(_, reason):
            ending = reason if reason.endswith((".", "!")) else f"{reason}."
            seen = Summary.of(table).seen_outcome(log.game.seat_names)
            verdict = seen.text if seen else ""
            return f"{ending[0].upper()}{ending[1:]} {verdict}".strip()
        case e.Offered(seat, kind):
            return f"{_name(before, seat)} proposed {offer_words(kind)}."
        case e.DrawOffered(seat):
            return f"{_name(before, seat)} proposed a draw."
        case e.Answered(seat, accept):
            return f"{_name(before, seat)} {'agreed' if accept else 'declined'}."
        case e.Withdrawn(seat):
            return f"{_name(before, seat)} withdrew the offer."
        case e.Unseated(seat):
            return f"{before.player(seat).name} is no longer seated."
        case e.Declined(seat) if table.status != "finished":
            return f"The seat of {log.game.seat_name(seat)} is no longer kept."
        case e.Retracted(seat):
            return f"{_name(before, seat)} took back an answer."
        case e.Rewound(to) if not isinstance(log.changes[version].events[-1], e.Retracted):
            count = count_turns(log, log.since(to, before.moment))
            return f"{count} turns were taken back." if count > 1 else "A move was taken back."
        case e.Left(seat, why) if table.status != "finished":
            return f"{_name(before, seat)} {_DEPARTURES[why]}."
        case e.TakenOver(seat, bot):
            return f"The {bot} bot took over as {log.game.seat_name(seat)}."
        case e.Credited(milliseconds):
            return f"The server was away: {round(milliseconds / 1000)} s was not charged."
        case e.Rematched():
            return "A rematch began."
        case e.BotFailed(seat) if table.is_stuck(seat):
            return f"The bot playing {log.game.seat_name(seat)} failed and has stopped."
        case e.Repinned():
            return "The table moved to a newer edition of its rules."
        case e.Imported():
            return "The game was imported."
    return ""
