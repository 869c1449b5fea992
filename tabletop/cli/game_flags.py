"""The arguments with which commands name a game, its house rules and its options."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import click

from ..rules.errors import PluginError, SetupError
from ..rules.registry import Registry
from .flags import plugins_dir


def game_flags(command: Callable[..., None]) -> Any:
    """Give a command `ruleset`, `house_rules`, `settings`, `seed` and `plugins_dir`."""
    decorators = [
        click.argument("ruleset"),
        click.option(
            "--house-rule",
            "house_rules",
            metavar="ID",
            multiple=True,
            help="A house rule to play with. Repeat it for several, in order.",
        ),
        click.option(
            "--option",
            "settings",
            metavar="NAME=VALUE",
            multiple=True,
            help="An option of the ruleset or, as ID.NAME=VALUE, of a house rule.",
        ),
        click.option("--seed", default=0, show_default=True, help="The first game's seed."),
        plugins_dir,
    ]
    for decorator in reversed(decorators):
        command = decorator(command)
    return command


def read_settings(
    settings: Sequence[str], house_rules: Sequence[str]
) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """From `NAME=VALUE`s: the ruleset's options, and the house rules with theirs."""
    options: dict[str, dict[str, Any]] = {owner: {} for owner in ("", *house_rules)}
    for setting in settings:
        path, equals, text = setting.partition("=")
        owner, _, name = path.strip().rpartition(".")
        if not equals:
            raise click.BadParameter(f"{setting!r} is not NAME=VALUE.")
        if owner not in options:
            raise click.BadParameter(f"{owner!r} is not a --house-rule.")
        options[owner][name] = value_of(text.strip())
    return options[""], [{"id": rule, "options": options[rule]} for rule in house_rules]


def value_of(text: str) -> Any:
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
