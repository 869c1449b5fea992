"""Remembering the calls that ran over their time, so that a repeat fails without being run."""

import re
import time
from collections.abc import Callable
from hashlib import sha256
from typing import Any, NamedTuple, TypeVar

from .errors import PluginError, PluginOverran
from .watchdog import LIMIT, PLUGIN_FAULTS, Overrun, limited

T = TypeVar("T")

REMEMBERED_SECONDS = 600
_ADDRESS = re.compile(r" at 0x[0-9a-f]+")


class TimedOutCall(NamedTuple):
    """`place` names the code, with its edition, and `inputs` is a digest of what it was given."""

    place: str
    inputs: str
    plugin: str
    doing: str
    until: float


known: dict[str, dict[str, TimedOutCall]] = {}
"""By place and inputs. It is empty but for a while after an overrun, so most calls skip it."""


def remember(call: TimedOutCall) -> None:
    known.setdefault(call.place, {})[call.inputs] = call


def forget_old() -> None:
    for place, calls in list(known.items()):
        if all(call.until < time.time() for call in calls.values()):
            del known[place]


def refuse_repeat(place: str, inputs: object) -> None:
    call = known[place].get(_digest(inputs)) if place in known else None
    if call and call.until > time.time():
        raise overran(call.plugin, call.doing)


def overran(plugin: str, doing: str) -> PluginOverran:
    return PluginOverran(plugin, f"{doing} ran for over {LIMIT} s")


def failure(
    error: BaseException, plugin: str, doing: str, place: str, inputs: object
) -> PluginError:
    """What to raise for a plugin's exception, whose own text could quote a hidden card."""
    if not isinstance(error, Overrun):
        return PluginError(plugin, f"{doing} raised {type(error).__name__}")
    remember(TimedOutCall(place, _digest(inputs), plugin, doing, time.time() + REMEMBERED_SECONDS))
    return overran(plugin, doing)


@limited
def call_plugin(
    rules: Any,
    doing: str,
    function: Callable[..., T],
    *arguments: Any,
    allowed: tuple[type[Exception], ...] = (),
) -> T:
    """Call code that belongs to the class `rules`, outside of any position."""
    place = f"{rules.__module__} {rules.id} {doing}"
    refuse_repeat(place, arguments)
    try:
        return function(*arguments)
    except PLUGIN_FAULTS as error:
        if isinstance(error, (PluginError, *allowed)):
            raise
        raise failure(error, rules.id, doing, place, arguments) from error


def _digest(inputs: object) -> str:
    text = _ADDRESS.sub("", repr(inputs))
    return sha256(text.encode(errors="replace")).hexdigest()[:16]
