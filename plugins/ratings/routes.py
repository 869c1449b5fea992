"""The leaderboards, and the ratings on other pages and in other answers."""

from collections.abc import Mapping
from typing import Any

from flask import Blueprint, g, render_template, request, url_for
from markupsafe import Markup

from tabletop.extend import Api, Caller, Service, Slot, service

from . import ladders
from .ladder import PROVISIONAL_GAMES, Ladders

pages = Blueprint("ratings", __name__, template_folder="templates")
api = Api("ratings-api", __name__)


@api.operation("GET /api/ratings/<ruleset>", "Leaderboard")
def ratings(
    service: Service, caller: Caller, ruleset: str, cursor: str | None = None
) -> ladders.Leaderboard:
    """A game's ratings, best first and 50 a page. Games count if their table is `rated`."""
    return ladders.leaderboard(service, ruleset, cursor)


api.answer_field(
    "Person",
    "ratings",
    dict[str, ladders.Rating],
    lambda service, person: ladders.ratings_of(service, person.id),
)


@pages.get("/games/<id>/ratings")
def ratings_page(id: str) -> str:
    ruleset, cursor = g.ruleset, request.args.get("cursor")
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


SLOTS = [
    Slot("front-game", _link),
    Slot("form-table", "ratings/choice.html"),
    Slot("table-terms", lambda values: "Rated" if values["table"].tags.get("rated") else ""),
    Slot("table-result", "ratings/result.html"),
    Slot("person-game", lambda values: _of_person("ratings/rating.html", values)),
    Slot("person-game-below", lambda values: _of_person("ratings/graph.html", values)),
]
