"""The blueprint of the pages, and what every template can use."""

from functools import partial

from flask import Blueprint, Response
from flask.blueprints import BlueprintSetupState

from ...rules.loading import summary
from ...service.health import read_only_reason
from ...tables.commits import encode
from ...tables.limits import MAX_CHAT_LENGTH, MAX_COMMENT_LENGTH, MAX_NAME_LENGTH, MAX_TITLE_LENGTH
from ..addresses import is_local
from ..context import service
from . import links, words
from .fields import notable_options
from .slots import draw_slot

pages = Blueprint("pages", __name__)


@pages.record_once
def _equip_templates(state: BlueprintSetupState) -> None:
    environment = state.app.jinja_env
    environment.trim_blocks = environment.lstrip_blocks = True
    # The frames in a page hold the same classes as those in its stream.
    environment.policies["json.dumps_function"] = lambda value, **_: encode(value).decode()
    environment.globals |= {
        "words": words,
        "slot": partial(draw_slot, environment, state.app.extensions["service"]),
        # Not `private`, which may raise: the page that tells of an outage asks too.
        "is_private": lambda: service().privacy.last_known,
        "is_local": is_local,
        "links": links,
        "notable_options": notable_options,
        "summary": summary,
        "read_only_reason": lambda: read_only_reason(service()),
        "MAX_NAME_LENGTH": MAX_NAME_LENGTH,
        "MAX_TITLE_LENGTH": MAX_TITLE_LENGTH,
        "MAX_COMMENT_LENGTH": MAX_COMMENT_LENGTH,
        "MAX_CHAT_LENGTH": MAX_CHAT_LENGTH,
    }


def json_response(value: object) -> Response:
    return Response(encode(value), content_type="application/json")
