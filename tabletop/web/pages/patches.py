"""A stream's frames as changes to what it has already sent. `patches.js` undoes this."""

from collections.abc import Sequence
from hashlib import sha256
from typing import Any, NamedTuple, TypeVar

from ...tables.commits import encode
from ...tables.picture import SeenAction

T = TypeVar("T", str, SeenAction)


class Sent(NamedTuple):
    """What a stream's reader holds. Readers who hold the same can be sent the same bytes."""

    version: int
    parts: tuple[tuple[str, str], ...] = ()
    legal: tuple[SeenAction, ...] = ()

    def __hash__(self) -> int:
        # Hashing it all would take longer than the few comparisons that this leads to.
        return self.version


def digest_of(frame: dict[str, Any]) -> str:
    """By this a page that has just loaded tells its stream which parts it holds."""
    return sha256(encode(frame["parts"])).hexdigest()[:16]


def patched(frame: dict[str, Any], sent: Sent) -> tuple[dict[str, Any], Sent]:
    """The frame with only the parts that have changed, and what the reader holds after it."""
    held, parts = dict(sent.parts), {}
    for name, html in frame["parts"].items():
        if (old := held.get(name)) != html:
            parts[name] = patch(old.split("\n"), html.split("\n")) if old else html
            held[name] = html
    actions = frame["legal"]
    legal = patch(sent.legal, actions)
    # A long list comes back at each turn, after the short ones of the steps between.
    known = actions if len(actions) * 2 >= len(sent.legal) else sent.legal
    after = Sent(frame["version"], tuple(held.items()), known)
    return frame | {"parts": parts, "legal": legal}, after


def patch(old: Sequence[T], new: Sequence[T]) -> list[T | list[int]]:
    """The new items, with each run of old ones given as its start and its end."""
    if not new:
        return []
    places = dict(zip(old, range(len(old)), strict=True))
    pieces: list[T | list[int]] = []
    # It ends in something that equals no item, so no run goes past the end.
    padded, run, end = [*old, None], [0, 0], len(old)
    for item in new:
        if padded[end] == item:
            run[1] = end = end + 1
        elif (start := places.get(item)) is None:
            pieces.append(item)
            end = len(old)
        else:
            pieces.append(run := [start, end := start + 1])
    return pieces
