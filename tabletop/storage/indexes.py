"""Which lists a table belongs in. They follow from its log, and can be rebuilt from it."""

from attrs import frozen

from ..tables.referee import due_at
from ..tables.table import Status, Table

ALL = "all"


def public_index(status: Status | None = None) -> str:
    return f"public:{status}" if status else "public"


def browser_index(key: str, finished: bool) -> str:
    return f"browser:{key}:{'finished' if finished else 'open'}"


@frozen
class Listing:
    """A table's place in the indexes. Members sort by the time of creation."""

    member: str
    indexes: frozenset[str]
    due: int | None

    @classmethod
    def of(cls, id: str, table: Table) -> "Listing":
        finished = table.status == "finished"
        indexes = {ALL} if table.version else set()
        cancelled = finished and not table.has_started
        if table.version and not cancelled:
            if table.created.public:
                indexes |= {public_index(), public_index(table.status)}
            browsers = (key for player in table.players if player for key in player.browsers)
            indexes |= {browser_index(key, finished) for key in browsers}
        return cls(f"{table.created_at:013d}-{id}", frozenset(indexes), due_at(table))


UNLISTED = Listing("", frozenset(), None)


def table_id(member: str) -> str:
    return member.partition("-")[2]
