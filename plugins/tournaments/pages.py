"""A tournament's form and its page."""

from collections.abc import Mapping
from typing import Any

from cachetools import TTLCache, cached
from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from gevent.lock import RLock
from markupsafe import Markup

from tabletop.extend import (
    Caller,
    NewTable,
    Refused,
    Slot,
    caller,
    introduce,
    live_part,
    service,
    settings_page,
    visitor,
)

from . import running, watching
from .log import Tournaments, formats
from .tournament import Tournament

pages = Blueprint("tournaments", __name__, template_folder="templates")
_one_at_a_time = RLock()
"""Or every stream would draw the rounds while the first was waiting for Redis."""


@pages.app_template_global()
def tournament_formats() -> dict[str, str]:
    return {id: format.name for id, format in formats(service()).items()}


@pages.route("/games/<id>/tournament", methods=["GET", "POST"])
def new_tournament(id: str) -> ResponseReturnValue:
    def make(asked: NewTable) -> str:
        if not asked.title:
            raise Refused("bad-field", "Give the tournament a name.", "title")
        format = request.form.get("format", "round-robin")
        made = running.found(service(), introduce(), asked.title, format, asked)
        return url_for("tournaments.tournament_page", id=made.id)

    return settings_page(make, "tournaments/new.html")


@pages.get("/tournaments/<id>")
def tournament_page(id: str, refusal: Refused | None = None) -> ResponseReturnValue:
    page = _drawn("tournaments/tournament.html", id, visitor(), refusal)
    return page, refusal.status if refusal else 200


@pages.get("/tournaments/<id>/live")
def tournament_live(id: str) -> Response:
    viewer, log = caller(), service().logs(Tournaments).name(id)
    return live_part(
        lambda changed: _drawn("tournaments/standings.html", id, viewer, is_shared=bool(changed)),
        log,
    )


@pages.post("/tournaments/<id>")
def run_tournament(id: str) -> ResponseReturnValue:
    form, browser = request.form, visitor()
    try:
        match form.get("do"):
            case "join":
                running.join(service(), introduce(), id)
            case "bot":
                running.join(service(), browser, id, form.get("level", ""))
            case "withdraw":
                running.withdraw(service(), browser, id, form.get("player"))
            case "start":
                running.start(service(), browser, id)
            case "cancel":
                running.cancel(service(), browser, id)
            case _:
                raise Refused("bad-field", "The form did not say what to do.")
    except Refused as refusal:
        return tournament_page(id, refusal)
    return redirect(url_for("tournaments.tournament_page", id=id), 303)


@cached(TTLCache(8, ttl=2), key=lambda tournament: (tournament.id, tournament.version))
def _shared(tournament: Tournament) -> dict[str, Any]:
    """What is the same for everybody. All who watch are told of a result at once."""
    shown = watching.show(service(), tournament)
    return {
        "tournament": shown,
        "rounds": Markup(render_template("tournaments/rounds.html", tournament=shown)),
    }


def _drawn(
    template: str, id: str, viewer: Caller, refusal: Refused | None = None, is_shared: bool = False
) -> str:
    tournament, registry = service().logs(Tournaments).load(id), service().registry
    with _one_at_a_time:
        shared = (_shared if is_shared else _shared.__wrapped__)(tournament)
    own = [
        game for game in tournament.games if viewer.person_id in game.players and not game.points
    ]
    return render_template(
        template,
        **shared,
        own_games=own,
        registry=registry,
        setup=tournament.founded.tables.setup,
        levels=registry.levels_for(shared["tournament"].ruleset),
        own=viewer.person_id,
        is_organiser=running.is_organiser(viewer, tournament),
        link=url_for("tournaments.tournament_page", id=id, _external=True),
        refusal=refusal,
    )


def _list(values: Mapping[str, Any]) -> Markup:
    found, registry = watching.newest(service(), visitor(), values["rows"]), service().registry
    return Markup(render_template("tournaments/list.html", tournaments=found, registry=registry))


SLOTS = [
    Slot("front-first-lists", _list),
    Slot("front-game", "tournaments/link.html"),
    Slot("form-buttons", "tournaments/instead.html"),
    Slot("table-about", "tournaments/table_about.html"),
]
