"""The ways in which a table comes to be: new, forked or imported."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from attrs import asdict, field, frozen

from ...rules.bot import EVEN
from ...rules.errors import SetupError
from ...rules.game import Game
from ...rules.options import Preview
from ...rules.registry import Setup
from ...rules.values import Event
from ...tables import copies, seating
from ...tables.bot_seat import BotSeat
from ...tables.clocks import AskedClock, Clock
from ...tables.commits import Change
from ...tables.events import Created, HostKeyAdded, Imported, MetadataSet, SeatReserved
from ...tables.limits import MAX_TITLE_LENGTH
from ...tables.log import Log
from ...tables.names import clean_line
from ...tables.reenact import is_from_older_rules
from ...tables.refusals import Refused
from ..access import authorize, checked_name, find_person
from ..callers import ID_LENGTH, TOKEN_LENGTH, Caller, Person, key_of, new_seed
from ..core import Service
from ..rates import GAME_COST
from .commands import is_retry
from .drafts import Draft
from .sitting import seat_person
from .tags import metadata_for, require_tags_fit

_IMPORT_COST = 10
SHARED = "shared"
"""The kind of seat that is played on the device of whoever makes the table."""


@frozen
class TableSettings:
    """All that a table is asked for but its seats and title."""

    ruleset: str
    options: dict[str, Any] = field(factory=dict, kw_only=True)
    house_rules: tuple[Any, ...] = field(default=(), kw_only=True)
    """In order. Each is an id, or `{"id": …, "options": {…}}`."""
    clock: AskedClock | None = field(default=None, kw_only=True)
    takebacks: bool = field(default=True, kw_only=True)
    public: bool = field(default=False, kw_only=True)
    """Whether the lobby lists it."""
    flags: dict[str, bool] = field(factory=dict, kw_only=True)
    """The tags that a table's maker may set. In the API each is a field of its own."""

    @property
    def tags(self) -> dict[str, bool | str]:
        return {name: True for name, is_set in self.flags.items() if is_set}

    def created(self, game: Game, metadata: MetadataSet) -> Created:
        clock = Clock(**asdict(self.clock)) if self.clock else None
        takebacks = self.takebacks and "no-takebacks" not in metadata.restrictions
        return Created(Setup.of(game), clock, takebacks, self.public)


@frozen
class NewTable(TableSettings):
    """A table's settings, with its `seats` and its `title`."""

    seats: tuple[str, ...]
    """Each is `human`, `bot:LEVEL` with a level from `/api/rulesets`, or `person:ID` to challenge.
    """
    title: str | None = None


@frozen
class Opened:
    log: Log
    host_token: str | None
    """None for a browser, whose cookie is the host's key."""


def prepare(service: Service, caller: Caller, asked: NewTable) -> tuple[Game, Preview | None]:
    """Check a new table's settings without making it."""
    return new_game(service, caller, asked, len(asked.seats))


def new_game(
    service: Service, caller: Caller, asked: TableSettings, seats: int
) -> tuple[Game, Preview | None]:
    service.rates.new_table(caller)
    try:
        made = service.registry.new_game(asked.ruleset, seats, asked.options, asked.house_rules)
    except SetupError as error:
        raise Refused("bad-field", str(error), error.field) from error
    bots = filter(None, map(BotSeat.parse, asked.seats if isinstance(asked, NewTable) else ()))
    require_tags_fit(service, asked.tags, made[0], [bot.level for bot in bots])
    return made


def create(
    service: Service,
    caller: Caller,
    asked: NewTable,
    seat: int | None = None,
    guests: Sequence[str] = (),
) -> Opened:
    """A new table, whose host is the caller. They take the `seat`, if one is given.

    `guests` are the names, by seat, of any who share their device.
    """
    if repeated := made_before(service, caller):
        return repeated
    game, _ = prepare(service, caller, asked)
    title = None if asked.title is None else clean_line(asked.title, "title", MAX_TITLE_LENGTH)
    if title:
        authorize(service, caller, "speak")
    metadata = metadata_for(service, title, asked.tags)
    created = asked.created(game, metadata)
    return open_table(service, caller, created, game, (), asked.seats, seat, metadata, guests)


def plan_matches(
    service: Service, caller: Caller, asked: TableSettings, seats: int, tag: str
) -> Created:
    """Check settings now, for tables that `open_match` will make later with this tag."""
    game, _ = new_game(service, caller, asked, seats)
    service.keep_editions(game)
    return asked.created(game, metadata_for(service, None, {**asked.tags, tag: True}))


def open_match(
    service: Service,
    id: str,
    created: Created,
    players: Sequence[str],
    title: str,
    tags: Mapping[str, bool | str],
) -> None:
    """A table that starts at once, unless the id is taken. Each player is an id or `bot:LEVEL`."""
    draft = Draft.begin(id, created, service.registry.game(created.setup), service.store.now())
    draft.add(Change((created, metadata_for(service, title, tags))))
    for seat, player in enumerate(players):
        if bot := BotSeat.parse(player):
            draft.add(seating.seat_bot(draft.log.table, seat, bot.level, new_seed()))
        else:
            person = find_person(service, player) or Person(player)
            draft.add(seat_person(draft.log.table, seat, person))
    draft.store(service, Caller())


def fork(
    service: Service,
    caller: Caller,
    id: str,
    at: int,
    seats: Sequence[str],
    seat: int | None = None,
) -> Opened:
    """A new, unlisted table with no clock that goes on from an earlier position."""
    if repeated := made_before(service, caller):
        return repeated
    parent = service.tables.load(id)
    caller.seat_at(parent.table)
    plays = copies.plays_until(parent, at)
    if len(seats) != parent.game.seats:
        raise Refused("bad-field", f"This game has {parent.game.seats} seats.", "seats")
    service.rates.new_table(caller)
    created = Created(parent.table.created.setup, clock=None, takebacks=True, public=False)
    return open_table(service, caller, created, parent.game, plays, seats, seat)


