"""What people do in a tournament."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from math import comb

from attrs import evolve

from ...rules.errors import PluginError
from ...rules.values import Event
from ...storage import keys
from ...storage.connection import REDIS_ERRORS
from ...storage.indexes import member_name
from ...tables.limits import MAX_TITLE_LENGTH, one_line
from ...tables.refusals import Refused
from ...tournaments import commands
from ...tournaments.events import Format, Founded
from ...tournaments.tournament import Tournament
from ..core import Service
from ..people import access, profiles
from ..people.callers import ID_LENGTH, Caller
from ..people.rates import GAME_COST, NEW_TABLES
from ..tables import opening
from .games import see_to_tables
from .kind import entrant_index

_MOST_LEFT = 1_000


def found(
    service: Service, caller: Caller, name: str, format: Format, settings: opening.TableSettings
) -> Tournament:
    organiser = caller.require_person().id
    access.require_voice(service, caller)
    name = one_line(name, "name", MAX_TITLE_LENGTH)
    game, _ = opening.new_game(service, caller, settings, seats=2)
    profiles.remember(service, caller)
    service.keep_editions(game)
    # A bot would grant every takeback.
    tables = evolve(settings, takebacks=False).created(game)
    founded = Founded(name, format, organiser, tables, settings.rated, caller.digest)
    id = caller.generate_id(service.store, "tournament", ID_LENGTH)
    tournament = service.tournaments.begin(id, founded)
    caller.require_same_request(tournament.founded.request)
    return tournament


def join(service: Service, caller: Caller, id: str, bot: str | None = None) -> Tournament:
    """The caller joins or, as its organiser, enters a bot."""
    player, tournament = caller.require_person().id, service.tournaments.load(id)
    if bot is None:
        profiles.remember(service, caller)
    else:
        access.require_organiser(caller, tournament)
        opening.require_bot(
            service, service.registry.game(tournament.founded.tables.setup), bot, "bot"
        )
        service.rates.bot_work(caller, GAME_COST)
        player = f"bot:{bot}"
    return _do(service, caller, id, partial(commands.join, player=player))


def withdraw(service: Service, caller: Caller, id: str, player: str | None = None) -> Tournament:
    """The caller withdraws or, as its organiser, takes somebody out."""
    own = caller.require_person().id
    if player not in (None, own):
        access.require_organiser(caller, service.tournaments.load(id))
    leaving = partial(commands.withdraw, player=player or own, is_removed=player not in (None, own))
    return _do(service, caller, id, leaving)


def start(service: Service, caller: Caller, id: str) -> Tournament:
    tournament = service.tournaments.load(id)
    access.require_organiser(caller, tournament)
    if caller.retry_key and tournament.games:
        return tournament
    games = comb(len(tournament.players), 2)
    service.rates.new_table(caller, min(games, NEW_TABLES.amount // 2))
    return _do(service, caller, id, commands.start)


def cancel(service: Service, caller: Caller, id: str) -> Tournament:
    access.require_organiser(caller, service.tournaments.load(id))
    return _do(service, caller, id, commands.cancel)


def leave_all(service: Service, person: str) -> None:
    """For somebody who is gone. What they organised is called off if it has not started."""

    def leave(tournament: Tournament) -> Sequence[Event]:
        if tournament.status == "waiting" and tournament.founded.organiser == person:
            return commands.cancel(tournament)
        return commands.withdraw(tournament, person)

    for member in service.store.page(entrant_index(person), None, _MOST_LEFT):
        service.tournaments.do(keys.kind_and_id(member_name(member))[1], leave)


def _do(
    service: Service, caller: Caller, id: str, command: Callable[[Tournament], Sequence[Event]]
) -> Tournament:
    service.rates.change(caller)
    tournament = service.tournaments.do(id, command)
    # The reaction would make the tables, but somebody is waiting for them.
    with suppress(Refused, PluginError, *REDIS_ERRORS):
        see_to_tables(service, id)
        return service.tournaments.load(id)
    return tournament
