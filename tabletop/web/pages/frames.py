"""A frame is one version of a table for its page: HTML for each part, and facts for the script."""

import logging
from collections.abc import Collection
from functools import lru_cache
from itertools import takewhile
from typing import Any, TypeAlias

from attrs import evolve, frozen
from jinja2 import Environment
from markupsafe import Markup
from msgspec.structs import replace

from ...rules.errors import PluginError
from ...rules.game import Game, Position
from ...rules.values import Action, Viewer
from ...service.callers import Caller
from ...service.core import Service
from ...service.drawing import draw_board, draw_panels
from ...service.tables import watching
from ...tables import analyses, answers, seen
from ...tables.decisions import last_chance
from ...tables.history import history
from ...tables.log import Log
from ...tables.picture import SeenAction, SeenTable
from ...tables.summary import seen_players
from ...tables.table import Moment
from . import words
from .parts import render_parts

logger = logging.getLogger(__name__)

Frame: TypeAlias = dict[str, Any]

MAX_STEPS = 16
"""A reader who is further behind than this jumps to the present."""
LISTED_VERSIONS = 200
"""A page opens with so many lines of the move list, unless that would leave out fewer."""
_POSITION = ("board", "marks", "house-rules")
STEP = (*_POSITION, "status", "players")
"""The parts that a page shows a step at a time."""
_ALL = (
    *STEP,
    "cover",
    "answer",
    "open-seats",
    "seating",
    "offer",
    "controls",
    "copies",
    "edition",
    "chat",
)


@frozen
class Framer:
    """Makes frames for one viewer. It needs no request, since a stream outlives its own."""

    service: Service
    templates: Environment
    caller: Caller
    root: str
    """The path that the site is served under."""
    link: str
    """The table's address as a friend can reach it."""
    reveal: bool
    facing: int = 0
    """In an analysis, the seat whose side of the board is nearest."""

    def since(self, log: Log, sent: int) -> list[Frame]:
        """The present, led up to by each position that came after version `sent`."""
        latest = log.table.version
        missed = range(sent + 1, latest) if sent and latest - sent <= MAX_STEPS else ()
        missed = () if log.table.is_analysis else missed
        frames = []
        for version in missed:
            if log.tables[version].moved == version:
                frames.append(self._frame(log, version, STEP) | self._news(log, sent, version))
                sent = version
        return [*frames, self.present(log, sent)]

    def present(self, log: Log, sent: int = 0) -> Frame:
        """The table now, with the lines of the move list that have changed since `sent`."""
        return self._frame(log, None, _ALL) | self._news(log, sent, log.table.version)

    def opening(self, log: Log, at: int | None) -> Frame:
        """The present for a page that opens `at` a version. A long game's start is left out."""
        if (start := _first_listed(log, log.table.version if at is None else at)) is None:
            return self.present(log)
        line = [log.tables[moment.previous].moment for moment in log.line(start)][:-1]
        turns = len({moment.turn for moment in line})
        earlier = {"version": start.version, "turns": turns, "positions": len(line)}
        return self.present(log, start.version) | {"earlier": earlier}

    def past(self, log: Log, at: int) -> Frame:
        """A position in the replay. While the game goes on, players and clocks stay live."""
        if log.table.is_analysis:
            return self._frame(log, at, (*_POSITION, "status"))
        if log.table.status != "finished":
            return self._frame(log, at, _POSITION) | {"legal": ()}
        frame = self._frame(log, at, (*_POSITION, "players"))
        return frame | {"clocks": {"left": log.tables[at].clocks, "running": ()}}

    def with_position(
        self, log: Log, at: int, position: Position, seat: int, may_act: bool
    ) -> Frame:
        """A frame of the replay with another position on its board, drawn for that seat."""
        shown = watching.show(self.service, self.caller, log, at, self.reveal)
        shown = seen.with_position(shown, position, Viewer(seat, self.reveal))
        return self._drawn_frame(
            log, shown if may_act else evolve(shown, legal=()), _POSITION, seat
        )

    def _frame(self, log: Log, at: int | None, parts: Collection[str]) -> Frame:
        shown = watching.show(self.service, self.caller, log, at, self.reveal)
        if shown.analysis:
            frame = self._drawn_frame(log, shown, parts, shown.to_act[0] if shown.legal else None)
            return frame | {"status": "analysis", "question": frame["position"]}
        # A fork's first moves were made before anybody sat down.
        if at is not None and log.tables[at].status == "waiting":
            players = seen_players(log.table.players, log.game.seat_names, log.table.reserved)
            shown = evolve(shown, players=players)
        return self._drawn_frame(log, shown, parts, shown.seat)

    def _drawn_frame(
        self, log: Log, shown: SeenTable, parts: Collection[str], drawn_for: int | None
    ) -> Frame:
        table, seat, game = log.tables[shown.version], shown.seat, log.game
        facing = log.table.holder_of(shown.shared[0]) if shown.shared else None
        board, panels = _drawn(game, shown, drawn_for, self.facing if shown.analysis else facing)
        covered = self.caller.covered_seat(log.table)
        may_seat_bot = shown.status == "waiting" or shown.replaceable
        context = {
            "table": shown,
            "board": board,
            "panels": panels,
            "root": self.root,
            "link": self.link,
            "levels": levels_at(self.service, log) if may_seat_bot else (),
            "has_started": table.has_started,
            "played_out": table.was_played_out and not table.replay_only,
            "may_vary": shown.analysis and bool(shown.legal),
            "alone": set(table.people) <= {seat, *shown.shared} and seat in table.people,
            "covered": covered,
            "has_company": len(table.askable("rematch")) > 1,
            "chat_lines": table.chat_lines,
            "game": game,
            "invited_to": table.reserved_for(self.caller.person_id),
        }
        headline = "Analysis" if shown.analysis else words.status(shown)
        question = None if seat is None else table.questions.get(seat)
        return {
            "version": table.version,
            "setup": log.table.setup.digest,
            "moved": table.moved,
            "position": table.moment.version,
            "playable": last_chance(log, seat) if table is log.table else None,
            "mover": log.changes[table.moved].seat,
            "seat": seat,
            "status": shown.status,
            "question": question and question.version,
            "legal": shown.legal if board else tuple(map(as_button, shown.legal)),
            "title": f"{headline} · {game.ruleset.name}",
            "calls": words.is_my_turn(shown) or "offer" in shown.can,
            "rematch": shown.rematch,
            "auto": shown.auto,
            "covered": covered,
            "answer": shown.answer,
            "parts": render_parts(self.templates, parts, context),
        }

    def _news(self, log: Log, sent: int, version: int) -> Frame:
        # The cover replaces every line that the last player read.
        after = (
            _last_unchanged(log, sent, version)
            if self.caller.covered_seat(log.table) is None
            else 0
        )
        viewer = seen.viewer_for(
            log, self.caller.as_viewer(log.table).seat_at(log.table), self.reveal
        )
        entries = takewhile(lambda entry: entry.version <= version, history(log, viewer, after))
        left = log.table.clocks and log.table.clocks_when(self.service.store.now())
        due = [move.time for move in answers.auto_moves(log.table) if move.seat == viewer.seat]
        return {
            "auto_in": due[0] - self.service.store.now() if due else None,
            "entries": list(entries),
            "start": next((table.version for table in log.tables if table.moment.version), None),
            "clocks": {"left": left, "running": log.table.running},
        }


