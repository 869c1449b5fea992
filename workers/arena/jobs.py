"""The arena's RQ job."""

import logging
from typing import Any

from tabletop.rules.converter import from_plain, to_plain
from tabletop.rules.errors import PluginError, PluginMissing

from ..context import service
from ..shelves import RedisShelf
from .bout import Bout, advance

SLICE_SECONDS = 1.0
"""RQ cannot interrupt a job, so a live turn may have to wait this long for a worker."""

log = logging.getLogger(__name__)


def play_slice(bout: dict[str, Any]) -> dict[str, Any]:
    """The bout a little further on, or the reason why trying again would not help."""
    try:
        registry, shelf = service().registry, RedisShelf(service().queues.redis)
        return {"bout": to_plain(advance(from_plain(bout, Bout), registry, SLICE_SECONDS, shelf))}
    except (PluginError, PluginMissing) as error:
        log.exception("An arena game failed")
        return {"error": str(error)}
