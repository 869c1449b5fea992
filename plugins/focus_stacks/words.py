"""The seats' names, and events as sentences for the move list."""

from collections.abc import Iterable

from tabletop import Event

from .events import Captured, Dropped, Moved, Passed, Reserved, Stopped, Stranded

COLOURS = ("Red", "Black", "Gold", "Blue")


def listed(words: Iterable[str]) -> str:
    """
    >>> listed(COLOURS[:3])
    'Red, Black and Gold'
    """
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


def names(seats: Iterable[int]) -> str:
    return listed(COLOURS[seat] for seat in seats)


def sentence(event: Event) -> str:
    match event:
        case Moved(seat, source, target, count):
            several = f" {count} from" if count > 1 else ""
            return f"{COLOURS[seat]} moves{several} {source} to {target}."
        case Dropped(seat, square):
            return f"{COLOURS[seat]} drops a reserve on {square}."
        case Captured(_, _, checkers):
            counts = (f"{checkers.count(s)} {COLOURS[s].lower()}" for s in sorted(set(checkers)))
            return f"{listed(counts)} captured."
        case Reserved(seat, _, count):
            return f"{count} to {COLOURS[seat]}’s reserve."
        case Stopped(seat):
            return f"{COLOURS[seat]} stops."
        case Passed(seat):
            return f"{COLOURS[seat]} cannot move and passes."
        case Stranded(seats):
            return f"{names(seats)} cannot move."
    return ""
