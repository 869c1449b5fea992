"""The two ways in: an invitation, and a link from another device of one's own."""

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from tabletop.extend import Refused, become, form_sender, public, service, visitor

from .. import devices, invitations, people
from .blueprint import pages


@pages.route("/invite/<code>", methods=["GET", "POST"])
@public
def invitation(code: str) -> ResponseReturnValue:
    """Opening it uses nothing up, since a chat app opens every link that it is given."""
    person, refusal = visitor().require_person(), None
    issued = invitations.check(service(), code, person.id)
    front = redirect(url_for("pages.front_page"), 303)
    if person.is_admin or (person.is_member and not issued.is_admin):
        return front
    name = request.form.get("name", person.name)
    if request.method == "POST":
        try:
            people.accept_invitation(service(), visitor(), code, name)
            return front
        except Refused as refused:
            refusal = refused
    page = render_template("club/invitation.html", issued=issued, name=name, refusal=refusal)
    return page, refusal.status if refusal else 200


@pages.route("/welcome", methods=["GET", "POST"])
@public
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
        return redirect(url_for("club.me_page"), 303)
    page = render_template("club/welcome.html", code=code, owner=owner, refusal=refusal)
    return page, refusal.status if refusal else 200
