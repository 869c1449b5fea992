"""What people do at a table. Each function returns the log once the change is safe in Redis."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ...rules.bot import EVEN
from ...tables import answers, chat, offers, play, seating
from ...tables.commits import Change, encode
from ...tables.events import KeyAdded, TakenOver
from ...tables.log import Log
from ...tables.refusals import Refused
from ...tables.table import Table
from .. import access
from ..callers import ID_LENGTH, TOKEN_LENGTH, Caller, key_of, new_seed, random_name
from ..core import Service
from ..rates import GAME_COST
from .commands import Changes, execute, is_retry
from .opening import require_bot
from .rematches import require_everyone
from .sitting import seat_person
from .tags import require_tags_fit


def take_seat(
    service: Service, caller: Caller, id: str, seat: int, name: str | None = None
) -> str | None:
    """Sit down. A program gets a token; a browser's cookie serves as one."""
    if not caller.person:
        access.authorize(service, caller, "speak")
    if name is not None and not (caller.person and caller.person.name):
        name = access.checked_name(service, name)
    token = None if caller.cookie else caller.generate_id(service.store, f"seat {id}", TOKEN_LENGTH)
    keys = [KeyAdded(seat, key_of(token), browser=False)] if token else []

    def decide(log: Log, now: int) -> Change:
        table = log.table
        caller.seat_at(table)
        access.authorize(service, caller, "sit", table)
        seating.require_welcome(table, seat, caller.person_id)
        if caller.person:
            return seating.with_events(seat_person(table, seat, caller.person, name), *keys)
        return seating.with_events(seating.sit(table, seat, name or "", None, new_seed()), *keys)

    execute(service, id, decide, caller.receipt)
    return token


def decline(service: Service, caller: Caller, id: str) -> Log:
    person = caller.require_person().id
    return execute(service, id, lambda log, now: seating.decline(log.table, person), caller.receipt)


def new_token(service: Service, caller: Caller, id: str) -> str:
    """One more token for the caller's seat, or for a host with none, as in a private link."""
    token = caller.generate_id(service.store, f"token {id}", TOKEN_LENGTH)
    execute(
        service, id, lambda log, now: _add_key(caller, log.table, key_of(token)), caller.receipt
    )
    return token


def carry_seat(service: Service, caller: Caller, id: str, token: str) -> Log:
    """Let the caller's person play the seat that the token belongs to."""
    holder, key = access.admit(service, Caller(token), id), caller.require_person().id

    def decide(log: Log, now: int) -> Change | None:
        table = log.table
        seat = holder.seat_at(table)
        if table.is_host(key) if seat is None else table.seat_of(key) in table.party(seat):
            return None
        return _add_key(holder, table, key, is_person=True)

    return execute(service, id, decide)


def give_to_bot(service: Service, caller: Caller, id: str, seat: int, level: str) -> Log:
    """Before the start the host fills an empty seat; later, players replace an absent one."""
    table = service.tables.load(id).table
    with _unless_retry(service, caller, id):
        service.rates.bot_work(caller, 1 if table.people else GAME_COST)

    def decide(log: Log, now: int) -> Change:
        table = log.table
        if table.status == "waiting":
            caller.require_host(table)
            if level != EVEN:
                require_bot(service, log.game, level, "level")
            require_tags_fit(service, table.metadata.tags, log.game, [level], "level")
            return seating.seat_bot(table, seat, level, new_seed())
        asker = caller.seat_at(table) if caller.is_host(table) else caller.require_seat(table)
        require_bot(service, log.game, level, "level")
        return seating.hand_to_bot(table, asker, seat, level, now)

    return execute(service, id, decide, caller.receipt)


def cancel(service: Service, caller: Caller, id: str) -> Log:
    def decide(log: Log, now: int) -> Change:
        if not (log.table.awaits_first_move and caller.seat_at(log.table) in log.table.people):
            caller.require_host(log.table)
        return seating.cancel(log.table)

    return execute(service, id, decide, caller.receipt)


def free_seat(service: Service, caller: Caller, id: str, seat: int) -> Log:
    """Before the start a guest may leave, and the host may free any seat."""

    def decide(log: Log, now: int) -> Change:
        if caller.seat_at(log.table) != seat:
            caller.require_host(log.table)
        return seating.free(log.table, seat)

    return execute(service, id, decide, caller.receipt)


