"""The API's routes for people."""

from typing import Literal

from attrs import frozen
from flask import Response

from tabletop.extend import Api, Caller, Person, event_stream, service

from . import inbox, people
from .calls import Calls

api = Api("club-api", __name__)


@frozen
class NewPerson:
    name: str
    bot: bool = False
    invitation: str | None = None


@frozen
class InboxQuery:
    status: Literal["open", "finished"] | None = None
    ruleset: str | None = None
    opponent: str | None = None
    result: inbox.Result | None = None
    cursor: str | None = None


@frozen
class Arrival:
    id: str
    token: str


@frozen
class SeenPerson:
    id: str
    name: str
    bot: bool


@api.operation("POST /api/people", NewPerson, "Arrival", 201, is_public=True)
def create_person(caller: Caller, body: NewPerson) -> Arrival:
    """Become a person, whose token takes seats in their name and acts at all of them."""
    return Arrival(*people.create(service(), caller, body.name, body.bot, body.invitation))


@api.operation("GET /api/people/<id>", None, "Person")
def person(caller: Caller, id: str) -> SeenPerson:
    """A person."""
    return _seen(people.load(service(), id))


@api.operation("GET /api/me", None, "Person")
def me(caller: Caller) -> SeenPerson:
    """Yourself."""
    return _seen(caller.require_person())


@api.operation("GET /api/me/tables", InboxQuery, "Inbox")
def my_tables(caller: Caller, query: InboxQuery) -> inbox.Inbox:
    """Your tables, with those that wait for you first. A search is among the finished ones."""
    own = caller.require_person().id
    search = inbox.Search(query.ruleset, query.opponent, query.result)
    if query.status == "finished" or search != inbox.Search():
        return inbox.finished_page(service(), own, search, query.cursor)
    page = inbox.open_page if query.status == "open" else inbox.whole_page
    return page(service(), own, query.cursor)


@api.operation("GET /api/me/stream", None, "text/event-stream")
def my_stream(caller: Caller) -> Response:
    """Whatever is waiting for you, then each challenge, turn, offer and end.

    A new connection with the same token is also told of the games that have ended since the last
    one, and again of those that ended in the hour before that.
    """
    calls = Calls(service(), caller)
    return event_stream(lambda changed: ((name, x.version, x) for name, x in calls.of(changed)))


def _seen(person: Person) -> SeenPerson:
    return SeenPerson(person.id, person.shown_name, person.is_program)
