"""When this process's job must have ended. Loading a bot, which is done once, does not count."""

import faulthandler
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from time import monotonic

LOADING_SECONDS = 300
_LAST_RESORT_SECONDS = 10

_deadline = inf


def allow(seconds: float) -> None:
    global _deadline
    _deadline = monotonic() + seconds
    if seconds == inf:
        faulthandler.cancel_dump_traceback_later()
    else:
        # Compiled code that never lets go of the interpreter would stop a thread, but not this.
        faulthandler.dump_traceback_later(max(seconds, 0) + _LAST_RESORT_SECONDS, exit=True)


def seconds_left() -> float:
    return _deadline - monotonic()


@contextmanager
def loading() -> Iterator[None]:
    """Stop the job's clocks, of which RQ's is an alarm. Outside a job it does nothing."""
    if (left := seconds_left()) == inf:
        yield
        return
    alarm = signal.alarm(0)
    allow(LOADING_SECONDS)
    try:
        yield
    finally:
        allow(left)
        signal.alarm(alarm)