def act(service: Service, caller: Caller, id: str, action: str, version: int) -> Log:
    table = service.tables.recent(id).table
    if any(player and player.bot for player in table.players):
        with _unless_retry(service, caller, id):
            service.rates.bot_work(caller)

    def decide(log: Log, seat: int) -> Change:
        seating.require_in_play(log.table, seat)
        return play.act(log.table, seat, action, version, new_seed())

    return _seated(service, caller, id, decide)


def undo(service: Service, caller: Caller, id: str, version: int) -> Log:
    return _seated(service, caller, id, offers.undo, version)


def draw(service: Service, caller: Caller, id: str, version: int) -> Log:
    return _seated(service, caller, id, lambda log, seat: offers.draw(log.table, seat), version)


def answer(service: Service, caller: Caller, id: str, accept: bool, version: int) -> Log:
    def decide(log: Log, seat: int) -> Change:
        if not offers.open_offer(log.table, seat).version <= version <= log.table.version:
            raise Refused("stale", "The offer has changed since you last saw it.")
        if accept and log.table.status == "finished":
            _require_rematch(service, caller, log)
        return offers.answer(log.table, seat, accept, random_name(ID_LENGTH))

    return _seated(service, caller, id, decide)


def withdraw(service: Service, caller: Caller, id: str) -> Log:
    return _seated(service, caller, id, lambda log, seat: offers.withdraw(log.table, seat))


def retract(service: Service, caller: Caller, id: str) -> Log:
    return _seated(service, caller, id, lambda log, seat: answers.retract(log, seat, new_seed()))


def set_auto(service: Service, caller: Caller, id: str, action: str | None) -> Log:
    return _seated(service, caller, id, lambda log, seat: answers.set_auto(log.table, seat, action))


def resign(service: Service, caller: Caller, id: str) -> Log:
    def decide(log: Log, seat: int) -> Change:
        change = seating.resign(log.table, seat)
        if log.table.people == (seat,) and isinstance(change.events[-1], TakenOver):
            service.rates.bot_work(caller, GAME_COST)
        return change

    return _seated(service, caller, id, decide)


def rematch(service: Service, caller: Caller, id: str) -> Log:
    def decide(log: Log, seat: int) -> Change:
        change = offers.rematch(log.table, seat, random_name(ID_LENGTH))
        _require_rematch(service, caller, log)
        return change

    return _seated(service, caller, id, decide)


def _require_rematch(service: Service, caller: Caller, log: Log) -> None:
    """It costs what the same table would cost if it were set up by hand."""
    access.authorize(service, caller, "open")
    require_everyone(service, log.table)
    service.rates.new_table(caller)
    service.rates.stored(caller, len(encode(log.table.setup)))
    if log.table.created.clock and len(log.game.partnerships) > 2:
        service.rates.bot_work(caller, GAME_COST)
    elif len(log.table.askable("rematch")) < log.game.seats:
        service.rates.bot_work(caller)


def say(service: Service, caller: Caller, id: str, text: str) -> Log:
    access.authorize(service, caller, "speak", service.tables.load(id).table)
    return _seated(service, caller, id, lambda log, seat: chat.say(log.table, seat, text))


def _add_key(holder: Caller, table: Table, key: str, is_person: bool = False) -> Change:
    if holder.seat_at(table) is None and holder.is_host(table):
        return seating.add_host_key(table, key, is_person)
    return seating.add_key(table, table.holder_of(holder.require_seat(table)), key, is_person)


@contextmanager
def _unless_retry(service: Service, caller: Caller, id: str) -> Iterator[None]:
    """A rate limit must not tell a caller that a command which has landed was refused."""
    try:
        yield
    except Refused:
        if not is_retry(service.tables.load(id), caller.receipt):
            raise


def _seated(
    service: Service,
    caller: Caller,
    id: str,
    command: Callable[[Log, int], Changes],
    version: int | None = None,
) -> Log:
    """Run a command for the caller's seat, which was looking at `version` if that matters."""

    def decide(log: Log, now: int) -> Changes:
        seat = caller.require_seat(log.table)
        if version is not None:
            play.require_current(log.table, seat, version)
        return command(log, seat)

    return execute(service, id, decide, caller.receipt)
