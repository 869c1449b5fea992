"""Making an analysis, working in it, and listing it."""

from itertools import islice
from typing import Any

from attrs import field, frozen
from flask import Response, jsonify, render_template, request
from flask.typing import ResponseReturnValue

from tabletop.extend import (
    Caller,
    Log,
    NewTable,
    SeenTable,
    Service,
    TableSettings,
    add_variation,
    copy_as_analysis,
    form_sender,
    listed,
    open_analysis,
    own_tables,
    service,
    set_comment,
    settings_page,
    show_table,
    summaries,
    visitor,
)

from . import estimates
from .blueprints import TABLE, address_of, api, number_in_form, pages
from .links import options_in_link


@frozen
class NewAnalysis:
    ruleset: str
    seats: int
    options: dict[str, Any] = field(factory=dict)
    house_rules: tuple[Any, ...] = ()


@api.operation("POST /api/analyses", "OpenedTable", 201, has_settings=True)
def create_analysis(service: Service, caller: Caller, body: NewAnalysis) -> object:
    """Make an analysis from a set-up."""
    settings = TableSettings(body.ruleset, options=body.options, house_rules=body.house_rules)
    return open_analysis(service, caller, settings, body.seats)


@api.operation(f"POST {TABLE}/analysis", "OpenedTable", 201)
def analyse(service: Service, caller: Caller, id: str, at: int) -> object:
    """Make an analysis that has every line of a game, or of another analysis."""
    return copy_as_analysis(service, caller, id, at)


@api.operation(f"POST {TABLE}/variations", "Table")
def vary(service: Service, caller: Caller, id: str, at: int, action: str) -> SeenTable:
    """As host of an analysis, play at any position. The answer shows where that leads."""
    log, reached = add_variation(service, caller, id, at, action)
    return show_table(service, caller, log, reached)


@api.operation(f"POST {TABLE}/comments", "Table")
def comment(service: Service, caller: Caller, id: str, at: int, text: str) -> Log:
    """As host of an analysis, set the comment on a move. An empty text removes it."""
    return set_comment(service, caller, id, at, text)


@api.operation(f"POST {TABLE}/estimate", "Estimate")
def estimate(service: Service, caller: Caller, id: str, at: int) -> estimates.Estimate:
    """Ask for the bot's best turn and chances in an analysis. Repeat until it is ready."""
    return estimates.of_analysis(service, caller, id, at)


@pages.route("/games/<id>/study", methods=["GET", "POST"])
def set_up(id: str) -> ResponseReturnValue:
    """The usual form, which here starts from an edited position and can make an analysis."""

    def make(asked: NewTable) -> str | None:
        if "analyse" not in request.form:
            return None
        settings = TableSettings(id, options=asked.options, house_rules=asked.house_rules)
        return address_of(open_analysis(service(), form_sender(), settings, len(asked.seats)).log)

    return settings_page(make, options=options_in_link())


@pages.post("/tables/<id>/analyse")
def analyse_table(id: str) -> Response:
    at, facing = number_in_form("at"), number_in_form("facing") or None
    made = copy_as_analysis(service(), visitor(), id, at)
    return jsonify({"url": address_of(made.log, facing=facing)})


@pages.app_template_global()
def my_analyses(cursor: str | None = None, size: int = 20) -> dict[str, Any]:
    person = visitor().require_person().id
    found = list(islice(own_tables(service(), person, "analyses", cursor, size + 1), size + 1))
    shown = summaries(service(), [id for id, _ in found[:size]]).items()
    tables = [table for each in shown if (table := listed(service(), *each, person))]
    return {
        "name": "analyses",
        "title": "My analyses",
        "listed": {"tables": tables, "next": found[-2][1] if found[size:] else None},
        "onward": "More",
        "unnamed": "Analysis",
        "badge": None,
        "empty": "You have no analysis.",
    }


@pages.get("/lists/analyses")
def list_page() -> str:
    return render_template("list.html", list=my_analyses(cursor=request.args.get("cursor")))
