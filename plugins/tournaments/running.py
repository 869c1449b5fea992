"""What people do in a tournament."""

from collections.abc import Callable, Sequence
from functools import partial
from math import comb

from tabletop import Event
from tabletop.extend import (
    BotSeat,
    Caller,
    LogReaction,
    Refused,
    Service,
    TableSettings,
    authorize,
    clean_line,
    plan_matches,
    present_person,
    remember,
    require_bot,
)

from . import commands
from .events import Founded
from .games import TAG
from .log import ListedTournament, Tournaments, change, entrant_index, formats
from .tournament import Tournament

_MAX_NAME_LENGTH = 80
_BOT_COST, _MOST_START_COST = 30, 60
"""What the rate limits are charged for entering a bot, and for the tables of a start."""


def found(
    service: Service, caller: Caller, name: str, format: str, settings: TableSettings
) -> Tournament:
    organiser = caller.require_person().id
    authorize(service, caller, "open")
    authorize(service, caller, "speak")
    name = clean_line(name, "name", _MAX_NAME_LENGTH)
    if format not in formats(service):
        raise Refused("bad-field", f"The format is one of {', '.join(formats(service))}.", "format")
    tables = plan_matches(service, caller, settings, 2, TAG.name)
    remember(service, caller)
    flags = {name: True for name, is_set in settings.flags.items() if is_set}
    founded = Founded(name, format, organiser, tables, flags, caller.digest)
    id = caller.generate_id(service.store, "tournament")
    tournament = service.logs(Tournaments).begin(id, founded)
    caller.require_same_request(tournament.founded.request)
    return tournament


def join(service: Service, caller: Caller, id: str, bot: str | None = None) -> Tournament:
    """The caller joins or, as its organiser, enters a bot."""
    player, tournament = caller.require_person().id, service.logs(Tournaments).load(id)
    if bot is None:
        authorize(service, caller, "sit")
        remember(service, caller)
    else:
        _require_organiser(caller, tournament)
        game = service.registry.game(tournament.founded.tables.setup)
        require_bot(service, game, bot, "bot", tournament.founded.flags)
        service.rates.bot_work(caller, _BOT_COST)
        player = str(BotSeat(bot))
    return _do(service, caller, id, partial(commands.join, player=player))


def withdraw(service: Service, caller: Caller, id: str, player: str | None = None) -> Tournament:
    """The caller withdraws or, as its organiser, takes somebody out."""
    own = caller.require_person().id
    if by := None if player in (None, own) else own:
        _require_organiser(caller, service.logs(Tournaments).load(id))
    return _do(service, caller, id, partial(commands.withdraw, player=player or own, by=by))


def start(service: Service, caller: Caller, id: str) -> Tournament:
    tournament = service.logs(Tournaments).load(id)
    _require_organiser(caller, tournament)
    if caller.retry_key and tournament.games:
        return tournament
    service.rates.new_table(caller, min(comb(len(tournament.players), 2), _MOST_START_COST))
    return _do(service, caller, id, commands.start)


def cancel(service: Service, caller: Caller, id: str) -> Tournament:
    _require_organiser(caller, service.logs(Tournaments).load(id))
    return _do(service, caller, id, commands.cancel)


def is_organiser(caller: Caller, tournament: Tournament) -> bool:
    person = caller.person
    return person is not None and (person.id == tournament.organiser or person.is_admin)


def _require_organiser(caller: Caller, tournament: Tournament) -> None:
    caller.require_person()
    if not is_organiser(caller, tournament):
        raise Refused("not-yours", "Only the tournament's organiser can do that.")


def _do(
    service: Service, caller: Caller, id: str, command: Callable[[Tournament], Sequence[Event]]
) -> Tournament:
    service.rates.change(caller)
    change(service, id, command)
    # With the tables that have been made for it since.
    return service.logs(Tournaments).load(id)


def _follow_person(service: Service, id: str, version: int) -> None:
    """For somebody who has become another person, or is gone.

    What somebody who is gone organised is called off if it has not started.
    """
    if (now := present_person(service, id)) and now.id == id:
        return

    def follow(tournament: Tournament) -> Sequence[Event]:
        if now:
            return commands.replace(tournament, id, now.id)
        if tournament.status == "waiting" and tournament.organiser == id:
            return commands.cancel(tournament)
        return commands.withdraw(tournament, id)

    logs, cursor = service.logs(Tournaments), None
    while True:
        entered, cursor = logs.page([entrant_index(id)], ListedTournament, 200, cursor)
        for each in entered:
            change(service, each.id, follow)
        if cursor is None:
            return


ENTRANTS = LogReaction(
    "tournament-entrants", "person-changed", _follow_person, "person", eager=True
)
