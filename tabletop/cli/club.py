"""`invite`."""

from pathlib import Path

import click

from ..service.people.invitations import issue
from ..storage import keys
from . import flags
from .stores import open_service
from .terminal import printable

_USUAL_ADDRESS = b"http://127.0.0.1:8000/"


@click.command()
@click.option("--admin", is_flag=True, help="Whoever uses it becomes an admin.")
@flags.flag("--site", metavar="URL", help="The site's address, if not the one that serve printed.")
@flags.data_dir
@flags.redis_url
def invite(admin: bool, site: str | None, data_dir: Path, redis_url: str | None) -> None:
    """Print a link with which one person can join."""
    with open_service(data_dir, redis_url) as service:
        site = site or (service.store.redis.get(keys.ADDRESS) or _USUAL_ADDRESS).decode()
        click.echo(printable(f"{site.rstrip('/')}/invite/{issue(service, admin)}"))
