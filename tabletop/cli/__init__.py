"""The `tabletop` command: the built-in subcommands, and those that plugins add."""

from collections.abc import Iterator
from copy import copy
from importlib import import_module
from typing import Any

import click

from ..rules import watchdog
from ..rules.loading import installed_plugins

# Imported on use, so that a short command does not wait for the web server's libraries.
_BUILT_IN = {
    "serve": "servers:serve",
    "web": "servers:web",
    "worker": "servers:worker",
    "plugins": "authoring:plugins",
    "check": "authoring:check",
    "new-plugin": "authoring:new_plugin",
    "export": "games:export",
    "import": "games:import_",
    "replay": "games:replay",
    "backup": "upkeep:backup",
    "restore": "upkeep:restore",
    "verify": "upkeep:verify",
    "prune": "upkeep:prune",
    "unprune": "upkeep:unprune",
}


def _listed(hook: str) -> Iterator[Any]:
    for plugin in installed_plugins():
        try:
            yield from plugin.listed(hook)
        except watchdog.PLUGIN_FAULTS as error:
            click.echo(f"In the plugin {plugin.name}, {hook} failed: {error!r}", err=True)


def _added_commands() -> dict[str, click.Command]:
    return {command.name: command for command in _listed("tabletop_commands")}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list({**_BUILT_IN, **_added_commands()})

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _BUILT_IN:
            return _added_commands().get(cmd_name)
        module, name = _BUILT_IN[cmd_name].split(":")
        command: click.Command = getattr(import_module(f"{__name__}.{module}"), name)
        if module == "servers":
            command = copy(command)
            command.params = [*command.params, *_listed("tabletop_serve_flags")]
        return command


@click.group(cls=_Commands)
@click.version_option(package_name="focus-tabletop")
@click.pass_context
def main(context: click.Context) -> None:
    """A self-hosted server for turn-based games."""
    context.with_resource(watchdog.running())
