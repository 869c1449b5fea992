"""The visitor's own tables."""

from typing import get_args

from flask import Response, render_template, request

from tabletop.extend import caller, live_part, service, visitor

from .. import inbox
from .blueprint import pages


@pages.get("/lists/mine")
def my_tables() -> str:
    own = visitor().require_person().id
    mine = inbox.open_page(service(), own, request.args.get("cursor"), inbox.PAGE)
    return render_template("club/my_tables.html", mine=mine)


@pages.get("/lists/mine/live")
def my_tables_live() -> Response:
    own, is_front = caller().require_person().id, "front" in request.args
    rows = min(max(request.args.get("front", inbox.PAGE, int), 1), inbox.PAGE)
    tables = inbox.OpenTables(service(), own)

    def draw(changed: set[str] | None) -> str:
        mine = inbox.page_of(service(), own, tables.update(changed), None, rows)
        return render_template("club/inbox.html", mine=mine, is_front=is_front)

    return live_part(draw)


@pages.get("/lists/played")
def my_games() -> str:
    asked, own = request.args, visitor().require_person().id
    result = next((each for each in get_args(inbox.Result) if each == asked.get("result")), None)
    search = inbox.Search(asked.get("ruleset") or None, asked.get("opponent") or None, result)
    played = inbox.finished_page(service(), own, search, asked.get("cursor"))
    return render_template("club/my_games.html", played=played, search=search)