def _first_listed(log: Log, at: int) -> Moment | None:
    """The start of a turn, well before that version, which no later undo has gone back past."""
    if log.table.is_analysis or log.table.movers is not None:
        return None
    lowest = log.table.version
    for version in range(log.table.version, LISTED_VERSIONS, -1):
        moment = log.tables[version].moment
        lowest = min(lowest, moment.version)
        if version == lowest == moment.turn and version <= at - LISTED_VERSIONS:
            return moment
    return None


def _last_unchanged(log: Log, sent: int, version: int) -> int:
    """The last line of the move list that is still as it was sent."""
    if log.table.is_analysis:
        return min([sent, *(at - 1 for at in analyses.comments(log, sent))])
    # An undo changes the lines back to the position that it returns to.
    return min([sent, *(table.moment.version for table in log.tables[sent : version + 1])])


def _drawn(
    game: Game, shown: SeenTable, seat: int | None, facing: int | None
) -> tuple[Markup | None, dict[str, Markup]]:
    """The board and the panels. A game can do without a panel, since every pick gets a button."""
    names = [player.name or "" for player in shown.players]
    legal = list(map(_as_action, shown.legal))
    picture = game, shown.view, seat, legal, names, shown.outcome is not None
    return draw_board(*picture, facing), draw_panels(*picture, failed=_log_left_out)


@lru_cache(maxsize=4096)
def _as_action(seen: SeenAction) -> Action:
    return Action(seen.action, seen.label, seen.picks)


def as_button(action: SeenAction) -> SeenAction:
    """With no board to pick things on, each action is one button."""
    return replace(action, picks=(action.action,))


def _log_left_out(error: PluginError) -> None:
    logger.error("A panel was left out: %s", error, exc_info=error)


def levels_at(service: Service, log: Log) -> list[str]:
    """The bots that can play this table's game, house rules and all."""
    levels = service.registry.levels_for(log.game.ruleset.id)
    return [level for level in levels if service.registry.bot(log.game, level)]
