"""The API's routes for people."""

from collections.abc import Callable
from typing import Literal

from attrs import frozen

from tabletop.extend import Api, Caller, Person, Service

from . import inbox, people
from .calls import Calls

api = Api("club-api", __name__)


@frozen
class NewPerson:
    name: str
    bot: bool = False
    """Whether you are a program."""
    invitation: str | None = None
    """On a private server, the last part of your invitation's link."""


@frozen
class Arrival:
    id: str
    token: str


@frozen
class SeenPerson:
    id: str
    name: str
    bot: bool


@api.operation("POST /api/people", "Arrival", 201, is_public=True)
def create_person(service: Service, caller: Caller, body: NewPerson) -> Arrival:
    """Become a person, whose token takes seats in their name and acts at all of them."""
    return Arrival(*people.create(service, caller, body.name, body.bot, body.invitation))


@api.operation("GET /api/people/<id>", "Person")
def person(service: Service, caller: Caller, id: str) -> SeenPerson:
    """A person."""
    return _seen(people.load(service, id))


@api.operation("GET /api/me", "Person")
def me(service: Service, caller: Caller) -> SeenPerson:
    """Yourself."""
    return _seen(caller.require_person())


@api.operation("GET /api/me/tables", "Inbox")
def my_tables(
    service: Service,
    caller: Caller,
    status: Literal["open", "finished"] | None = None,
    ruleset: str | None = None,
    opponent: str | None = None,
    result: inbox.Result | None = None,
    cursor: str | None = None,
) -> inbox.Inbox:
    """Your tables, with all that wait for you first.

    `ruleset`, `result` and `opponent` (an id or part of a name) search the finished ones. A
    search's page may be empty and still have a `next`.
    """
    own = caller.require_person().id
    search = inbox.Search(ruleset, opponent, result)
    if status == "finished" or search != inbox.Search():
        return inbox.finished_page(service, own, search, cursor)
    page = inbox.open_page if status == "open" else inbox.whole_page
    return page(service, own, cursor)


@api.operation("GET /api/me/stream", "text/event-stream")
def my_stream(service: Service, caller: Caller) -> Callable[..., object]:
    """Whatever is waiting for you, and then events named `challenge`, `turn`, `offer` and `end`.

    Each has the `table`, its `ruleset` and `version`, and your `seat`. Each step of a turn has a
    `turn`.
    """
    calls = Calls(service, caller)
    return lambda changed: ((name, x.version, x) for name, x in calls.of(changed))


def _seen(person: Person) -> SeenPerson:
    return SeenPerson(person.id, person.shown_name, person.is_program)
