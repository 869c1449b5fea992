"""`invite`, and the flag for push services."""

import re
from pathlib import Path
from typing import Any

import click

from tabletop.extend import open_service, store_flags

from .invitations import issue


@click.command()
@click.option("--admin", is_flag=True, help="Whoever uses it becomes an admin.")
@click.option(
    "--site",
    envvar="TABLETOP_SITE",
    show_envvar=True,
    metavar="URL",
    help="The site's address, if not the one that serve printed.",
)
@store_flags
def invite(admin: bool, site: str | None, data_dir: Path, redis_url: str | None) -> None:
    """Print a link with which one person can join."""
    with open_service(data_dir, redis_url) as service:
        click.echo(f"{(site or service.address).rstrip('/')}/invite/{issue(service, admin)}")


def _as_origins(context: click.Context, parameter: click.Parameter, value: Any) -> tuple[str, ...]:
    origins = tuple(each.lower().rstrip("/") for each in value)
    if not all(re.fullmatch(r"https?://[a-z0-9.-]+(:\d+)?", origin) for origin in origins):
        raise click.BadParameter("It is an address with no path, such as https://push.example.org")
    return origins


PUSH_SERVICES = click.Option(
    ["--push-service", "push_services"],
    envvar="TABLETOP_PUSH_SERVICE",
    show_envvar=True,
    multiple=True,
    metavar="URL",
    callback=_as_origins,
    help="A push service that notices may be posted to, besides the browsers' own.",
)
