"""A tournament's page."""

from flask import Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...service.people import access
from ...service.people.callers import Caller
from ...service.tournaments import running, watching
from ...tables.refusals import Refused
from ..addresses import address_for_friends
from ..context import caller, service
from ..pages.blueprint import pages
from ..pages.errors import unknown_wish
from ..pages.visitor import introduce, visitor
from .live import live_part


@pages.get("/tournaments/<id>")
def tournament_page(id: str, refusal: Refused | None = None) -> ResponseReturnValue:
    page = _drawn("club/tournament.html", id, visitor(), refusal)
    return page, refusal.status if refusal else 200


@pages.get("/tournaments/<id>/live")
def tournament_live(id: str) -> Response:
    viewer, log = caller(), service().tournaments.name(id)
    return live_part(lambda: _drawn("club/standings.html", id, viewer), log)


@pages.post("/tournaments/<id>")
def run_tournament(id: str) -> ResponseReturnValue:
    form, browser = request.form, visitor()
    try:
        match form.get("do"):
            case "join":
                introduce()
                running.join(service(), visitor(), id)
            case "bot":
                running.join(service(), browser, id, form.get("level", ""))
            case "withdraw":
                running.withdraw(service(), browser, id, form.get("player"))
            case "start":
                running.start(service(), browser, id)
            case "cancel":
                running.cancel(service(), browser, id)
            case _:
                raise unknown_wish()
    except Refused as refusal:
        return tournament_page(id, refusal)
    return redirect(url_for("pages.tournament_page", id=id), 303)


def _drawn(template: str, id: str, viewer: Caller, refusal: Refused | None = None) -> str:
    tournament, registry = service().tournaments.load(id), service().registry
    shown = watching.show(service(), tournament)
    return render_template(
        template,
        tournament=shown,
        registry=registry,
        levels=registry.levels_for(shown.ruleset),
        own=viewer.person_id,
        is_organiser=access.is_organiser(viewer, tournament),
        link=f"{address_for_friends(request.url_root)}tournaments/{id}",
        refusal=refusal,
    )
