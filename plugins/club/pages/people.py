"""Other people: the list of the club, and a person's page."""

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from tabletop.extend import present_person, service, visitor

from .. import people
from .blueprint import pages


@pages.get("/people")
def people_page(**shown: str) -> str:
    """On an open server only an admin is told who has been there."""
    browser = visitor()
    if not service().private:
        browser.require_admin()
    cards, next = people.listed(service(), request.args.get("cursor"))
    return render_template("club/people.html", people=cards, next=next, **shown)


@pages.get("/people/<id>")
def person_page(id: str) -> ResponseReturnValue:
    visitor()
    if (now := present_person(service(), id)) and now.id != id:
        return redirect(url_for("club.person_page", id=now.id))
    person, rulesets = people.load(service(), id), service().registry.rulesets
    return render_template("club/person.html", person=person, rulesets=rulesets)