def import_game(
    service: Service, caller: Caller, data: bytes, id: str | None = None, public: bool = False
) -> Opened:
    if repeated := made_before(service, caller):
        return repeated
    authorize(service, caller, "open")
    service.rates.new_table(caller, _IMPORT_COST)
    id = id or caller.generate_id(service.store, "table", ID_LENGTH)
    draft = Draft.read(service.registry, data, id, public)
    draft.now = service.store.now()
    token, host = _host(service, caller)
    is_older = draft.log.table.replay_only or is_from_older_rules(draft.log, service.registry)
    imported = Imported(replay_only=is_older or bool(draft.log.game.removed))
    draft.add(Change((imported, *host)), caller.receipt)
    table = draft.log.table
    if table.status == "waiting" and all(table.players):
        service.rates.bot_work(caller, GAME_COST)
        draft.add(seating.start(table, new_seed()))
    return Opened(draft.store(service, caller), token)


def require_bot(
    service: Service, game: Game, level: str, field: str, tags: Iterable[str] = ()
) -> None:
    """Refuse a level at which no bot plays this game with these tags, and blame the `field`."""
    if service.registry.bot(game, level) is None:
        levels = service.registry.levels_for(game.ruleset.id)
        able = ", ".join(each for each in levels if service.registry.bot(game, each))
        why = f"No bot called {level[:60]} plays this game."
        if level == EVEN:
            why = "The even bot has no fixed strength, so it cannot take this seat."
        raise Refused("bad-field", f"{why} Try {able}.", field)
    require_tags_fit(service, tags, game, [level], field)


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
    own: int | None = None,
    metadata: MetadataSet | None = None,
    guests: Sequence[str] = (),
) -> Opened:
    authorize(service, caller, "open")
    metadata = metadata or MetadataSet()
    sharing = _sharing(seats, own, metadata)
    seats = ["human" if kind == SHARED else kind for kind in seats]
    reserved = _reserved(service, caller, seats, own)
    kinds = {
        seat: kind for seat, kind in enumerate(seats) if kind != "human" and seat not in reserved
    }
    bots = {seat: _level(service, game, kind) for seat, kind in kinds.items()}
    # Bots play on for whoever runs out of time, and nobody could be charged for that then.
    if len(bots) == len(seats) or (created.clock and len(game.partnerships) > 2):
        service.rates.bot_work(caller, GAME_COST)
    token, host = _host(service, caller)
    id = caller.generate_id(service.store, "table", ID_LENGTH)
    draft = Draft.begin(id, created, game, service.store.now())
    described = [metadata] if metadata != MetadataSet() else []
    draft.add(Change((created, *host, *described, *reserved.values())), caller.receipt)
    for play in plays:
        draft.add(play)
    for seat, level in bots.items():
        draft.add(seating.seat_bot(draft.log.table, seat, level, new_seed()))
    if own is not None:
        draft.add(seat_person(draft.log.table, own, caller.require_person()))
        for seat in sharing:
            name = _guest_name(service, caller, seat, "".join(guests[seat : seat + 1]))
            draft.add(seating.share(draft.log.table, seat, own, name, new_seed()))
    return Opened(draft.store(service, caller), token)


def _host(service: Service, caller: Caller) -> tuple[str | None, list[Event]]:
    """A program gets a token, and a person is the host on all their devices."""
    keys: list[Event] = [HostKeyAdded(caller.person.id, browser=True)] if caller.person else []
    if caller.cookie is not None:
        return None, keys
    token = caller.generate_id(service.store, "host", TOKEN_LENGTH)
    return token, [HostKeyAdded(key_of(token), browser=False), *keys]


def _reserved(
    service: Service, caller: Caller, seats: Sequence[str], own: int | None
) -> dict[int, SeatReserved]:
    reserved: dict[int, SeatReserved] = {}
    taken = [] if own is None else [caller.person_id]
    for seat, kind in enumerate(seats):
        if kind.startswith("person:"):
            person = find_person(service, kind.removeprefix("person:"))
            if not person or person.is_gone or (service.private and not person.is_member):
                raise Refused("bad-field", f"There is no {kind[:60]} here.", "seats")
            if person.id in taken:
                raise Refused("bad-field", f"{person.shown_name} can have only one seat.", "seats")
            authorize(service, caller, "challenge", person)
            taken.append(person.id)
            reserved[seat] = SeatReserved(seat, person.id, person.shown_name)
    return reserved


def _sharing(seats: Sequence[str], own: int | None, metadata: MetadataSet) -> list[int]:
    if SHARED in seats and own is None:
        raise Refused("bad-field", "To share this device, take a seat yourself.", "seats")
    if SHARED in seats and "no-guests" in metadata.restrictions:
        raise Refused("bad-field", "In such a game everyone has a device of their own.", "seats")
    return [seat for seat, kind in enumerate(seats) if kind == SHARED]


def _guest_name(service: Service, caller: Caller, seat: int, typed: str) -> str:
    if not typed.strip():
        return f"Guest {seat + 1}"
    authorize(service, caller, "speak")
    try:
        return checked_name(service, typed)
    except Refused as refusal:
        raise Refused("bad-field", f"Seat {seat + 1}: {refusal.detail}", "seats") from None


def _level(service: Service, game: Game, kind: str) -> str:
    if (bot := BotSeat.parse(kind)) is None:
        why = f"A seat is person:ID, human or bot:LEVEL, not {kind[:60]}."
        raise Refused("bad-field", why, "seats")
    if bot.level != EVEN:
        require_bot(service, game, bot.level, "seats")
    return bot.level
