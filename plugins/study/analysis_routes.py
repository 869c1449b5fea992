"""Making an analysis, working in it, and listing it."""

from typing import Any

from attrs import field, frozen
from flask import Response, render_template, request
from flask.typing import ResponseReturnValue

from tabletop.extend import (
    MAX_SETTINGS_BODY,
    Caller,
    NewTable,
    OpenedTable,
    SeenTable,
    Sitter,
    TableSettings,
    add_variation,
    as_program,
    copy_as_analysis,
    create_table,
    form_sender,
    open_analysis,
    opened_table,
    own_analyses,
    service,
    set_comment,
    settings_page,
    show_table,
    visitor,
)

from . import estimates
from .blueprints import TABLE, address_of, api, as_json, number_in_form, pages
from .links import options_in_link


@frozen
class NewAnalysis:
    ruleset: str
    seats: int
    options: dict[str, Any] = field(factory=dict)
    house_rules: tuple[Any, ...] = ()


@frozen
class At:
    at: int


@frozen
class Variation:
    at: int
    action: str


@frozen
class Comment:
    at: int
    text: str


@api.operation("POST /api/analyses", NewAnalysis, "OpenedTable", 201, MAX_SETTINGS_BODY)
def create_analysis(caller: Caller, body: NewAnalysis) -> OpenedTable:
    """Make an analysis from a set-up."""
    settings = TableSettings(body.ruleset, options=body.options, house_rules=body.house_rules)
    return opened_table(open_analysis(service(), as_program(caller), settings, body.seats))


@api.operation(f"POST {TABLE}/analysis", At, "OpenedTable", 201)
def analyse(caller: Caller, body: At, id: str) -> OpenedTable:
    """Make an analysis that has every line of a game, or of another analysis."""
    return opened_table(copy_as_analysis(service(), as_program(caller), id, body.at))


@api.operation(f"POST {TABLE}/variations", Variation, "Table")
def vary(caller: Caller, body: Variation, id: str) -> SeenTable:
    """As host of an analysis, play at any position. The answer shows where that leads."""
    log, reached = add_variation(service(), caller, id, body.at, body.action)
    return show_table(service(), caller, log, reached)


@api.operation(f"POST {TABLE}/comments", Comment, "Table")
def comment(caller: Caller, body: Comment, id: str) -> SeenTable:
    """As host of an analysis, set the comment on a move. An empty text removes it."""
    return show_table(service(), caller, set_comment(service(), caller, id, body.at, body.text))


@api.operation(f"POST {TABLE}/estimate", At, "Estimate")
def estimate(caller: Caller, body: At, id: str) -> estimates.Estimate:
    """Ask for the bot's best turn and chances in an analysis. Repeat until it is ready."""
    return estimates.of_analysis(service(), caller, id, body.at)


@pages.route("/games/<id>/study", methods=["GET", "POST"])
def set_up(id: str) -> ResponseReturnValue:
    """The usual form, which here starts from an edited position and can make an analysis."""

    def make(asked: NewTable, seated: Sitter | None) -> str:
        if "analyse" not in request.form:
            return address_of(create_table(service(), form_sender(), asked, seated).log)
        settings = TableSettings(id, options=asked.options, house_rules=asked.house_rules)
        return address_of(open_analysis(service(), form_sender(), settings, len(asked.seats)).log)

    return settings_page(id, make, options=options_in_link())


@pages.post("/tables/<id>/analyse")
def analyse_table(id: str) -> Response:
    at, facing = number_in_form("at"), number_in_form("facing") or None
    made = copy_as_analysis(service(), visitor(), id, at)
    return as_json({"url": address_of(made.log, facing=facing)})


@pages.app_template_global()
def my_analyses(**page: Any) -> dict[str, Any]:
    listed = own_analyses(service(), visitor(), **page)
    return {
        "name": "analyses",
        "title": "My analyses",
        "listed": listed,
        "registry": service().registry,
        "empty": "You have no analysis.",
    }


@pages.get("/lists/analyses")
def list_page() -> str:
    return render_template("list.html", **my_analyses(cursor=request.args.get("cursor")))
