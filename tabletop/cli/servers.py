"""`serve`, `web` and `worker`."""

import errno
import secrets
import socket
import time
from contextlib import ExitStack, suppress
from functools import partial
from http.client import HTTPConnection
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click
from attrs import evolve, fields_dict

from ..service.access import require_guards
from ..service.core import Service
from ..service.settings import Settings
from ..service.tables import seeds
from ..service.upkeep.migrating import migrate
from ..storage import keys
from ..storage.connection import REDIS_ERRORS, without_password
from ..storage.erasure import rewrite_after_deletions
from ..storage.replica_counts import ReplicaCounts
from ..storage.replicas import NotReplicated
from ..web.addresses import loopback_for, reachable_host
from . import flags
from .flags import Decorator, flag
from .private_redis import run_thread, start_private
from .progress import track
from .stores import (
    clear_errors,
    connect_service,
    is_new,
    require_durability,
    require_server_rights,
    tell_of_new_store,
)
from .supervisor import Supervisor, warn

_PORT_PATIENCE = 2.0
"""The web processes of a supervisor that was just killed hold its port for a moment."""


def _flags(*options: Decorator) -> Decorator:
    def add(command: Any) -> Any:
        for option in reversed(options):
            command = option(command)
        return command

    return add


_web_flags = _flags(
    flag("--host", default="127.0.0.1", help="The address to listen on; 0.0.0.0 lets others in."),
    flag("--port", type=click.IntRange(0, 65535), default=8000, help="0 picks a free one."),
    flag("--web-processes", type=click.IntRange(1), default=2, metavar="N", help="For requests."),
    flag(
        "--proxies",
        type=click.IntRange(0),
        default=0,
        metavar="N",
        help="How many reverse proxies stand in front, whose X-Forwarded headers are believed.",
    ),
    flags.base_path,
    flag(
        "--private",
        is_flag=True,
        help="From now on, let in only people with a link from `tabletop invite`.",
    ),
    flag("--open", is_flag=True, help="Open a private store to everyone again."),
    flag(
        "--rate-limits",
        type=click.BOOL,
        default="on",
        metavar="on|off",
        help="Off lifts the limits on one address, for load runs.",
    ),
)
_workers_flag = flag(
    "--workers", type=click.IntRange(0), default=2, metavar="N", help="Processes that play bots."
)
_shared_flags = _flags(
    flags.queue_url,
    flags.wait_replicas,
    flags.trust_redis,
    flags.without,
    flags.plugins_dir,
    flag(
        "--think-seconds",
        type=click.FloatRange(0.01, 60),
        default=1.0,
        callback=flags.refuse_nan,
        help="How long a strong bot thinks in a turn.",
    ),
    flag(
        "--learn-seconds",
        type=click.IntRange(0, 86_400),
        default=600,
        metavar="N",
        help="CPU seconds a day for the bots to learn the games that people play; 0 for none.",
    ),
)
_needed_redis = flag("--redis-url", metavar="URL", required=True, help="The Redis with the games.")


@click.command()
@_flags(_web_flags, flags.store_flags, _workers_flag, _shared_flags)
@flag("--reload", is_flag=True, help="Follow edits in --plugins-dir, for writing plugins.")
def serve(**given: Any) -> None:
    """Run everything: Redis, the site, the bots and the clocks."""
    if given["reload"] and not given["plugins_dir"]:
        raise click.UsageError("--reload follows the edits in a folder: give --plugins-dir.")
    _run(**given, author_key=secrets.token_hex(16) if given["reload"] else "")


@click.command()
@_flags(_web_flags, _needed_redis, _shared_flags)
def web(**given: Any) -> None:
    """Run only the site and its API."""
    _run(**given)


@click.command()
@_flags(_needed_redis, _workers_flag, _shared_flags)
def worker(**given: Any) -> None:
    """Run only the bots and the clocks."""
    _run(**given)


