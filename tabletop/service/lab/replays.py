"""A finished bout as a table's log, so that it can be replayed, reviewed and exported."""

from ...lab.bouts import UNTRAINED, Bout
from ...lab.measures import STOPPED
from ...rules.game import Game
from ...rules.registry import Setup
from ...tables import play, seating
from ...tables.commits import Change
from ...tables.events import Created, Finished
from ...tables.refusals import Refused
from ..tables.drafts import Draft


def draft_of(bout: Bout, game: Game, id: str, now: int) -> Draft:
    created = Created(bout.setup, clock=None, takebacks=False, public=False)
    if bout.setup != Setup.of(game):
        raise Refused("not-now", "This game was played under older rules, which are gone.")
    draft = Draft.begin(id, created, game, now)
    draft.add(Change((created,)))
    for seat, level in enumerate(bout.levels):
        level = level.removeprefix(UNTRAINED)
        draft.add(seating.seat_bot(draft.log.table, seat, level, bout.setup_seed))
    for seat, action, seed in bout.moves:
        if draft.log.table.status == "playing":
            draft.add(play.advance(draft.log.table, seat, action, seed))
    if draft.log.table.status == "playing":
        draft.add(Change((Finished((), STOPPED),)))
    return draft
