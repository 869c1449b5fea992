"""The API's routes for tables. Each docstring is its summary in the OpenAPI document."""

from typing import Any

from flask import Response, current_app

from ...rules.options import plain_preview
from ...service.callers import Caller
from ...service.health import require_health
from ...service.tables import (
    catalogue,
    editions,
    hints,
    lists,
    opening,
    playing,
    watching,
)
from ...tables.commits import encode
from ...tables.export import write_game
from ...tables.limits import MAX_EXPORT_BYTES
from ...tables.log import Log
from ...tables.picture import SeenTable
from ..authoring import is_author
from ..context import service, streams
from ..guards import MAX_SETTINGS_BODY
from ..streams import sse
from . import answers, bodies
from .answers import as_program, opened_table
from .openapi import document, operations_of
from .operations import Api, as_answer, minimal_answer

api = Api("api", __name__)

TABLE = "/api/tables/<id>"


@api.operation("GET /healthz", None, "Health", is_public=True)
def health(caller: Caller) -> answers.Health:
    """Whether a move would be taken, or is refused only for want of room."""
    require_health(service())
    return answers.Health("ok")


@api.operation("GET /api/openapi.json", None, "Object")
def openapi(caller: Caller) -> dict[str, Any]:
    """This API."""
    if "openapi" not in current_app.extensions:
        current_app.extensions["openapi"] = document(service(), operations_of(current_app))
    return dict(current_app.extensions["openapi"])


@api.operation("GET /api/rulesets", None, "Rulesets")
def rulesets(caller: Caller) -> answers.Rulesets:
    """The games on offer, with their options, house rules and bots."""
    return answers.Rulesets(catalogue.rulesets(service().registry))


@api.operation("GET /api/tables", bodies.LobbyQuery, "Lobby")
def lobby(caller: Caller, query: bodies.LobbyQuery) -> lists.Lobby:
    """Public tables, newest first and 20 a page. Send `next` as the `cursor` for more."""
    return lists.public_tables(service(), caller, query.status, query.cursor)


@api.operation("POST /api/tables", opening.NewTable, "OpenedTable", 201, MAX_SETTINGS_BODY)
def create(caller: Caller, settings: opening.NewTable) -> answers.OpenedTable:
    """Make a table."""
    return opened_table(opening.create(service(), as_program(caller), settings))


@api.operation("POST /api/preview", opening.NewTable, "Preview", 200, MAX_SETTINGS_BODY)
def preview(caller: Caller, settings: opening.NewTable) -> answers.Previewed:
    """Check a table's settings, and see what its ruleset makes of them."""
    _, made = opening.prepare(service(), caller, settings)
    return answers.Previewed(made and plain_preview(made))


@api.operation("POST /api/tables/import", bytes, "OpenedTable", 201, MAX_EXPORT_BYTES)
def import_game(caller: Caller, export: bytes) -> answers.OpenedTable:
    """Make a table from an exported game."""
    return opened_table(opening.import_game(service(), as_program(caller), export))


@api.operation(f"GET {TABLE}", bodies.TableQuery, "Table")
def table(caller: Caller, query: bodies.TableQuery, id: str) -> SeenTable:
    """The table now, or as it was at a version. `reveal` shows all, once the game is over."""
    return watching.show(service(), caller, service().tables.load(id), query.at, query.reveal)


@api.operation(f"GET {TABLE}/stream", None, "text/event-stream")
def stream(caller: Caller, id: str) -> Response:
    """The table now, and again whenever it changes."""
    tabletop = service()

    def frames(log: Log, sent: None) -> tuple[None, bytes]:
        shown = as_answer(tabletop, watching.show(tabletop, caller, log), "Table")
        return None, sse("table", log.table.version, encode(shown))

    return streams().open(id, caller, frames, "table")


@api.operation(f"GET {TABLE}/history", bodies.HistoryQuery, "History")
def history(caller: Caller, query: bodies.HistoryQuery, id: str) -> watching.History:
    """The move list, 500 entries a page. Send `next` as `after` for more."""
    return watching.history_page(caller, service().tables.load(id), query.after, query.reveal)


@api.operation(f"GET {TABLE}/export", None, "application/jsonl")
def export(caller: Caller, id: str) -> Response:
    """The game as JSON Lines. One with secrets must be over."""
    log = service().tables.load(id)
    caller.seat_at(log.table)
    name = f"{log.game.ruleset.id}-{log.id[:8]}.jsonl"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(write_game(log), content_type="application/jsonl", headers=headers)


@api.operation(f"POST {TABLE}/seats/<int:seat>", bodies.Name, "Token", 201)
def take_seat(caller: Caller, body: bodies.Name, id: str, seat: int) -> answers.Token:
    """Take an open seat. Filling the last one starts the game."""
    return answers.Token(str(playing.take_seat(service(), as_program(caller), id, seat, body.name)))


@api.operation(f"POST {TABLE}/decline", bodies.MaybeVersion, "Table")
def decline(caller: Caller, body: bodies.MaybeVersion, id: str) -> SeenTable:
    """Turn down the seat that is kept for you."""
    return _show(caller, playing.decline(service(), caller, id))


@api.operation(f"POST {TABLE}/seats/<int:seat>/bot", bodies.Level, "Table")
def give_to_bot(caller: Caller, body: bodies.Level, id: str, seat: int) -> SeenTable:
    """Give a bot an empty seat (as host), or one that is `replaceable`."""
    return _show(caller, playing.give_to_bot(service(), caller, id, seat, body.level))


