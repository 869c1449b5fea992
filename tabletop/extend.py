"""All that an extension imports from the core, besides the names in `tabletop`."""

from .cli.flags import data_dir, flag, redis_url
from .cli.stores import open_service
from .rules.errors import PluginError
from .service.access import (
    authorize,
    checked_name,
    find_person,
    present_person,
    remember,
    require_admin,
)
from .service.callers import Caller, Person, key_of
from .service.core import Service
from .service.event_logs import LogKind, Timed
from .service.extensions import Job, Tag
from .service.memory import Weight
from .service.reactions import LogReaction, Progress, Reaction
from .service.tables.following import follow_person
from .service.tables.lists import listed, own_tables, summaries
from .service.tables.moderation import call_off, delete_table, hide_line, resign_seat, table_outline
from .service.tables.opening import NewTable, TableSettings, new_game, open_match, require_bot
from .service.tables.tags import metadata_for, require_tags_fit
from .storage.indexes import Listing, revoked_index
from .tables.bot_seat import BotSeat
from .tables.events import Created
from .tables.log import Log
from .tables.names import clean_line
from .tables.picture import ClockSettings, ListedTable
from .tables.refusals import Refused
from .tables.summary import Summary, clock_settings
from .tables.table import Table
from .web.addresses import site_address
from .web.api.operations import AnswerField, Api
from .web.context import caller, public, service
from .web.guards import MAX_SETTINGS_BODY
from .web.pages.blueprint import ruleset_called
from .web.pages.live import event_stream, live_part
from .web.pages.new_table import settings_page
from .web.pages.slots import Slot
from .web.pages.visitor import become, form_sender, introduce, viewer, visitor
from .web.watchers import Watcher

__all__ = [
    "MAX_SETTINGS_BODY",
    "AnswerField",
    "Api",
    "BotSeat",
    "Caller",
    "ClockSettings",
    "Created",
    "Job",
    "ListedTable",
    "Listing",
    "Log",
    "LogKind",
    "LogReaction",
    "NewTable",
    "Person",
    "PluginError",
    "Progress",
    "Reaction",
    "Refused",
    "Service",
    "Slot",
    "Summary",
    "Table",
    "TableSettings",
    "Tag",
    "Timed",
    "Watcher",
    "Weight",
    "authorize",
    "become",
    "call_off",
    "caller",
    "checked_name",
    "clean_line",
    "clock_settings",
    "data_dir",
    "delete_table",
    "event_stream",
    "find_person",
    "flag",
    "follow_person",
    "form_sender",
    "hide_line",
    "introduce",
    "key_of",
    "listed",
    "live_part",
    "metadata_for",
    "new_game",
    "open_match",
    "open_service",
    "own_tables",
    "present_person",
    "public",
    "redis_url",
    "remember",
    "require_admin",
    "require_bot",
    "require_tags_fit",
    "resign_seat",
    "revoked_index",
    "ruleset_called",
    "service",
    "settings_page",
    "site_address",
    "summaries",
    "table_outline",
    "viewer",
    "visitor",
]
