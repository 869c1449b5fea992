"""Taking a table to the newest edition of its plugins: by moving it, or by playing it again."""

from collections.abc import Iterator
from contextlib import suppress

from attrs import evolve

from ...rules.errors import PluginChanged, PluginError, PluginMissing, SetupError
from ...rules.game import Game
from ...rules.registry import Setup
from ...tables import copies, play
from ...tables.bot_seat import BotSeat
from ...tables.commits import Change, record_of
from ...tables.events import BotsRestarted, Created, Repinned
from ...tables.limits import MAX_GAME_COMMITS
from ...tables.log import Log
from ...tables.past import compare_pasts, first_unplayable
from ...tables.refusals import Refused
from ..callers import Caller
from ..core import Service
from ..logs import Commit
from .commands import commit_of, execute, is_retry
from .drafts import Draft
from .opening import Opened, made_before, open_table


def move_to_newest(service: Service, caller: Caller | None, id: str) -> Log:
    """For the table's host or, with no caller, for the server itself."""
    receipt = caller.receipt if caller else None

    def attempt(log: Log) -> Commit[Log] | None:
        if is_retry(log, receipt):
            return None
        if caller:
            caller.require_host(log.table)
        if log.table.status == "finished" or log.table.version >= MAX_GAME_COMMITS - 1:
            raise Refused("not-now", "A finished game keeps the rules that it was played by.")
        if log.table.metadata.restrictions:
            raise Refused("not-now", "A game that counts keeps the rules that it began with.")
        game = _newest_game(service, log)
        if dict(game.editions) == log.table.setup.editions:
            raise Refused("not-now", "This table has the newest rules already.")
        moved = _with_same_past(log, game)
        service.keep_editions(game)
        now = max(service.store.now(), log.table.time)
        return commit_of(moved, Change((Repinned(Setup.of(game)),)), now, receipt)

    return service.tables.change(id, attempt)


def play_again(service: Service, caller: Caller, id: str, is_author: bool) -> Opened:
    """A new table that has had this one's actions under the newest rules, until the two part."""
    if repeated := made_before(service, caller):
        return repeated
    parent = service.tables.load(id)
    table, seat = parent.table, caller.seat_at(parent.table)
    # The copy is dealt the same cards. The author can see them all in the inspector anyway.
    copies.require_fair(table)
    if not is_author:
        copies.require_copyable(table)
    service.rates.new_table(caller, 1 + table.version // 100)
    game = _newest_game(service, parent)
    created = Created(Setup.of(game), clock=None, takebacks=True, public=False)
    plays = list(_plays_again(parent, created, game))
    seats = [
        str(BotSeat(player.bot)) if player and player.bot else "human" for player in table.players
    ]
    is_sitting = caller.cookie is not None and seat is not None and seats[seat] == "human"
    return open_table(service, caller, created, game, plays, seats, seat if is_sitting else None)


def follow_edits(service: Service) -> Iterator[None]:
    """Under `--reload`, take every table along that can go, and let stopped bots try again."""

    def restart_bots(log: Log, now: int) -> Change | None:
        is_stuck = any(map(log.table.is_stuck, log.table.to_act))
        return Change((BotsRestarted(),)) if is_stuck else None

    for id in service.store.tables():
        with suppress(Refused, PluginError):
            if service.registry.is_outdated(service.tables.load(id).table.setup):
                move_to_newest(service, None, id)
        with suppress(Refused, PluginError):
            execute(service, id, restart_bots)
        yield


def _newest_game(service: Service, log: Log) -> Game:
    try:
        return service.registry.newest_game(log.table.setup)
    except (PluginMissing, PluginChanged, SetupError) as error:
        raise Refused("not-now", f"The newest rules do not fit this table. {error}") from None


def _with_same_past(log: Log, game: Game) -> Log:
    try:
        moved = log.under(game)
        divergence = compare_pasts(log, moved)
        unplayable = None if divergence else first_unplayable(moved)
    except (PluginChanged, PluginError) as error:
        raise Refused("not-now", f"The newest rules cannot show this game. {error}") from None
    if divergence:
        raise Refused(
            "not-now",
            f"The newest {divergence.plugin} shows version {divergence.version} differently, "
            "so this table keeps its edition.",
        )
    if unplayable:
        raise Refused(
            "not-now",
            f"Under the newest rules, version {unplayable} is not legal or has another result, "
            "so this table keeps its edition.",
        )
    if log.game.secrets and not game.secrets:
        raise Refused("secret", "The newest rules would show this game's secrets.")
    return moved


def _plays_again(parent: Log, created: Created, game: Game) -> Iterator[Change]:
    """Up to an action that is no longer legal, or through one that now has another result."""
    draft = Draft.begin("", created, game, parent.table.time)
    draft.add(Change((created,)))
    for moment in reversed(list(parent.line())):
        old, table = parent.changes[moment.version], draft.log.table
        try:
            if moment.played_by is None or old.action is None:
                new = play.deal(table, old.seed or "")
            else:
                new = play.advance(table, moment.played_by, old.action, old.seed or "")
            draft.add(new)
        except (Refused, PluginError):
            return
        if draft.log.table.status == "finished":
            return  # As in a fork, the last action is left to be played.
        yield new
        then = record_of(evolve(old, events=()), parent.game, 0).game
        if record_of(new, game, 0).game != then:
            return
