"""The ways in which a table comes to be: new, forked or imported."""

from collections.abc import Sequence
from typing import Any

from attrs import field, frozen

from ...rules.errors import SetupError
from ...rules.game import Game
from ...rules.options import Preview
from ...rules.registry import Setup
from ...tables import copies, seating
from ...tables.clocks import Clock
from ...tables.commits import Change
from ...tables.events import Created, HostKeyAdded, Imported, KeyAdded
from ...tables.log import Log
from ...tables.reenact import is_from_older_rules
from ...tables.refusals import Refused
from ..core import Service
from ..people.callers import ID_LENGTH, TOKEN_LENGTH, Caller, key_of, new_seed
from ..people.rates import GAME_COST
from .commands import is_retry
from .drafts import Draft

_IMPORT_COST = 10


@frozen
class NewTable:
    ruleset: str
    seats: tuple[str, ...]
    options: dict[str, Any] = field(factory=dict)
    house_rules: tuple[Any, ...] = ()
    """Each an id, or an id with options, which the registry checks."""
    clock: Clock | None = None
    takebacks: bool = True
    public: bool = False


@frozen
class Opened:
    log: Log
    host_token: str | None
    """None for a browser, whose cookie is the host's key."""


@frozen
class Sitter:
    """A browser that takes a seat in the same write that makes the table."""

    seat: int
    name: str


def prepare(service: Service, caller: Caller, asked: NewTable) -> tuple[Game, Preview | None]:
    """Check a new table's settings without making it."""
    service.rates.new_table(caller)
    try:
        return service.registry.new_game(
            asked.ruleset, len(asked.seats), asked.options, asked.house_rules
        )
    except SetupError as error:
        raise Refused("bad-field", str(error), error.field) from error


def create(
    service: Service, caller: Caller, asked: NewTable, sitter: Sitter | None = None
) -> Opened:
    if repeated := made_before(service, caller):
        return repeated
    game, _ = prepare(service, caller, asked)
    created = Created(Setup.of(game), asked.clock, asked.takebacks, asked.public)
    return open_table(service, caller, created, game, (), asked.seats, sitter)


def fork(
    service: Service,
    caller: Caller,
    id: str,
    at: int,
    seats: Sequence[str],
    sitter: Sitter | None = None,
) -> Opened:
    """A new, unlisted table with no clock that goes on from an earlier position."""
    if repeated := made_before(service, caller):
        return repeated
    parent = service.tables.load(id)
    caller.seat_at(parent.table)
    plays = copies.plays_until(parent, at)
    if len(seats) != parent.game.seats:
        raise Refused("bad-field", f"This game has {parent.game.seats} seats.", "seats")
    service.rates.new_table(caller, 1 + len(plays) // 1000)
    created = Created(parent.table.created.setup, clock=None, takebacks=True, public=False)
    return open_table(service, caller, created, parent.game, plays, seats, sitter)


def import_game(
    service: Service, caller: Caller, data: bytes, id: str | None = None, public: bool = False
) -> Opened:
    if repeated := made_before(service, caller):
        return repeated
    service.rates.new_table(caller, _IMPORT_COST)
    id = id or caller.generate_id(service.store, "table", ID_LENGTH)
    draft = Draft.read(service.registry, data, id, public)
    draft.now = service.store.now()
    token, host = _host(service, caller)
    draft.add(
        Change((Imported(is_from_older_rules(draft.log, service.registry)), host)), caller.receipt
    )
    table = draft.log.table
    if table.status == "waiting" and all(table.players):
        service.rates.bot_work(caller, GAME_COST)
        draft.add(seating.start(table, new_seed()))
    return Opened(draft.store(service, caller), token)


def require_bot(service: Service, game: Game, level: str, field: str) -> None:
    if service.registry.bot(game, level) is None:
        levels = service.registry.levels_for(game.ruleset.id)
        able = ", ".join(each for each in levels if service.registry.bot(game, each))
        raise Refused(
            "bad-field", f"No bot called {level[:60]} plays this game. Try {able}.", field
        )


def made_before(service: Service, caller: Caller) -> Opened | None:
    """The answer to a retry, which costs nothing against the rate limits."""
    id = caller.generate_id(service.store, "table", ID_LENGTH)
    if caller.receipt is None or not service.store.head(id):
        return None
    log = service.tables.load(id)
    return Opened(log, _host(service, caller)[0]) if is_retry(log, caller.receipt) else None


def open_table(
    service: Service,
    caller: Caller,
    created: Created,
    game: Game,
    plays: Sequence[Change],
    seats: Sequence[str],
    sitter: Sitter | None,
) -> Opened:
    bots = {seat: _level(service, game, kind) for seat, kind in enumerate(seats) if kind != "human"}
    if len(bots) == len(seats):
        service.rates.bot_work(caller, GAME_COST)
    token, host = _host(service, caller)
    id = caller.generate_id(service.store, "table", ID_LENGTH)
    draft = Draft.begin(id, created, game, service.store.now())
    draft.add(Change((created, host)), caller.receipt)
    for play in plays:
        draft.add(play)
    for seat, level in bots.items():
        draft.add(seating.seat_bot(draft.log.table, seat, level, new_seed()))
    if sitter:
        seated = seating.sit(draft.log.table, sitter.seat, sitter.name, None, new_seed())
        draft.add(seating.with_keys(seated, KeyAdded(sitter.seat, host.key, browser=True)))
    return Opened(draft.store(service, caller), token)


def _host(service: Service, caller: Caller) -> tuple[str | None, HostKeyAdded]:
    if caller.cookie is not None:
        return None, HostKeyAdded(key_of(caller.cookie))
    token = caller.generate_id(service.store, "host", TOKEN_LENGTH)
    return token, HostKeyAdded(key_of(token))


def _level(service: Service, game: Game, kind: str) -> str:
    if not kind.startswith("bot:"):
        raise Refused("bad-field", f"A seat is human or bot:LEVEL, not {kind[:60]}.", "seats")
    require_bot(service, game, kind.removeprefix("bot:"), "seats")
    return kind.removeprefix("bot:")
