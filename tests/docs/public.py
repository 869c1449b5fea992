"""The Python names that the manual shows, which the reference and `surface.txt` are made from."""

import ast
import inspect
import re
import sys
from importlib import import_module
from textwrap import dedent

import attrs

from tabletop.rules import hooks
from tabletop.service.advice import Advice
from tabletop.service.event_logs import EventLogs
from tabletop.service.extensions import Extensions
from tabletop.service.lessons import Step
from tabletop.service.logs import Logs
from tabletop.service.queues import Queues
from tabletop.service.rates import Rates
from tabletop.service.settings import Settings
from tabletop.service.tables.opening import Opened
from tabletop.storage.store import Store
from tabletop.tables import events
from tabletop.tables.commits import Change
from tabletop.tables.summary import Seat
from tabletop.tables.table import Moment, Player, Question
from tabletop.web.api.descriptions import attribute_docstrings
from tabletop_tournaments import formats

MODULES = (
    *("tabletop", "tabletop.testing", "tabletop.kit", "tabletop.extend"),
    *("focus_stacks", "focus_icehouse", "tabletop_tournaments"),
)
ONLY = {
    "Caller": """address cookie digest generate_id headers household key peer person person_id
        require_admin require_person require_same_request retry_key seat_at secret sponsor token""",
    "Card": "colours name playable_colours type",
    "Checkerboard": """captures highlight max_height neighbours of path put squares stacks state
        to_move top turn""",
    "Created": "clock public setup",
    "Field": "choices default kind name of option read schema",
    "Game": """chosen describe house_rules initial partnerships plain reveals ruleset seat_name
        seat_names seats secrets sentence start""",
    "ListedTable": "",
    "Listing": "",
    "Log": "changes game id table tables",
    "LogKind": "after awaited events faults listed listing name topics weigh",
    "Pyramid": "colour owner size text",
    "PyramidBoard": """add cards caster draw_pile focus goal hand is_to_play of pyramids remove
        spell state turn with_goal""",
    "Registry": "bot game house_rules house_rules_for levels_for load new_game rulesets",
    "SeenTable": "",
    "Service": """address enqueue extensions keep_editions logs now private queues rates registry
        settings store tables""",
    "Setup": "digest house_rules of pins ruleset seats",
    "Summary": """created_at ended_at is_drawn metadata outcome reserved ruleset seat_of seats
        status time to_act version waiting_for""",
    "Table": """abandoned chat created_at deadline_of ended_at game has_started holder_of metadata
        moment on_auto outcome persons player players questions replay_only reserved seat_of setup
        status time to_act version was_played_out""",
    "TableSettings": "flags house_rules options",
}
"""Classes whose other members are private."""
REACHED = {
    "Service.logs(kind)": (EventLogs, "begin do erase exists find load name page"),
    "Service.tables": (Logs, "exists find load"),
    "Service.rates": (Rates, "bot_work change new_table spend"),
    "Service.queues": (Queues, "count_workers redis"),
    "Service.settings": (Settings, "flags think_seconds"),
    "Service.store": (Store, "secret"),
    "Service.extensions": (Extensions, "listed"),
    "Log.changes[version]": (Change, "action played seat"),
    "Table.moment": (Moment, "owners position to_act version"),
    "Table.player(seat)": (Player, "bot left name person persons wants_reminders"),
    "Table.questions[seat]": (Question, "is_reminded"),
    "Table.metadata": (events.MetadataSet, "tags title"),
    "Table.reserved[n]": (events.SeatReserved, "person seat"),
    "Table.abandoned": (events.Abandoned, "absent"),
    "Summary.seats[seat]": (Seat, "keys left name person"),
    "LessonAttempt.steps[n]": (Step, "position told"),
    "ask_bot(…)": (Advice, "actions plan reached"),
    "create_table(…)": (Opened, "log"),
}
"""What an extension is handed and never imports, with its public members."""
ONLY |= {cls.__name__: public for cls, public in REACHED.values()}
EXCEPT = {
    "Api": "added_fields operations",
    "HouseRule": "seats",
    "LogReaction": "subscription wants",
    "Play": "target",
    "Position": "forget",
    "Training": "key queue",
}
GIVEN = """Bot Caller Card CardRule CheckFailed Checkerboard Created Decision Field
    Format Game Grid HouseRule KitRuleset ListedTable Listing Log LogKind Pool Position
    Puzzle PyramidBoard Registry Ruleset SeenAction SeenTable Service Setup Sight Standings Summary
    Table Watcher"""
