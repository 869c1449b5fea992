"""An admin's forms."""

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...service.people import access, admin
from ...tables import chat
from ..addresses import address_for_friends
from ..context import service
from ..pages.blueprint import pages
from ..pages.errors import unknown_wish
from ..pages.visitor import form_sender, visitor
from .people import people_page


@pages.post("/people")
def invite() -> str:
    code = admin.invite(service(), form_sender(), "admin" in request.form)
    return people_page(invitation=f"{address_for_friends(request.url_root)}invite/{code}")


@pages.post("/people/<id>")
def moderate_person(id: str) -> ResponseReturnValue:
    browser = visitor()
    access.require_admin(browser)
    match request.form.get("do"):
        case "rename":
            admin.rename(service(), browser, id, request.form.get("name", ""))
        case "mute" | "unmute" as wish:
            admin.mute(service(), browser, id, wish == "mute")
        case "remove":
            admin.remove(service(), browser, id)
            return redirect(url_for("pages.people_page"), 303)
        case _:
            raise unknown_wish()
    return redirect(url_for("pages.person_page", id=id), 303)


@pages.get("/tables/<id>/moderate")
def moderation_page(id: str) -> str:
    """It needs no plugin, and shows no more of the game than who sits there."""
    table = admin.outline(service(), visitor(), id)
    lines = chat.lines(table, table.hidden_lines)
    return render_template("club/moderate.html", id=id, table=table, lines=lines)


@pages.post("/tables/<id>/moderate")
def moderate_table(id: str) -> ResponseReturnValue:
    browser = visitor()
    access.require_admin(browser)
    match request.form.get("do"):
        case "hide":
            admin.hide_line(service(), browser, id, request.form.get("line", 0, int))
        case "end":
            admin.end_table(service(), browser, id)
        case "delete":
            admin.delete_table(service(), browser, id)
            return redirect(url_for("pages.front_page"), 303)
        case _:
            raise unknown_wish()
    return redirect(url_for("pages.moderation_page", id=id), 303)
