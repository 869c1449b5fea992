"""The example games that a new server offers to watch."""

import logging
from importlib.resources import files

from ...storage import keys
from ...tables.refusals import Refused
from ..callers import Caller
from ..core import Service
from .opening import import_game

logger = logging.getLogger(__name__)

PREFIX = "example-"
"""No other table's id has a hyphen."""


def import_examples(service: Service) -> None:
    """Import them once. Their ids are fixed, so two servers that start together make no twins."""
    if service.store.redis.exists(keys.SEEDED):
        return
    for seed in files("tabletop_seeds").iterdir():
        if seed.name.endswith(".jsonl"):
            id = f"{PREFIX}{seed.name.removesuffix('.jsonl')}"
            try:
                import_game(service, Caller(), seed.read_bytes(), id, public=True)
            except Refused as refusal:
                logger.warning("Left out the example %s: %s", seed.name, refusal)
    service.store.redis.set(keys.SEEDED, 1)
