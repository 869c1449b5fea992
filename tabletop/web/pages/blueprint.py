"""The blueprint of the pages, and what every template can use."""

from functools import lru_cache, partial

import segno
from flask import Blueprint
from flask.blueprints import BlueprintSetupState
from markupsafe import Markup
from werkzeug.local import LocalProxy

from ...rules.loading import summary
from ...service.health import read_only_reason
from ...tables.limits import MAX_CHAT_LENGTH, MAX_COMMENT_LENGTH, MAX_NAME_LENGTH, MAX_TITLE_LENGTH
from ..addresses import is_local
from ..context import service
from . import words
from .fields import notable_options
from .slots import draw_slot

pages = Blueprint("pages", __name__)


@pages.record_once
def _configure_templates(state: BlueprintSetupState) -> None:
    environment = state.app.jinja_env
    environment.trim_blocks = environment.lstrip_blocks = True
    environment.globals |= {
        "words": words,
        "slot": partial(draw_slot, environment, state.app.extensions["service"]),
        # Not `private`, which may raise: the page that tells of an outage asks too.
        "is_private": lambda: service().privacy.last_known,
        "registry": LocalProxy(lambda: service().registry),
        "is_local": is_local,
        "notable_options": notable_options,
        "summary": summary,
        "read_only_reason": lambda: read_only_reason(service()),
        "MAX_NAME_LENGTH": MAX_NAME_LENGTH,
        "MAX_TITLE_LENGTH": MAX_TITLE_LENGTH,
        "MAX_COMMENT_LENGTH": MAX_COMMENT_LENGTH,
        "MAX_CHAT_LENGTH": MAX_CHAT_LENGTH,
    }


@pages.app_template_global()
@lru_cache(maxsize=256)
def qr_svg(link: str) -> Markup:
    """Black on white in both schemes, since not every camera reads the reverse."""
    return Markup(segno.make_qr(link).svg_inline(omitsize=True, light="#fff"))
