"""The arguments with which commands name a game, its house rules and its options."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from typing import Any, TypeAlias

import click

from ..rules.errors import PluginError, SetupError
from ..rules.registry import Registry
from .flags import plugins_dir

Options: TypeAlias = dict[str, dict[str, Any]]


def game_flags(command: Callable[..., None]) -> Any:
    """Give a Click command the arguments that name a game, as `tabletop check` has them.

    It gets `ruleset`, `house_rules`, `options`, `seed`, `plugins_dir` and that folder's `registry`.
    The `options` are keyed by a house rule's id, or "" for the ruleset, and then by name. A
    `SetupError` or `PluginError` that it raises becomes a message.
    """

    @click.argument("ruleset")
    @click.option(
        "--house-rule",
        "house_rules",
        metavar="ID",
        multiple=True,
        help="A house rule to play with. Repeat it for several, in order.",
    )
    @click.option(
        "--option",
        "options",
        metavar="NAME=VALUE",
        multiple=True,
        callback=lambda context, parameter, typed: read_options(typed),
        help="An option of the ruleset or, as ID.NAME=VALUE, of a house rule.",
    )
    @click.option("--seed", default=0, show_default=True, help="The first game's seed.")
    @plugins_dir
    @wraps(command)
    def run(**given: Any) -> None:
        with explained(registry := Registry.load(given["plugins_dir"])):
            command(registry=registry, **given)

    return run


def read_options(typed: Sequence[str]) -> Options:
    options: Options = {}
    for each in typed:
        path, equals, text = each.partition("=")
        if not equals:
            raise click.BadParameter(f"{each!r} is not NAME=VALUE.")
        owner, _, name = path.strip().rpartition(".")
        options.setdefault(owner, {})[name] = _value(text.strip())
    return options


def for_new_game(
    options: Options, house_rules: Sequence[str]
) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """The ruleset's options, and the house rules with theirs, as `Registry.new_game` takes them."""
    if unknown := options.keys() - {"", *house_rules}:
        raise click.BadParameter(f"{min(unknown)!r} is not a --house-rule.")
    return options.get("", {}), [{"id": id, "options": options.get(id, {})} for id in house_rules]


def _value(text: str) -> Any:
    """A number, true or false, or else the text itself."""
    try:
        return json.loads(text.lower() if text.lower() in ("true", "false") else text)
    except (ValueError, RecursionError):
        return text


@contextmanager
def explained(registry: Registry) -> Iterator[None]:
    """Turn a refusal into a message, with the plugins that failed to load as likely causes."""
    try:
        yield
    except SetupError as error:
        failures = [f"{p.name} did not load: {p.error}" for p in registry.plugins if p.error]
        raise click.ClickException("\n".join([str(error), *failures])) from error
    except PluginError as error:
        cause = f" ({error.__cause__})" if error.__cause__ else ""
        raise click.ClickException(f"{error}{cause}") from error
