"""All that an extension imports from the core, besides the names in `tabletop`."""

from .cli.flags import store_flags
from .cli.game_flags import game_flags
from .cli.stores import open_service
from .rules.errors import PluginError
from .rules.registry import Registry, Setup
from .service.access import authorize, checked_name, present_person, remember
from .service.advice import ask_bot
from .service.bot_games import BotGame
from .service.callers import Caller, Person, key_of
from .service.core import Service
from .service.event_logs import LogKind
from .service.extensions import Job, Tag
from .service.lessons import LessonAttempt
from .service.pools import Pool
from .service.puzzles import Puzzle
from .service.reactions import LogReaction, Progress, Reaction
from .service.tables.analyses import add_variation, copy_as_analysis, open_analysis, set_comment
from .service.tables.following import follow_person
from .service.tables.lists import is_own_table, listed, own_tables, summaries
from .service.tables.moderation import call_off, delete_table, hide_line, resign_seat, table_outline
from .service.tables.opening import NewTable, TableSettings, open_match, plan_matches, require_bot
from .service.tables.opening import create as create_table
from .service.tables.opening import fork as fork_table
from .service.tables.watching import show as show_table
from .service.training import Training
from .storage.indexes import Listing, revoked_index
from .tables.bot_seat import BotSeat
from .tables.clocks import ClockSettings
from .tables.decisions import Decision, decisions
from .tables.events import Created
from .tables.log import Log
from .tables.names import clean_line
from .tables.picture import ListedTable, SeenAction, SeenTable
from .tables.refusals import Refused
from .tables.summary import Summary
from .tables.table import Table
from .web.api.operations import Api
from .web.context import caller, public, service
from .web.pages.diagrams import draw_position
from .web.pages.fields import Field
from .web.pages.live import live_part
from .web.pages.new_table import settings_page
from .web.pages.slots import Slot
from .web.pages.table import draw_in_replay
from .web.pages.visitor import become, form_sender, introduce, visitor
from .web.watchers import Watcher

__all__ = [
    "Api",
    "BotGame",
    "BotSeat",
    "Caller",
    "ClockSettings",
    "Created",
    "Decision",
    "Field",
    "Job",
    "LessonAttempt",
    "ListedTable",
    "Listing",
    "Log",
    "LogKind",
    "LogReaction",
    "NewTable",
    "Person",
    "PluginError",
    "Pool",
    "Progress",
    "Puzzle",
    "Reaction",
    "Refused",
    "Registry",
    "SeenAction",
    "SeenTable",
    "Service",
    "Setup",
    "Slot",
    "Summary",
    "Table",
    "TableSettings",
    "Tag",
    "Training",
    "Watcher",
    "add_variation",
    "ask_bot",
    "authorize",
    "become",
    "call_off",
    "caller",
    "checked_name",
    "clean_line",
    "copy_as_analysis",
    "create_table",
    "decisions",
    "delete_table",
    "draw_in_replay",
    "draw_position",
    "follow_person",
    "fork_table",
    "form_sender",
    "game_flags",
    "hide_line",
    "introduce",
    "is_own_table",
    "key_of",
    "listed",
    "live_part",
    "open_analysis",
    "open_match",
    "open_service",
    "own_tables",
    "plan_matches",
    "present_person",
    "public",
    "remember",
    "require_bot",
    "resign_seat",
    "revoked_index",
    "service",
    "set_comment",
    "settings_page",
    "show_table",
    "store_flags",
    "summaries",
    "table_outline",
    "visitor",
]
