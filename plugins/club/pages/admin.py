"""An admin's forms."""

from functools import partial

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from tabletop.extend import (
    Refused,
    Table,
    call_off,
    checked_name,
    delete_table,
    form_sender,
    hide_line,
    service,
    table_outline,
    visitor,
)

from .. import invitations
from ..events import Muted, Removed, Renamed
from ..logs import Profiles
from .blueprint import pages, unknown_command
from .people import people_page

_ENDED = "An admin ended the game"


@pages.post("/people")
def invite() -> str:
    admin = (sender := form_sender()).require_admin()
    service().rates.change(sender)
    code = invitations.issue(service(), "admin" in request.form, admin.id, sender)
    return people_page(invitation=url_for("club.invitation", code=code, _external=True))


@pages.post("/people/<id>")
def moderate_person(id: str) -> ResponseReturnValue:
    admin, change = visitor().require_admin(), partial(service().logs(Profiles).do, id)
    match request.form.get("do"):
        case "rename":
            name = checked_name(service(), request.form.get("name", ""))
            change(lambda p: [] if p.is_gone or p.name == name else [Renamed(name)])
        case "mute" | "unmute" as command:
            is_muted = command == "mute"
            change(lambda p: [] if p.is_gone or p.is_muted == is_muted else [Muted(is_muted)])
        case "remove" if admin.id == id:
            raise Refused("not-now", "To leave, delete yourself on your own page.")
        case "remove":
            change(lambda p: [] if p.is_gone else [Removed()])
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
