"""The two ways in: an invitation, and a link from another device of one's own."""

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...service.people import devices, invitations, profiles
from ...tables.refusals import Refused
from ..context import service
from ..pages.blueprint import pages
from ..pages.visitor import become, form_sender, remembered_name, visitor


@pages.route("/invite/<code>", methods=["GET", "POST"])
def invitation(code: str) -> ResponseReturnValue:
    """Opening it uses nothing up, since a chat app opens every link that it is given."""
    person, refusal = visitor().require_person(), None
    issued = invitations.check(service(), code, person.id)
    front = redirect(url_for("pages.front_page"), 303)
    if person.is_admin or (person.is_member and not issued.is_admin):
        return front
    name = request.form.get("name", remembered_name())
    if request.method == "POST":
        try:
            profiles.accept_invitation(service(), visitor(), code, name)
            return front
        except Refused as refused:
            refusal = refused
    page = render_template("club/invitation.html", issued=issued, name=name, refusal=refusal)
    return page, refusal.status if refusal else 200


@pages.route("/welcome", methods=["GET", "POST"])
def welcome() -> ResponseReturnValue:
    """It says whose link it is before it acts, or a link could make anybody its sender."""
    browser, code = visitor(), request.form.get("code", "").strip().rpartition("#")[2]
    owner, refusal = None, None
    try:
        if "confirmed" in request.form:
            become(devices.add(service(), form_sender(), code))
            return redirect(url_for("pages.front_page"), 303)
        if request.method == "POST":
            owner = devices.owner_of(service(), code)
    except Refused as refused:
        refusal = refused
    if owner and owner.id == browser.person_id:
        return redirect(url_for("pages.me_page"), 303)
    page = render_template("club/welcome.html", code=code, owner=owner, refusal=refusal)
    return page, refusal.status if refusal else 200
