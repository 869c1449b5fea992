"""The API's answers. These classes are both what is sent and its schema in OpenAPI."""

from attrs import frozen

from ...rules.options import Preview
from ...service.tables.catalogue import OfferedRuleset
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
    """A new table, with the token that acts as its host."""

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
