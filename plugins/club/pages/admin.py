"""An admin's forms."""

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from tabletop.extend import (
    Refused,
    Table,
    call_off,
    delete_table,
    form_sender,
    hide_line,
    service,
    table_outline,
    visitor,
)

from .. import admin
from .blueprint import pages, unknown_command
from .people import people_page

_ENDED = "An admin ended the game"


@pages.post("/people")
def invite() -> str:
    code = admin.invite(service(), form_sender(), "admin" in request.form)
    return people_page(invitation=url_for("club.invitation", code=code, _external=True))


@pages.post("/people/<id>")
def moderate_person(id: str) -> ResponseReturnValue:
    browser = visitor()
    browser.require_admin()
    match request.form.get("do"):
        case "rename":
            admin.rename(service(), browser, id, request.form.get("name", ""))
        case "mute" | "unmute" as command:
            admin.mute(service(), browser, id, command == "mute")
        case "remove":
            admin.remove(service(), browser, id)
            return redirect(url_for("club.people_page"), 303)
        case _:
            raise unknown_command()
    return redirect(url_for("club.person_page", id=id), 303)


@pages.get("/tables/<id>/moderate")
def moderation_page(id: str) -> str:
    """It needs no plugin, and shows no more of the game than who sits there."""
    table = _outline(id)
    return render_template("club/moderate.html", id=id, table=table)


@pages.post("/tables/<id>/moderate")
def moderate_table(id: str) -> ResponseReturnValue:
    _outline(id)
    match request.form.get("do"):
        case "hide":
            hide_line(service(), id, request.form.get("line", 0, int))
        case "end":
            call_off(service(), id, _ENDED)
        case "delete":
            delete_table(service(), id, _ENDED)
            return redirect(url_for("pages.front_page"), 303)
        case _:
            raise unknown_command()
    return redirect(url_for("club.moderation_page", id=id), 303)


def _outline(id: str) -> Table:
    visitor().require_admin()
    if (table := table_outline(service(), id)) is None:
        raise Refused("not-found", "There is no such table.")
    return table
