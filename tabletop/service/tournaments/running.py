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
from ...tables.limits import MAX_TITLE_LENGTH
from ...tables.names import clean_line
from ...tables.refusals import Refused
from ...tournaments import commands
from ...tournaments.events import Format, Founded
from ...tournaments.tournament import Tournament
from ..core import Service
from ..people import access, profiles
from ..people.callers import ID_LENGTH, Caller
from ..people.rates import GAME_COST, NEW_TABLES
from ..ratings.eligibility import require_ratable
from ..tables import opening
from .games import see_to_tables
from .kind import entrant_index

_PAGE = 200


def found(
    service: Service, caller: Caller, name: str, format: Format, settings: opening.TableSettings
) -> Tournament:
    organiser = caller.require_person().id
    access.require_voice(service, caller)
    name = clean_line(name, "name", MAX_TITLE_LENGTH)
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
        game = service.registry.game(tournament.founded.tables.setup)
        opening.require_bot(service, game, bot, "bot")
        if tournament.founded.rated:
            require_ratable(service.registry, game, has_bots=True, field="bot")
        service.rates.bot_work(caller, GAME_COST)
        player = f"bot:{bot}"
    return _do(service, caller, id, partial(commands.join, player=player))


def withdraw(service: Service, caller: Caller, id: str, player: str | None = None) -> Tournament:
    """The caller withdraws or, as its organiser, takes somebody out."""
    own = caller.require_person().id
    if player not in (None, own):
        access.require_organiser(caller, service.tournaments.load(id))
    by = None if player in (None, own) else own
    leaving = partial(commands.withdraw, player=player or own, by=by)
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


def follow_person(service: Service, old: str, new: str | None) -> None:
    """For somebody who has become another person or, with None, is gone.

    What somebody who is gone organised is called off if it has not started.
    """

    def follow(tournament: Tournament) -> Sequence[Event]:
        if new:
            return commands.replace(tournament, old, new)
        if tournament.status == "waiting" and tournament.organiser == old:
            return commands.cancel(tournament)
        return commands.withdraw(tournament, old)

    cursor = None
    while members := service.store.page(entrant_index(old), cursor, _PAGE):
        for cursor in members:
            service.tournaments.do(keys.kind_and_id(member_name(cursor))[1], follow)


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
