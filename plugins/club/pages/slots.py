"""What the club adds to the core's pages."""

from collections.abc import Mapping
from typing import Any

from flask import g, render_template, url_for
from markupsafe import Markup

from tabletop.extend import Slot, service, visitor

from .. import inbox, people


def _inbox(values: Mapping[str, Any]) -> Markup:
    mine = inbox.open_page(service(), visitor().require_person().id, None, values["rows"])
    return Markup(render_template("club/front_inbox.html", mine=mine, **values))


def _played(values: Mapping[str, Any]) -> Markup:
    own = visitor().require_person().id
    played = inbox.finished_page(service(), own, inbox.Search(), None, values["rows"])
    return Markup(render_template("club/front_played.html", played=played))


def _seats(values: Mapping[str, Any]) -> Markup:
    if "challengeable" not in g:
        ids = (x.removeprefix("person:") for x in values["seats"] if x.startswith("person:"))
        g.challengeable = people.challengeable(service(), visitor(), ids)
    return Markup(render_template("club/seats.html", people=g.challengeable, **values))


def _player_name(values: Mapping[str, Any]) -> Markup:
    return Markup('<a href="{root}/people/{person}">{name}</a>').format(**values)


def _way_in(values: Mapping[str, Any]) -> Markup:
    link = Markup('<a class="button" href="{}">I am a member on another device</a>')
    return link.format(url_for("club.welcome"))


SLOTS = [
    Slot("head", "club/head.html"),
    Slot("header", "club/header.html"),
    Slot("members-only", _way_in),
    Slot("front-top", _inbox),
    Slot("front-last-lists", _played),
    Slot("form-seats", _seats),
    Slot("player-name", _player_name),
    Slot("alerts", "club/alerts.html"),
    Slot("table-about", "club/table_about.html"),
    Slot("table-preferences", "club/table_preferences.html"),
]