@api.operation(f"POST {TABLE}/seats/<int:seat>/free", bodies.MaybeVersion, "Table")
def free_seat(caller: Caller, body: bodies.MaybeVersion, id: str, seat: int) -> SeenTable:
    """Before the start, leave your seat or, as host, free any."""
    log = playing.free_seat(service(), caller, id, seat)
    # The token of a seat that was left no longer belongs to the table.
    is_known = caller.is_host(log.table) or log.table.seat_of(caller.key or "") is not None
    return _show(caller if is_known else Caller(), log)


@api.operation(f"POST {TABLE}/tokens", bodies.Nothing, "Token", 201)
def new_token(caller: Caller, body: bodies.Nothing, id: str) -> answers.Token:
    """Get one more token for your seat or, as a host with no seat, for the host."""
    return answers.Token(playing.new_token(service(), caller, id))


@api.operation(f"POST {TABLE}/cancel", bodies.MaybeVersion, "Table")
def cancel(caller: Caller, body: bodies.MaybeVersion, id: str) -> SeenTable:
    """Close a table that is `cancellable`."""
    return _show(caller, playing.cancel(service(), caller, id))


@api.operation(f"POST {TABLE}/actions", bodies.Move, "Table", may_be_minimal=True)
def act(caller: Caller, move: bodies.Move, id: str) -> SeenTable | Response:
    """Play one of your legal actions."""
    log = playing.act(service(), caller, id, move.action, move.version)
    return minimal_answer(log.table.version) or _show(caller, log)


@api.operation(f"POST {TABLE}/undo", bodies.Version, "Table")
def undo(caller: Caller, body: bodies.Version, id: str) -> SeenTable:
    """Take back your last turn, or offer to."""
    return _show(caller, playing.undo(service(), caller, id, body.version))


@api.operation(f"POST {TABLE}/draw", bodies.Version, "Table")
def draw(caller: Caller, body: bodies.Version, id: str) -> SeenTable:
    """Offer a draw."""
    return _show(caller, playing.draw(service(), caller, id, body.version))


@api.operation(f"POST {TABLE}/offer", bodies.Answer, "Table")
def answer(caller: Caller, body: bodies.Answer, id: str) -> SeenTable:
    """Accept or decline the open offer. Asking for what is already offered accepts it too."""
    return _show(caller, playing.answer(service(), caller, id, body.accept, body.version))


@api.operation(f"POST {TABLE}/withdraw", bodies.MaybeVersion, "Table")
def withdraw(caller: Caller, body: bodies.MaybeVersion, id: str) -> SeenTable:
    """Take back your own offer."""
    return _show(caller, playing.withdraw(service(), caller, id))


@api.operation(f"POST {TABLE}/retract", bodies.MaybeVersion, "Table")
def retract(caller: Caller, body: bodies.MaybeVersion, id: str) -> SeenTable:
    """Take back your secret `answer`, while others have yet to give theirs."""
    return _show(caller, playing.retract(service(), caller, id))


@api.operation(f"POST {TABLE}/auto", bodies.Auto, "Table")
def set_auto(caller: Caller, body: bodies.Auto, id: str) -> SeenTable:
    """Have the server play an action for you, such as a pass; null stops it."""
    return _show(caller, playing.set_auto(service(), caller, id, body.action))


@api.operation(f"POST {TABLE}/resign", bodies.MaybeVersion, "Table")
def resign(caller: Caller, body: bodies.MaybeVersion, id: str) -> SeenTable:
    """Resign."""
    return _show(caller, playing.resign(service(), caller, id))


@api.operation(f"POST {TABLE}/rematch", bodies.MaybeVersion, "Table")
def rematch(caller: Caller, body: bodies.MaybeVersion, id: str) -> SeenTable:
    """Offer a rematch with the seats rotated, or accept one. Your token works there too."""
    return _show(caller, playing.rematch(service(), caller, id))


@api.operation(f"POST {TABLE}/chat", bodies.Line, "Table")
def chat(caller: Caller, line: bodies.Line, id: str) -> SeenTable:
    """Say something to the other players."""
    return _show(caller, playing.say(service(), caller, id, line.text))


@api.operation(f"POST {TABLE}/fork", bodies.Fork, "OpenedTable", 201)
def fork(caller: Caller, body: bodies.Fork, id: str) -> answers.OpenedTable:
    """Make an unlisted table, with no clock, that goes on from an earlier position."""
    return opened_table(opening.fork(service(), as_program(caller), id, body.at, body.seats))


@api.operation(f"POST {TABLE}/edition", bodies.MaybeVersion, "Table")
def move_to_newest(caller: Caller, body: bodies.MaybeVersion, id: str) -> SeenTable:
    """As host, move the table to the newest edition of its plugins, if that shows the same past."""
    return _show(caller, editions.move_to_newest(service(), caller, id))


@api.operation(f"POST {TABLE}/again", bodies.MaybeVersion, "OpenedTable", 201)
def play_again(caller: Caller, body: bodies.MaybeVersion, id: str) -> answers.OpenedTable:
    """Make a table that has had the same actions under the newest edition, until the two part."""
    return opened_table(editions.play_again(service(), as_program(caller), id, is_author()))


@api.operation(f"POST {TABLE}/hint", bodies.MaybeVersion, "Hint")
def hint(caller: Caller, body: bodies.MaybeVersion, id: str) -> hints.Hint:
    """Ask for a hint, where your only opponents are bots. Repeat until it is ready."""
    return hints.hint(service(), caller, id)


def _show(caller: Caller, log: Log) -> SeenTable:
    return watching.show(service(), caller, log)
