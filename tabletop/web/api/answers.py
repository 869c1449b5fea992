"""The API's answers. These classes are both what is sent and its schema in OpenAPI."""

from typing import Any

from attrs import frozen

from ...rules.options import Preview
from ...service.people.inbox import Inbox
from ...service.people.profiles import Arrival, Profile
from ...service.ratings.ladders import Leaderboard
from ...service.tables.advice import Hint, Review
from ...service.tables.catalogue import OfferedRuleset
from ...service.tables.estimates import Estimate
from ...service.tables.lists import Lobby
from ...service.tables.watching import History
from ...service.tournaments.watching import SeenTournament
from ...tables.picture import SeenTable
from ...tables.refusals import Code


@frozen
class Health:
    status: str


@frozen
class Rulesets:
    rulesets: list[OfferedRuleset]


@frozen
class OpenedTable(SeenTable):
    host_token: str


@frozen
class Previewed:
    preview: Preview | None


@frozen
class Token:
    token: str


@frozen
class Problem:
    title: str
    status: int
    code: Code
    detail: str
    field: str | None


ANSWERS: dict[str, Any] = {
    "Object": dict[str, Any],
    "Health": Health,
    "Rulesets": Rulesets,
    "Lobby": Lobby,
    "Table": SeenTable,
    "OpenedTable": OpenedTable,
    "Preview": Previewed,
    "Token": Token,
    "History": History,
    "Hint": Hint,
    "Review": Review,
    "Estimate": Estimate,
    "Arrival": Arrival,
    "Person": Profile,
    "Inbox": Inbox,
    "Leaderboard": Leaderboard,
    "Tournament": SeenTournament,
    "Problem": Problem,
}
"""Each under its name in the OpenAPI document."""
