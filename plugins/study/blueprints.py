"""What study's routes share."""

from typing import Any

from flask import Blueprint, request, url_for

from tabletop.extend import Api, Log, Refused

pages = Blueprint("study", __name__, template_folder="templates")
api = Api("study-api", __name__)

TABLE = "/api/tables/<id>"


def address_of(log: Log, **query: Any) -> str:
    return url_for("pages.table_page", id=log.id, **query)


def number_in_form(name: str) -> int:
    text = request.form.get(name, "0")
    if not (text.isdecimal() and len(text) < 10):
        raise Refused("bad-field", f"“{name}” must be a whole number, not “{text[:20]}”.", name)
    return int(text)
