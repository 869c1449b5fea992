"""Where a log is listed, and what the lists say of it. All of it can be made again from the log."""

from typing import Literal, TypeAlias

from attrs import frozen

OwnList: TypeAlias = Literal["open", "finished", "analyses"]
"""An open analysis is among the open tables too."""

ALL = "all"
"""The index of every table."""


def public_index(status: str | None = None) -> str:
    return f"public:{status}" if status else "public"


def person_index(person: str, which: OwnList) -> str:
    """Of a person's tables. It has its name from format 1, in which each browser had one."""
    return f"browser:{person}:{which}"


def revoked_index(key: str) -> str:
    """The index that revokes the cookie with this hash, for as long as any log is listed in it."""
    return f"revoked:{key}"


@frozen
class Listing:
    """Where a log is listed, and what a list shows of it. `LogKind.listed` makes one."""

    member: str
    """What stands for the log in its indexes, which are sorted by it."""
    indexes: frozenset[str]
    due: int | None = None
    summary: bytes = b""
    is_due_a_guess: bool = False
    """Whether only a plugin can tell when it is due, so that the sweeper corrects the time."""
    audience: frozenset[str] = frozenset()
    """The people whose streams hear of its commits."""


UNLISTED = Listing("", frozenset())


def member_of(name: str, created_at: int) -> str:
    return f"{created_at:013d}-{name}"


def member_name(member: str) -> str:
    return member.partition("-")[2]
