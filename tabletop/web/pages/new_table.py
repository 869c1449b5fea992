"""The page that sets up a table, or the tables of a tournament."""

from collections.abc import Sequence

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from ...rules.errors import SetupError
from ...rules.options import Preview
from ...service.people import profiles
from ...service.tables import analyses, opening
from ...service.tables.analyses import NewAnalysis
from ...service.tables.opening import NewTable
from ...service.tournaments import running
from ...tables.refusals import Refused
from ...tournaments.events import Format
from ..context import service
from ..guards import MAX_SETTINGS_BODY
from .blueprint import pages, ruleset_called
from .puzzles import options_in_link
from .settings_form import CLOCKS, UNITS, SettingsForm, read_seats
from .visitor import form_sender, introduce, remembered_name, sitter, visitor


@pages.route("/games/<id>/tournament", methods=["GET", "POST"], endpoint="new_tournament")
@pages.route("/games/<id>/new", methods=["GET", "POST"])
def new_table(id: str) -> ResponseReturnValue:
    form = SettingsForm(service().registry, ruleset_called(id), remembered_name())
    if request.method != "POST":
        # Without the cookie, the two requests of a double tap would come from two visitors.
        visitor()
        if against := request.args.get("against"):
            form.seats[1:2] = [f"person:{against}"]
        edited = options_in_link()
        form.typed |= {
            f.name: f.text_of(edited[f.option]) for f in form.fields if f.option in edited
        }
        return _page(form)
    try:
        return _submit(form)
    except Refused as refusal:
        cause = refusal.__cause__
        said = cause.problems if isinstance(cause, SetupError) else [refusal.detail]
        return _page(form, problems={form.place_of(refusal): said}), refusal.status


def _submit(form: SettingsForm) -> ResponseReturnValue:
    """Make the table, unless a preview is asked for or a document has not had one."""
    request.max_content_length = request.max_form_memory_size = MAX_SETTINGS_BODY
    try:
        form.fill(request.form, request.files)
    except RequestEntityTooLarge:
        detail = f"That is too much to send: the form takes {MAX_SETTINGS_BODY:,} bytes at most."
        raise Refused("too-large", detail) from None
    asked, (_, seat) = form.new_table(), read_seats(form.seats)
    seated = None if seat is None else sitter(seat)
    is_unseen = form.replaced or form.documents not in ("", form.typed.get("previewed"))
    if "preview" in form.typed or is_unseen:
        _, preview = opening.prepare(service(), visitor(), asked)
        return _page(form, preview or Preview("These settings are fine."))
    if request.endpoint == "pages.new_tournament":
        return _found(asked, form.typed.get("format"))
    if "analyse" in form.typed:
        setup = NewAnalysis(asked.ruleset, len(asked.seats), asked.options, asked.house_rules)
        opened = analyses.create(service(), form_sender(), setup)
    else:
        opened = opening.create(service(), form_sender(), asked, seated)
    return redirect(url_for("pages.table_page", id=opened.log.id), 303)


def _found(asked: NewTable, format: str | None) -> ResponseReturnValue:
    if not asked.title:
        raise Refused("bad-field", "Give the tournament a name.", "title")
    introduce()
    chosen: Format = "knockout" if format == "knockout" else "round-robin"
    tournament = running.found(service(), form_sender(), asked.title, chosen, asked)
    return redirect(url_for("pages.tournament_page", id=tournament.id), 303)


def _page(
    form: SettingsForm,
    preview: Preview | None = None,
    problems: dict[str, Sequence[str]] | None = None,
) -> str:
    invited = [seat.removeprefix("person:") for seat in form.seats if seat.startswith("person:")]
    return render_template(
        "new_table.html",
        is_tournament=request.endpoint == "pages.new_tournament",
        form=form,
        ruleset=form.ruleset,
        preview=preview,
        problems=problems or {},
        clocks=CLOCKS,
        units=UNITS,
        people=profiles.challengeable(service(), visitor(), invited),
        most=MAX_SETTINGS_BODY,
    )
