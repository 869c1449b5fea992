"""The site's own static files, and the plugins': rules pages, stylesheets and pictures."""

from functools import cache
from hashlib import sha256
from inspect import cleandoc
from pathlib import Path
from typing import Any

from flask import (
    Response,
    abort,
    g,
    jsonify,
    render_template,
    request,
    send_from_directory,
    url_for,
)

from ...kit.ruleset import KitRuleset
from ...rules.game import Game
from ...rules.ruleset import Rules
from ...service.core import Service
from ...service.drawing import file_of, has_scene
from ...service.pictures import SUFFIXES, find_picture, with_pictures
from ..context import public, service
from .blueprint import pages
from .manual import manual_of, read_manual

STATIC = Path(__file__).parents[1] / "static"
_HOUR = 3600
_YEAR = 365 * 86_400

pages.add_app_template_global(has_scene)
pages.add_app_template_filter(with_pictures)


@cache
def _folders(service: Service) -> dict[str, Path]:
    """The folder `static` beside each extension's blueprint, under the blueprint's name."""
    blueprints = service.extensions.listed("tabletop_routes")
    return {each.name: Path(each.root_path, "static") for each in blueprints}


@cache
def _stamp(service: Service) -> str:
    """It changes with any static file. It is a folder in the address, so imports carry it too."""
    files = (path for each in (STATIC, *_folders(service).values()) for path in each.rglob("*.*"))
    return sha256(b"".join(path.read_bytes() for path in sorted(files))).hexdigest()[:10]


@pages.app_template_global()
def static(name: str) -> str:
    return url_for("pages.static_file", stamp=_stamp(service()), name=name)


@pages.get("/manifest.json")
@public
def manifest() -> Response:
    root = url_for("pages.front_page")
    icons = [{"src": static("icon.png"), "sizes": "512x512", "type": "image/png"}]
    return jsonify(name="Tabletop", start_url=root, scope=root, display="standalone", icons=icons)


@pages.get("/static/<stamp>/<path:name>")
@public
def static_file(stamp: str, name: str) -> Response:
    owner, _, rest = name.partition("/")
    folder, name = (own, rest) if (own := _folders(service()).get(owner)) else (STATIC, name)
    if stamp != _stamp(service()):
        return send_from_directory(folder, name)
    response = send_from_directory(folder, name, max_age=_YEAR, conditional=False, etag=False)
    # It is never asked for again, and a table's page has dozens of small files.
    for needless in ("Content-Disposition", "Expires", "Last-Modified"):
        del response.headers[needless]
    return response


@pages.app_template_global()
def stylesheets(game: Game) -> dict[int, Path]:
    """The ruleset's is number 0, and the house rules' follow in their order."""
    classes: list[type[Rules[Any]]] = [type(game.ruleset), *(each.rule for each in game.chosen)]
    paths = enumerate(file_of(each, "stylesheet") for each in classes)
    return {index: path for index, path in paths if path and path.is_file()}


@pages.get("/tables/<id>/styles/<int:index>.css")
def stylesheet(id: str, index: int) -> Response:
    """From the table's own rules, and checked on each use, since it must match their templates."""
    path = stylesheets(service().tables.load(id).game).get(index) or abort(404)
    return send_from_directory(path.parent, path.name)


@pages.get("/tables/<id>/styles/<path:name>")
def table_picture(id: str, name: str) -> Response:
    """Beside the stylesheets, where a `url()` in one of them looks."""
    game = service().tables.load(id).game
    return _picture([type(game.ruleset), *(each.rule for each in game.chosen)], name)


@pages.get(f"/games/<id>/<path:stem>.<any({','.join(SUFFIXES)}):suffix>")
def game_picture(id: str, stem: str, suffix: str) -> Response:
    """The same for a board away from a table."""
    classes = [g.ruleset, *service().registry.house_rules_for(id)]
    return _picture(classes, f"{stem}.{suffix}")


def _picture(classes: list[type[Rules[Any]]], name: str) -> Response:
    """Two plugins at one table may each have a picture of that name."""
    owner_first = sorted(classes, key=lambda rules: rules.id != request.args.get("of"))
    path = find_picture(owner_first, name) or abort(404)
    return send_from_directory(path.parent, path.name)


@pages.get("/games/<id>/picture.svg")
def picture(id: str) -> Response:
    path = _file(id, "picture")
    return send_from_directory(path.parent, path.name, max_age=_HOUR)


@pages.get("/games/<id>/rules")
def rules(id: str) -> str:
    ruleset = g.ruleset
    path = file_of(ruleset, "manual")
    # A game of one file has its rules in its docstring.
    own = (
        issubclass(ruleset, KitRuleset) and f"# {ruleset.name}\n\n{cleandoc(ruleset.__doc__ or '')}"
    )
    return render_template(
        "rules.html",
        ruleset=ruleset,
        manual=read_manual(path) if path else own and manual_of(own),
    )


@pages.get("/games/<id>/rules/<path:name>")
def rules_picture(id: str, name: str) -> Response:
    path = _file(id, "manual")
    if name not in read_manual(path).pictures:
        abort(404)
    return send_from_directory(path.parent, name, max_age=_HOUR)


def _file(id: str, attribute: str) -> Path:
    return file_of(g.ruleset, attribute) or abort(404)
