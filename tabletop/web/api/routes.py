"""The API's routes for tables. Each docstring is its summary in the OpenAPI document.

A client may send its `version` with every command, so those that do not depend on it take it too.
"""

from collections.abc import Callable
from typing import Any

from flask import Response, current_app

from ...rules.options import plain_preview
from ...service.callers import Caller
from ...service.core import Service
from ...service.health import require_health
from ...service.tables import catalogue, editions, hints, lists, opening, playing, watching
from ...service.tables.opening import NewTable, Opened
from ...tables.commits import encode
from ...tables.export import write_game
from ...tables.log import Log
from ...tables.picture import SeenTable
from ...tables.table import Status
from ..authoring import is_author
from ..context import streams
from ..streams import sse
from .answers import Health, Previewed, Rulesets, Token
from .openapi import document, operations_of
from .operations import Api, as_answer, as_program

api = Api("api", __name__)

TABLE = "/api/tables/<id>"


@api.operation("GET /healthz", "Health", is_public=True)
def health(service: Service, caller: Caller) -> Health:
    """Whether a move would be taken, or is refused only for want of room."""
    require_health(service)
    return Health("ok")


@api.operation("GET /api/openapi.json", "Object")
def openapi(service: Service, caller: Caller) -> dict[str, Any]:
    """This API."""
    if "openapi" not in current_app.extensions:
        current_app.extensions["openapi"] = document(service, operations_of(current_app))
    return dict(current_app.extensions["openapi"])


@api.operation("GET /api/rulesets", "Rulesets")
def rulesets(service: Service, caller: Caller) -> Rulesets:
    """The games on offer, with their options, house rules and bots."""
    return Rulesets(catalogue.rulesets(service.registry))


@api.operation("GET /api/tables", "Lobby")
def lobby(
    service: Service, caller: Caller, status: Status | None = None, cursor: str | None = None
) -> lists.Lobby:
    """Public tables, newest first and 20 a page. Send `next` as the `cursor` for more."""
    return lists.public_tables(service, caller, status, cursor)


@api.operation("POST /api/tables", "OpenedTable", 201, has_settings=True)
def create(service: Service, caller: Caller, body: NewTable) -> Opened:
    """Make a table."""
    return opening.create(service, caller, body)


@api.operation("POST /api/preview", "Preview", has_settings=True)
def preview(service: Service, caller: Caller, body: NewTable) -> Previewed:
    """Check a table's settings, and see what its ruleset makes of them."""
    _, made = opening.prepare(service, caller, body)
    return Previewed(made and plain_preview(made))


@api.operation("POST /api/tables/import", "OpenedTable", 201)
def import_game(service: Service, caller: Caller, body: bytes) -> Opened:
    """Make a table from an exported game."""
    return opening.import_game(service, caller, body)


@api.operation(f"GET {TABLE}", "Table")
def table(
    service: Service, caller: Caller, id: str, at: int | None = None, reveal: bool = False
) -> SeenTable:
    """The table now, or as it was at a version. `reveal` shows all, once the game is over."""
    return watching.show(service, caller, service.tables.load(id), at, reveal)


@api.operation(f"GET {TABLE}/stream", "text/event-stream")
def stream(service: Service, caller: Caller, id: str) -> Response:
    """The table now, and again whenever it changes."""

    def frames(log: Log, sent: None) -> tuple[None, bytes]:
        shown = as_answer(service, caller, log, "Table")
        return None, sse("table", log.table.version, encode(shown))

    return streams().open(id, caller, frames, "table")


@api.operation(f"GET {TABLE}/history", "History")
def history(
    service: Service, caller: Caller, id: str, after: int = 0, reveal: bool = False
) -> watching.History:
    """The move list, 500 entries a page. Send `next` as `after` for more."""
    return watching.history_page(caller, service.tables.load(id), after, reveal)


@api.operation(f"GET {TABLE}/export", "application/jsonl")
def export(service: Service, caller: Caller, id: str) -> Response:
    """The game as JSON Lines. One with secrets must be over."""
    log = service.tables.load(id)
    caller.seat_at(log.table)
    name = f"{log.game.ruleset.id}-{log.id[:8]}.jsonl"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(write_game(log), content_type="application/jsonl", headers=headers)


@api.operation(f"POST {TABLE}/seats/<int:seat>", "Token", 201)
def take_seat(
    service: Service, caller: Caller, id: str, seat: int, name: str | None = None
) -> Token:
    """Take an open seat. Filling the last one starts the game.

    A person needs no `name`, and sits under their own.
    """
    return Token(str(playing.take_seat(service, as_program(service, caller), id, seat, name)))


