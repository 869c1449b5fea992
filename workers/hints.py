"""The job behind a hint."""

from functools import partial

from tabletop.rules.values import Viewer
from tabletop.service.advice import ask_bot
from tabletop.service.tables.hints import HINT_KEPT, hint_key
from tabletop.tables.commits import encode
from tabletop.tables.history import move_list

from .context import service


def give_hint(id: str, seat: int, version: int) -> None:
    log, viewer, seconds = service().tables.load(id), Viewer(seat), service().settings.think_seconds
    if seat not in log.table.to_act or log.table.questions[seat].version != version:
        return
    history = partial(move_list, log, viewer)
    advice = ask_bot(service(), log.table.moment.position, viewer, seconds, history)
    # In a game with secrets, which actions can follow the first could give them away.
    actions = advice.actions[: 1 if log.game.secrets else None]
    service().queues.redis.set(hint_key(id, seat, version), encode(actions), ex=HINT_KEPT)