"""Classes that a plugin is given or subclasses, and never calls."""
_PACKAGES = ("tabletop", "focus_")
HOOKS = {
    name: spec
    for module in (hooks, formats)
    for name, spec in vars(module).items()
    if hasattr(spec, "tabletop_spec")
}


def exports(module):
    module = import_module(module)
    return {name: getattr(module, name) for name in module.__all__}


def own_classes(cls):
    """The class and its private bases. What it has from a public base is shown there."""
    public = [*exports("tabletop").values(), *exports("tabletop.extend").values()]
    shown = [base for base in cls.__mro__[1:] if base in public]
    if cls.__name__ == "HouseRule":
        return [cls]
    return [x for x in cls.__mro__ if is_our_class(x) and not any(x in y.__mro__ for y in shown)]


def members(cls):
    """Each public member's docstring, or "", with the attributes before the functions."""
    found = {}
    for base in reversed(own_classes(cls)):
        source = dedent(inspect.getsource(base))
        functions = [x for x in ast.parse(source).body[0].body if isinstance(x, ast.FunctionDef)]
        texts = attribute_docstrings(base) | {x.name: ast.get_docstring(x) for x in functions}
        assigned = re.findall(r"self\.(\w+)(?:: [^=\n]+)? = ", source)
        for name in [*inspect.get_annotations(base), *texts, *vars(base), *assigned]:
            found[name] = texts.get(name) or found.get(name, "")
    allowed = ONLY.get(cls.__name__, " ".join(found)).split()
    hidden = EXCEPT.get(cls.__name__, "").split()
    kept = [name for name in found if name[0] != "_" and name in allowed and name not in hidden]
    inherited = [name for name in kept if not found[name] and _is_from_public_base(cls, name)]
    kept = [name for name in kept if name not in inherited]
    return {name: found[name] for name in sorted(kept, key=lambda x: is_method(cls, x))}


def is_method(cls, name):
    found = inspect.getattr_static(cls, name, None)
    return inspect.isfunction(found) or isinstance(found, classmethod | staticmethod)


def is_called(name, thing):
    is_function = inspect.isroutine(thing) and thing.__module__.startswith(_PACKAGES)
    return is_function or (is_our_class(thing) and name not in GIVEN.split())


def parameters(function):
    """As `name`, `name=default` and `*`, without annotations."""
    if issubclass(function if inspect.isclass(function) else object, dict):
        return [f"{name}=…" for name in inspect.get_annotations(function)]
    signature = inspect.signature(function)
    bare = [
        each.replace(annotation=each.empty, default=_shown(each.default))
        for each in signature.parameters.values()
        if each.name != "self"
    ]
    return str(inspect.Signature(bare))[1:-1].split(", ") if bare else []


def docstring(name, thing):
    """A value has none of its own, so its module is asked for the one that follows it."""
    if is_our_class(thing):
        return inspect.cleandoc(thing.__doc__ or "")
    if is_called(name, thing):
        return inspect.getdoc(thing) or ""
    ours = [each for key, each in sorted(sys.modules.items()) if key.startswith(_PACKAGES)]
    having = (each for each in ours if vars(each).get(name, ...) is thing)
    return next(filter(None, (attribute_docstrings(each).get(name) for each in having)), "")


class _Computed:
    def __repr__(self):
        return "…"


def _shown(default):
    is_plain = default is inspect.Parameter.empty or not re.search(", |<", repr(default))
    return default if is_plain and default is not attrs.NOTHING else _Computed()


def is_our_class(thing):
    return type(thing).__name__ != "GenericAlias" and (
        inspect.isclass(thing) and thing.__module__.startswith(_PACKAGES)
    )


def _is_from_public_base(cls, name):
    return any(hasattr(base, name) for base in cls.__mro__ if base not in own_classes(cls))