@api.operation(f"POST {TABLE}/seats/<int:seat>/bot", "Table")
def give_to_bot(service: Service, caller: Caller, id: str, seat: int, level: str = "medium") -> Log:
    """Give a bot an empty seat (as host), or one that is `replaceable`."""
    return playing.give_to_bot(service, caller, id, seat, level)


@api.operation(f"POST {TABLE}/seats/<int:seat>/free", "Table")
def free_seat(
    service: Service, caller: Caller, id: str, seat: int, version: int | None = None
) -> SeenTable:
    """Before the start, leave your seat or, as host, free any."""
    log = playing.free_seat(service, caller, id, seat)
    # The token of a seat that was left no longer belongs to the table.
    is_known = caller.is_host(log.table) or log.table.seat_of(caller.key or "") is not None
    return watching.show(service, caller if is_known else Caller(), log)


@api.operation(f"POST {TABLE}/tokens", "Token", 201)
def new_token(service: Service, caller: Caller, id: str) -> Token:
    """Get one more token for your seat or, as a host with no seat, for the host."""
    return Token(playing.new_token(service, caller, id))


@api.operation(f"POST {TABLE}/actions", "Table", may_be_minimal=True)
def act(service: Service, caller: Caller, id: str, action: str, version: int) -> Log:
    """Play one of your legal actions."""
    return playing.act(service, caller, id, action, version)


@api.operation(f"POST {TABLE}/undo", "Table")
def undo(service: Service, caller: Caller, id: str, version: int) -> Log:
    """Take back your last turn, or offer to."""
    return playing.undo(service, caller, id, version)


@api.operation(f"POST {TABLE}/draw", "Table")
def draw(service: Service, caller: Caller, id: str, version: int) -> Log:
    """Offer a draw."""
    return playing.draw(service, caller, id, version)


@api.operation(f"POST {TABLE}/offer", "Table")
def answer(service: Service, caller: Caller, id: str, accept: bool, version: int) -> Log:
    """Accept or decline the open offer. Asking for what is already offered accepts it too."""
    return playing.answer(service, caller, id, accept, version)


@api.operation(f"POST {TABLE}/auto", "Table")
def set_auto(
    service: Service, caller: Caller, id: str, action: str | None, version: int | None = None
) -> Log:
    """Have the server play an action for you, such as a pass; null stops it."""
    return playing.set_auto(service, caller, id, action)


@api.operation(f"POST {TABLE}/chat", "Table")
def chat(service: Service, caller: Caller, id: str, text: str, version: int | None = None) -> Log:
    """Say something to the other players."""
    return playing.say(service, caller, id, text)


def _command(path: str, run: Callable[[Service, Caller, str], Log], summary: str) -> None:
    """Declare a command that needs only its table."""

    def command(service: Service, caller: Caller, id: str, version: int | None = None) -> Log:
        return run(service, caller, id)

    command.__name__, command.__doc__ = run.__name__, summary
    api.operation(f"POST {TABLE}/{path}", "Table")(command)


_command("decline", playing.decline, "Turn down the seat that is kept for you.")
_command("cancel", playing.cancel, "Close a table that is `cancellable`.")
_command("withdraw", playing.withdraw, "Take back your own offer.")
_command(
    "retract",
    playing.retract,
    "Take back your secret `answer`, while others have yet to give theirs.",
)
_command("resign", playing.resign, "Resign.")
_command(
    "rematch",
    playing.rematch,
    "Offer a rematch with the seats rotated, or accept one. Your token works there too.",
)
_command(
    "edition",
    editions.move_to_newest,
    "As host, move the table to the newest edition of its plugins, if that shows the same past.",
)


@api.operation(f"POST {TABLE}/fork", "OpenedTable", 201)
def fork(service: Service, caller: Caller, id: str, at: int, seats: tuple[str, ...]) -> Opened:
    """Make an unlisted table, with no clock, that goes on from an earlier position."""
    return opening.fork(service, caller, id, at, seats)


@api.operation(f"POST {TABLE}/again", "OpenedTable", 201)
def play_again(service: Service, caller: Caller, id: str, version: int | None = None) -> Opened:
    """Make a table that has had the same actions under the newest edition, until the two part."""
    return editions.play_again(service, caller, id, is_author())


@api.operation(f"POST {TABLE}/hint", "Hint")
def hint(service: Service, caller: Caller, id: str, version: int | None = None) -> hints.Hint:
    """Ask for a hint, where your only opponents are bots. Repeat until it is ready."""
    return hints.hint(service, caller, id)
