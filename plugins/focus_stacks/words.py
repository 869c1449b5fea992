"""The seats' names, and events as sentences for the move list."""

from collections.abc import Iterable

from tabletop import Event, Sentence

from .board import Stack
from .events import Added, Captured, Dropped, Moved, Passed, Removed, Reserved, Stopped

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


def counted(checkers: Stack) -> str:
    """
    >>> counted((1, 0, 1))
    '1 red and 2 black'
    """
    return listed(f"{checkers.count(s)} {COLOURS[s].lower()}" for s in sorted(set(checkers)))


def sentence(event: Event) -> str:
    """`Stranded` has none, since the outcome that follows it says the same."""
    match event:
        case Moved(seat, source, target, count):
            several, carried = (f" {count} from", f"({count})") if count > 1 else ("", "")
            text = f"{COLOURS[seat]} moves{several} {source} to {target}."
            return Sentence(text, f"{source}–{target}{carried}")
        case Dropped(seat, square):
            return Sentence(f"{COLOURS[seat]} drops a reserve on {square}.", f"drop {square}")
        case Captured(_, _, checkers):
            return Sentence(f"{counted(checkers)} captured.", f"×{len(checkers)}", capture=True)
        case Reserved(seat, _, count):
            return Sentence(f"{count} to {COLOURS[seat]}’s reserve.", f"+{count} in reserve")
        case Stopped(seat):
            return Sentence(f"{COLOURS[seat]} stops.", "stop")
        case Passed(seat):
            return f"{COLOURS[seat]} cannot move and passes."
        case Added(int(seat), square, checkers) if checkers:
            return f"{COLOURS[seat]} adds {counted(checkers)} to {square}."
        case Removed(int(seat), square, count):
            return f"{COLOURS[seat]} takes {count} off {square}."
    return ""
