"""The club's blueprint, and what its templates can use."""

from flask import Blueprint

from tabletop.extend import Refused, caller, service

from ..profile import Profile

pages = Blueprint("club", __name__.removesuffix(".pages.blueprint"), template_folder="templates")


@pages.app_template_global()
def me() -> Profile | None:
    """The visitor, once anything is stored of them. Until then the pages say nothing of people."""
    person = caller().person
    return person if isinstance(person, Profile) and person.since else None


@pages.app_template_global()
def has_inbox() -> bool:
    person = me()
    return person is not None and (person.is_member or not service().private)


def unknown_command() -> Refused:
    """For a page whose forms all post to it, and say in `do` what they are for."""
    return Refused("bad-field", "The form did not say what to do.")
