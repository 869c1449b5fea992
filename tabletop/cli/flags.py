"""Flags that several commands share. Each has a TABLETOP_* variable."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

import click
from platformdirs import user_data_path

Decorator: TypeAlias = Callable[[Callable[..., None]], Callable[..., None]]


def flag(name: str, **settings: Any) -> Decorator:
    variable = "TABLETOP_" + name.removeprefix("--").replace("-", "_").upper()
    return click.option(
        name, envvar=variable, show_envvar=True, **{"show_default": True, **settings}
    )


plugins_dir = flag(
    "--plugins-dir",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="A folder of plugins: Python files or packages.",
)
data_dir = flag(
    "--data-dir",
    type=click.Path(resolve_path=True, path_type=Path),
    default=lambda: user_data_path("tabletop"),
    show_default="your user data folder",
    help="Where the private Redis keeps the games.",
)
redis_url = flag("--redis-url", metavar="URL", help="A Redis to keep the games in.")
queue_url = flag(
    "--queue-url", metavar="URL", help="Another Redis for jobs; needed with Redis Cluster."
)
