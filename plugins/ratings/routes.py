"""The leaderboards, and the ratings on other pages and in other answers."""

from collections.abc import Mapping
from typing import Any

from attrs import frozen
from flask import Blueprint, render_template, request, url_for
from markupsafe import Markup

from tabletop.extend import AnswerField, Api, Caller, Slot, ruleset_called, service

from . import ladders
from .ladder import PROVISIONAL_GAMES, Ladders

pages = Blueprint("ratings", __name__, template_folder="templates")
api = Api("ratings-api", __name__)


@frozen
class PageQuery:
    cursor: str | None = None


@api.operation("GET /api/ratings/<ruleset>", PageQuery, "Leaderboard")
def ratings(caller: Caller, query: PageQuery, ruleset: str) -> ladders.Leaderboard:
    """A game's ratings, best first and 50 a page. Games count if their table is `rated`."""
    return ladders.leaderboard(service(), ruleset, query.cursor)


@pages.get("/games/<id>/ratings")
def ratings_page(id: str) -> str:
    ruleset, cursor = ruleset_called(id), request.args.get("cursor")
    return render_template(
        "ratings/leaderboard.html",
        ruleset=ruleset,
        board=ladders.leaderboard(service(), id, cursor),
        skipped=int(cursor or 0),
        few=PROVISIONAL_GAMES,
    )


@pages.get("/tables/<id>/rating-change")
def rating_change(id: str) -> str:
    """Empty while the game is yet to be counted."""
    changes = ladders.changes_at(service(), id)
    return "" if changes is None else render_template("ratings/change.html", changes=changes)


def _link(values: Mapping[str, Any]) -> str:
    id = values["ruleset"].id
    link = Markup('<a href="{}">Ratings</a>').format(url_for("ratings.ratings_page", id=id))
    return link if service().logs(Ladders).exists(id) else ""


def _of_person(template: str, values: Mapping[str, Any]) -> Markup:
    skill = ladders.ladder_of(service(), values["ruleset"].id).skill_of(values["person"].id)
    return Markup(render_template(template, skill=skill, few=PROVISIONAL_GAMES, **values))


OWN_RATINGS = AnswerField(
    "Person",
    "ratings",
    dict[str, ladders.Rating],
    lambda service, person: ladders.ratings_of(service, person.id),
)
SLOTS = [
    Slot("front-game", _link),
    Slot("form-table", "ratings/choice.html"),
    Slot("table-terms", lambda values: "Rated" if values["table"].tags.get("rated") else ""),
    Slot("table-result", "ratings/result.html"),
    Slot("person-game", lambda values: _of_person("ratings/rating.html", values)),
    Slot("person-game-below", lambda values: _of_person("ratings/graph.html", values)),
]
