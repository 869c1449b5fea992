"""The page that sets up a table. An extension can use its form for something else."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeAlias

from flask import g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from ...rules.errors import SetupError
from ...rules.options import Preview
from ...service.tables import opening
from ...service.tables.opening import NewTable
from ...service.tables.tags import tag_fields
from ...tables.refusals import Refused
from ..context import service
from ..guards import MAX_SETTINGS_BODY
from .blueprint import pages
from .settings_form import SettingsForm, read_seats
from .visitor import form_sender, introduce, remembered_name, visitor

Make: TypeAlias = Callable[[NewTable], str | None]


@pages.route("/games/<id>/new", methods=["GET", "POST"])
def new_table(id: str) -> ResponseReturnValue:
    return settings_page(lambda asked: None)


def settings_page(
    make: Make, template: str = "new_table.html", options: Mapping[str, Any] = {}
) -> ResponseReturnValue:
    """For a route under `/games/<id>`: the game's form, for GET and POST, starting from `options`.

    `make` is given what was sent, and gives the address to go to, or None to make the usual table.
    Another template must extend the usual one.
    """
    form = SettingsForm(service().registry, g.ruleset, remembered_name())
    page = partial(
        render_template,
        template,
        form=form,
        ruleset=form.ruleset,
        problems={},
        most=MAX_SETTINGS_BODY,
    )
    # Without the cookie, the two requests of a double tap would come from two visitors.
    visitor()
    if request.method != "POST":
        if against := request.args.get("against"):
            form.seats[1:2] = [f"person:{against}"]
        form.typed |= {
            f.name: f.text_of(options[f.option]) for f in form.fields if f.option in options
        }
        return page()
    try:
        return _submit(page, form, make)
    except Refused as refusal:
        cause = refusal.__cause__
        said = cause.problems if isinstance(cause, SetupError) else [refusal.detail]
        return page(problems={form.place_of(refusal): said}), refusal.status


def _submit(page: Callable[..., str], form: SettingsForm, make: Make) -> ResponseReturnValue:
    """Make it, unless a preview is asked for or a document has not had one."""
    request.max_content_length = request.max_form_memory_size = MAX_SETTINGS_BODY
    try:
        form.fill(request.form, request.files)
    except RequestEntityTooLarge:
        detail = f"That is too much to send: the form takes {MAX_SETTINGS_BODY:,} bytes at most."
        raise Refused("too-large", detail) from None
    # A button with this name brings what was chosen so far from one use of the form to another.
    if "carried" in form.typed:
        return page()
    asked, (_, seat) = form.new_table(tag_fields(service(), {}, True)), read_seats(form.seats)
    sender = form_sender() if seat is None else introduce()
    is_unseen = form.replaced or form.documents not in ("", form.typed.get("previewed"))
    if "preview" in form.typed or is_unseen:
        _, preview = opening.prepare(service(), visitor(), asked)
        return page(preview=preview or Preview("These settings are fine."))
    if address := make(asked):
        return redirect(address, 303)
    opened = opening.create(service(), sender, asked, seat, form.guests)
    return redirect(url_for("pages.table_page", id=opened.log.id), 303)