def _run(
    redis_url: str | None,
    plugins_dir: Path | None,
    data_dir: Path | None = None,
    host: str | None = None,
    port: int = 0,
    web_processes: int = 0,
    workers: int | None = None,
    private: bool = False,
    open: bool = False,
    **chosen: Any,
) -> None:
    if private and open:
        raise click.UsageError("Give --private or --open, not both. Either may be in a variable.")
    with clear_errors(), ExitStack() as stack:
        listener = None if host is None else stack.enter_context(_listen(host, port))
        is_local_redis = not redis_url
        if is_local_redis and chosen["wait_replicas"]:
            raise click.UsageError("The private Redis has no replicas: give --redis-url too.")
        if listener:
            chosen["host"] = listener.getsockname()[0]
        if data_dir and is_local_redis:
            supervisor, url = start_private(stack, data_dir)
            run_thread(stack, rewrite_after_deletions, data_dir, url)
            # Its settings are ours, and are eased only while a full disk makes it read-only.
            chosen |= {"wait_replicas": 0, "trust_redis": True}
        else:
            supervisor, url = stack.enter_context(Supervisor()), str(redis_url)
            require_server_rights(url)
            chosen["wait_replicas"] = require_durability(
                url, chosen["trust_redis"], chosen["wait_replicas"]
            )
        was_new, folder = is_new(url), str(plugins_dir) if plugins_dir else None
        added = {name: chosen.pop(name) for name in chosen.keys() - fields_dict(Settings)}
        settings = Settings(url, plugins_dir=folder, flags=added, **chosen)
        # What is left out must still have its data migrated, and its work kept for it.
        whole, environment = connect_service(evolve(settings, without=())), settings.environment()
        _check_without(whole, settings.without)
        service = Service(settings, whole.registry) if settings.without else whole
        if was_new:
            tell_of_new_store(data_dir if is_local_redis else without_password(url))
        elif service.privacy.recorded() is None:
            # A release that did not record privacy did not count its deletions either.
            with suppress(*REDIS_ERRORS):
                service.store.redis.incr(keys.erased(0))
        if listener:
            _settle_privacy(service, private if private or open else None)
            require_guards(service)
        migrate(whole, track)
        if isinstance(settings.wait_replicas, ReplicaCounts):
            _note_replicas(service, settings.wait_replicas)
        for plugin in service.extensions.plugins:
            if plugin.error:
                click.echo(f"The plugin {plugin.name} did not load: {plugin.error}", err=True)
        if listener:
            module = ["tabletop.web.server", str(listener.fileno()), str(web_processes)]
            supervisor.start_module("web", module, environment, [listener.fileno()])
        if workers and find_spec("numba") is None:
            warn("numba is not installed, so the bots of the checkerboard games are weaker.")
        if workers is not None:
            supervisor.fork_module("sweeper", "tabletop_workers.sweeper", environment)
            for _ in range(workers):
                supervisor.fork_module("worker", "tabletop_workers.worker", environment)
        if listener:
            address = _address(listener, settings.base_path)
            supervisor.run_in_fork("examples", partial(_prepare_store, service, address))
            for line in service.extensions.ask("tabletop_startup", service=service):
                click.echo(line)
            _announce(supervisor, listener, settings.base_path)
            if key := settings.author_key:
                click.echo(f"To see tracebacks and the inspector, open {address}authoring/{key}")
        else:
            click.echo("Tabletop's workers are running. Ctrl-C stops them.")
        supervisor.run()


def _check_without(whole: Service, without: tuple[str, ...]) -> None:
    plugins = {plugin.name: plugin for plugin in whole.extensions.plugins[1:]}
    optional = [name for name, plugin in plugins.items() if plugin.hooks or plugin.error]
    for name in without:
        if name not in optional and not whole.store.redis.hexists(keys.GUARDS, name):
            raise click.UsageError(f"No extension is called {name}. Try {', '.join(optional)}.")
        staying = (each for each in plugins.values() if each.name not in without)
        if needing := [each.name for each in staying if name in each.listed("tabletop_needs")]:
            flags = " ".join(f"--without {each}" for each in needing)
            raise click.UsageError(f"{name} is needed by {' and '.join(needing)}: add {flags}.")


def _settle_privacy(service: Service, chosen: bool | None) -> None:
    before = service.privacy.recorded()
    service.privacy.settle(chosen)
    if chosen is None and service.private:
        why = "is a private club" if before else "has invitations, so it is taken to be private"
        click.echo(f"This store {why}. Only members get in; --open would let everyone in.")
    elif before and not service.private:
        click.echo("This store was a private club, and is now open to everyone.")


def _note_replicas(service: Service, counts: ReplicaCounts) -> None:
    # A store that takes no writes can still show its games.
    with suppress(*REDIS_ERRORS):
        service.store.redis.set(keys.REPLICAS, counts.record)
    if shortage := service.store.replicas.shortage():
        warn(f"Warning: {shortage} No move is acknowledged until the rest are.")
    elif counts.awaited != counts.expected:
        warn(
            "Warning: a replica that Redis has had is not ready, so a failover now could lose "
            "moves. It is awaited once it is back. If it has gone for good, give --wait-replicas."
        )
    elif most := max(counts.awaited):
        click.echo(f"A move is acknowledged once it is on {most} replica{'s' * (most > 1)}.")


def _prepare_store(service: Service, address: str) -> None:
    # These can wait for a start at which the store takes them.
    with suppress(NotReplicated, *REDIS_ERRORS):
        service.store.redis.set(keys.ADDRESS, address)
        # Made now, since a backup tells by it whose file it would replace.
        _ = service.store.secret
        seeds.import_examples(service)


def _listen(host: str, port: int) -> socket.socket:
    """Bound here, so that a clash is told at once and connections outlast a web restart."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    deadline = time.monotonic() + _PORT_PATIENCE
    while True:
        try:
            listener = socket.create_server((host, port), family=family, backlog=2048)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise click.ClickException(f"Cannot listen on {host}: {error.strerror}.") from None
            if time.monotonic() > deadline:
                raise click.ClickException(f"Port {port} is in use. Give another --port.") from None
            time.sleep(0.1)
        else:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener


def _announce(supervisor: Supervisor, listener: socket.socket, base_path: str) -> None:
    """Print the address once it answers."""
    host, port = listener.getsockname()[:2]

    def answers() -> bool:
        connection = HTTPConnection(loopback_for(host), port, timeout=0.5)
        try:
            connection.request("GET", "/healthz")
            return bool(connection.getresponse().read())
        except OSError:
            return False
        finally:
            connection.close()

    supervisor.wait_until(answers)
    click.echo(f"Tabletop is at {_address(listener, base_path)} (Ctrl-C stops it)")


def _address(listener: socket.socket, base_path: str) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://{reachable_host(host)}:{port}{base_path}/"
