"""The API's routes for people and their ratings."""

from flask import Response

from ...service.people import inbox, profiles
from ...service.people.callers import Caller
from ...service.people.calls import Calls
from ...service.ratings import ladders
from ...tables.commits import encode
from ..context import service, streams
from ..streams import COMMENT_PING, Changed, Feed, sse
from . import bodies
from .operations import operation


@operation("POST /api/people", bodies.NewPerson, "Arrival", 201)
def create_person(caller: Caller, body: bodies.NewPerson) -> profiles.Arrival:
    """Become a person, whose token takes seats in their name and acts at all of them."""
    return profiles.create(service(), caller, body.name, body.bot, body.invitation)


@operation("GET /api/people/<id>", None, "Person")
def person(caller: Caller, id: str) -> profiles.Profile:
    """A person and their ratings."""
    return profiles.profile(service(), profiles.load(service(), id))


@operation("GET /api/me", None, "Person")
def me(caller: Caller) -> profiles.Profile:
    """Yourself."""
    return profiles.profile(service(), caller.require_person())


@operation("GET /api/me/tables", bodies.InboxQuery, "Inbox")
def my_tables(caller: Caller, query: bodies.InboxQuery) -> inbox.Inbox:
    """Your tables, with those that wait for you first. A search is among the finished ones."""
    own, search = (
        caller.require_person().id,
        inbox.Search(query.ruleset, query.opponent, query.result),
    )
    if query.status == "finished" or search != inbox.Search():
        return inbox.finished_page(service(), own, search, query.cursor)
    page = inbox.open_page if query.status == "open" else inbox.whole_page
    return page(service(), own, query.cursor)


@operation("GET /api/me/stream", None, "text/event-stream")
def my_stream(caller: Caller) -> Response:
    """Whatever is waiting for you, then each challenge, turn, offer and end."""
    calls = Calls(service(), caller.require_person().id)

    def events(changed: Changed) -> bytes:
        return b"".join(sse(name, told.version, encode(told)) for name, told in calls.of(changed))

    return streams().follow(caller, Feed(events, COMMENT_PING))


@operation("GET /api/ratings/<ruleset>", bodies.PageQuery, "Leaderboard")
def ratings(caller: Caller, query: bodies.PageQuery, ruleset: str) -> ladders.Leaderboard:
    """A game's ratings, best first."""
    return ladders.leaderboard(service(), ruleset, query.cursor)
