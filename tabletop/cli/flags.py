"""Flags that several commands share. Each has a TABLETOP_* variable."""

import math
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

import click
from click.core import ParameterSource
from platformdirs import user_data_path

Decorator: TypeAlias = Callable[[Callable[..., None]], Callable[..., None]]


def flag(name: str, **settings: Any) -> Decorator:
    variable = "TABLETOP_" + name.removeprefix("--").replace("-", "_").upper()
    return click.option(
        name, envvar=variable, show_envvar=True, **{"show_default": True, **settings}
    )


def _unless_folder_is_typed(context: click.Context, url: click.Parameter, value: Any) -> Any:
    """A variable left in the shell must not send `prune --data-dir copy` to the live store."""
    source = context.get_parameter_source
    is_typed = source("data_dir") is ParameterSource.COMMANDLINE
    return None if is_typed and source(str(url.name)) is ParameterSource.ENVIRONMENT else value


def refuse_nan(context: click.Context, parameter: click.Parameter, value: float) -> float:
    """A callback for a `FloatRange`, which lets "nan" through."""
    if math.isnan(value):
        raise click.BadParameter("It must be a number.")
    return value


def _as_base_path(context: click.Context, parameter: click.Parameter, value: str) -> str:
    parts = [part for part in value.split("/") if part]
    if not all(re.fullmatch(r"[A-Za-z0-9_~-][A-Za-z0-9._~-]*", part) for part in parts):
        raise click.BadParameter("It is a path such as /games, of letters, digits and . _ ~ -")
    return "".join(f"/{part}" for part in parts)


without = flag(
    "--without",
    multiple=True,
    metavar="NAME",
    help="Leave out an extension, such as club, ratings, tournaments, study or lab.",
)
base_path = flag(
    "--base-path",
    default="",
    show_default=False,
    metavar="PATH",
    callback=_as_base_path,
    help="Serve under a path, such as /games.",
)
wait_replicas = flag(
    "--wait-replicas",
    type=click.IntRange(0),
    show_default="those that are there at the start",
    metavar="N",
    help="Acknowledge a write only once so many replicas of your Redis have it.",
)
trust_redis = flag(
    "--trust-redis",
    is_flag=True,
    help="Go on with a Redis whose settings can lose games, or cannot be read.",
)
plugins_dir = flag(
    "--plugins-dir",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="A folder of plugins: Python files or packages.",
)
_data_dir = flag(
    "--data-dir",
    type=click.Path(resolve_path=True, path_type=Path),
    default=lambda: user_data_path("tabletop"),
    is_eager=True,
    show_default="your user data folder",
    help="Where the private Redis keeps the games.",
)
_redis_url = flag(
    "--redis-url",
    metavar="URL",
    callback=_unless_folder_is_typed,
    help="A Redis to keep the games in, instead of the folder.",
)
queue_url = flag(
    "--queue-url",
    metavar="URL",
    callback=_unless_folder_is_typed,
    help="Another Redis for jobs; needed with Redis Cluster.",
)


def store_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Give a Click command `data_dir` and `redis_url`, for `open_service`."""
    return _data_dir(_redis_url(command))
