"""A person's own page: their name, their devices, and leaving."""

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from tabletop.extend import Refused, become, form_sender, key_of, service, visitor

from .. import devices, people
from ..commands import LINK_MINUTES
from ..logs import Profiles
from ..profile import profile_of
from .blueprint import pages, unknown_command


@pages.get("/me")
def me_page(refusal: Refused | None = None, **shown: str) -> ResponseReturnValue:
    browser = visitor()
    own = profile_of(browser)
    person, device = service().logs(Profiles).find(own.id) or own, key_of(str(browser.cookie))
    page = render_template(
        "club/me.html",
        person=person,
        device=device,
        is_subscribed=any(each.device == device for each in person.subscriptions),
        refusal=refusal,
        minutes=LINK_MINUTES,
        **shown,
    )
    return page, refusal.status if refusal else 200


@pages.post("/me")
def change_me() -> ResponseReturnValue:
    """Every form of the page comes here, so that reloading an answer finds the page."""
    form, browser = request.form, visitor()
    try:
        match form.get("do"):
            case "rename":
                people.rename(service(), browser, form.get("name", ""))
            case "link":
                return me_page(link=_link(devices.new_link(service(), form_sender())))
            case "recovery":
                return me_page(recovery=_link(devices.new_recovery(service(), form_sender())))
            case "remove":
                devices.remove(service(), browser, form.get("device", ""))
            case "delete":
                people.delete(service(), browser)
                become(None)
                return render_template("club/farewell.html")
            case _:
                raise unknown_command()
    except Refused as refusal:
        return me_page(refusal)
    return redirect(url_for("club.me_page"), 303)


def _link(code: str) -> str:
    """The code goes in the fragment, which a browser sends to no server and so to no log."""
    return url_for("club.welcome", _anchor=code, _external=True)
