"""What the routes take. These classes both check a request and describe it in OpenAPI."""

from typing import Any

from attrs import field, frozen

from ...service.opening import NewTable
from ...tables.clocks import Clock
from ...tables.refusals import Refused
from ...tables.table import Status


@frozen
class Nothing:
    pass


@frozen
class TableSettings:
    ruleset: str
    seats: tuple[str, ...]
    options: dict[str, Any] = field(factory=dict)
    house_rules: tuple[Any, ...] = ()
    clock: Clock | None = None
    takebacks: bool = True
    public: bool = False

    def checked(self) -> NewTable:
        for rule in self.house_rules:
            if not isinstance(rule, str) and not _is_rule_with_options(rule):
                detail = 'A house rule is an id, or {"id": ID, "options": {...}}.'
                raise Refused("bad-field", detail, "house_rules")
        return NewTable(
            self.ruleset,
            self.seats,
            self.options,
            self.house_rules,
            self.clock,
            self.takebacks,
            self.public,
        )


@frozen
class Name:
    name: str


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


def _is_rule_with_options(rule: object) -> bool:
    return (
        isinstance(rule, dict)
        and rule.keys() <= {"id", "options"}
        and isinstance(rule.get("id"), str)
        and isinstance(rule.get("options", {}), dict)
    )
