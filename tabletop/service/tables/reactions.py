"""The core's own reactions, and the way in which a plugin's simple one is run."""

import sys
from functools import partial
from types import SimpleNamespace

from attrs import asdict

from ...rules.hooks import hookimpl
from ...rules.loading import load_plugin
from ..callers import Caller
from ..core import Service
from ..even import Standings, count_result
from ..reactions import LogReaction, Reaction
from ..training import ask_for_idle_training
from .bot_turns import queue_bot_turns
from .kind import BOT_ASKED, BOT_GAME_ENDED, REMATCH_AGREED
from .rematches import open_rematch
from .tags import tag_fields
from .watching import show


@hookimpl
def tabletop_reactions() -> list[LogReaction]:
    return [
        LogReaction("bot-turns", BOT_ASKED, queue_bot_turns, eager=True),
        LogReaction("rematches", REMATCH_AGREED, open_rematch, eager=True),
        LogReaction("even-bot", BOT_GAME_ENDED, count_result, eager=True),
        LogReaction("idle-training", BOT_GAME_ENDED, ask_for_idle_training),
    ]


@hookimpl
def tabletop_log_kinds() -> list[Standings]:
    return [Standings()]


def as_log_reaction(reaction: Reaction | LogReaction) -> LogReaction:
    if isinstance(reaction, LogReaction):
        return reaction
    return LogReaction(reaction.name, reaction.on, partial(_tell, reaction), has_thread=True)


def _tell(reaction: Reaction, service: Service, id: str, version: int) -> None:
    shown = show(service, Caller(), service.tables.load(id), at=version)
    reaction.run(SimpleNamespace(**asdict(shown, recurse=False), **tag_fields(service, shown.tags)))


PLUGIN = load_plugin("tabletop", "the core", lambda: sys.modules[__name__])
