"""Other people: the list of the club, a person's page, and the leaderboards."""

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...ratings.ladder import PROVISIONAL_GAMES
from ...service.people import access, profiles
from ...service.ratings import ladders
from ..context import service
from ..pages.blueprint import pages, ruleset_called
from ..pages.visitor import visitor


@pages.get("/people")
def people_page(**shown: str) -> str:
    """On an open server only an admin is told who has been there."""
    browser = visitor()
    if not service().private:
        access.require_admin(browser)
    people, next = profiles.listed(service(), request.args.get("cursor"))
    return render_template("club/people.html", people=people, next=next, **shown)


@pages.get("/people/<id>")
def person_page(id: str) -> ResponseReturnValue:
    visitor()
    if (now := access.present_person(service(), id)) and now.id != id:
        return redirect(url_for("pages.person_page", id=now.id))
    person, rulesets = profiles.load(service(), id), service().registry.rulesets
    skills = {each: ladders.ladder_of(service(), each).skill_of(id) for each in rulesets}
    return render_template(
        "club/person.html", person=person, skills=skills, rulesets=rulesets, few=PROVISIONAL_GAMES
    )


@pages.get("/games/<id>/ratings")
def ratings_page(id: str) -> str:
    ruleset, cursor = ruleset_called(id), request.args.get("cursor")
    board = ladders.leaderboard(service(), id, cursor)
    return render_template(
        "club/ratings.html",
        ruleset=ruleset,
        board=board,
        skipped=int(cursor or 0),
        few=PROVISIONAL_GAMES,
    )
