"""The API's answers. These classes are both what is sent and its schema in OpenAPI."""

from attrs import asdict, evolve, frozen

from ...rules.options import Preview
from ...service.callers import Caller
from ...service.tables import watching
from ...service.tables.catalogue import OfferedRuleset
from ...service.tables.opening import Opened
from ...tables.picture import SeenTable
from ...tables.refusals import Code
from ..context import service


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


def as_program(caller: Caller) -> Caller:
    """For a route that answers with a token. Only a private server asks whose browser it is."""
    if caller.cookie is None:
        return caller
    return evolve(caller, cookie=None, person=caller.person if service().private else None)


def opened_table(opened: Opened) -> OpenedTable:
    """The answer of a route that has made a table for a caller `as_program`."""
    shown = watching.show(service(), Caller(opened.host_token), opened.log)
    return OpenedTable(**asdict(shown, recurse=False), host_token=str(opened.host_token))
