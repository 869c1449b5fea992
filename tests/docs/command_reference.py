"""Markdown for the commands and their flags, from what `--help` prints."""

import inspect

import click

from tabletop.cli import main


def commands():
    context = click.Context(main)
    return {name: main.get_command(context, name) for name in main.list_commands(context)}


def page():
    """A flag that several commands have is described under the first of them."""
    blocks, first = [], {}
    for name, command in commands().items():
        context = click.Context(command)
        usage = " ".join(["tabletop", name, *command.collect_usage_pieces(context)[1:]])
        lines, repeated = [], {}
        for option in command.params:
            if not (record := isinstance(option, click.Option) and option.get_help_record(context)):
                continue
            if (owner := first.setdefault(record, name)) == name:
                lines.append(f"- `{record[0]}`: {record[1].replace('  [', ' [')}")
            else:
                repeated.setdefault(owner, []).append(f"`{option.opts[0]}`")
        lines += [f"- As for [`{x}`](#{x}): {', '.join(flags)}" for x, flags in repeated.items()]
        blocks += [f"## {name}", f"`{usage}`", inspect.cleandoc(command.help), "\n".join(lines)]
    return "\n\n".join(filter(None, blocks))
