"""What the routes take. These classes both check a request and describe it in OpenAPI."""

from attrs import frozen

from ...tables.table import Status


@frozen
class Nothing:
    pass


@frozen
class Name:
    name: str | None = None
    """A person needs none, and sits under their own."""


@frozen
class Level:
    level: str = "medium"


@frozen
class Move:
    action: str
    version: int


@frozen
class Version:
    version: int


@frozen
class Answer:
    accept: bool
    version: int


@frozen
class MaybeVersion:
    """A client may send its version with every command; these do not depend on it."""

    version: int | None = None


@frozen
class Line:
    text: str
    version: int | None = None


@frozen
class Auto:
    action: str | None
    version: int | None = None


@frozen
class Fork:
    at: int
    seats: tuple[str, ...]


@frozen
class TableQuery:
    at: int | None = None
    reveal: bool = False


@frozen
class HistoryQuery:
    after: int = 0
    reveal: bool = False


@frozen
class LobbyQuery:
    status: Status | None = None
    cursor: str | None = None
