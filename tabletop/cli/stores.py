"""Reaching the store that a command's flags name, or saying in one line why not."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import click
from redis.exceptions import RedisError

from ..service.core import Service
from ..service.settings import Settings
from ..storage.binary import find_server
from ..storage.connection import (
    REDIS_ERRORS,
    StorageError,
    connect_single,
    is_cluster,
    without_password,
)
from ..storage.private import PrivateRedis
from ..tables.refusals import Refused
from .supervisor import Child, Stopped, Supervisor
from .terminal import printable


@contextmanager
def clear_errors() -> Iterator[None]:
    try:
        yield
    except (StorageError, Refused) as error:
        raise click.ClickException(printable(str(error))) from None
    except REDIS_ERRORS as error:
        raise click.ClickException(f"Redis failed: {error}") from None


def start_private(stack: ExitStack, data_dir: Path) -> tuple[Supervisor, str]:
    """Run the folder's own Redis until the stack closes; give its supervisor and its URL."""
    private = PrivateRedis(data_dir)
    stack.enter_context(private.claimed())
    binary = find_server(lambda line: click.echo(line, err=True))
    supervisor = stack.enter_context(Supervisor())
    redis = supervisor.redis = Child("Redis", private.command(binary))
    supervisor.wait_until(lambda: _answers(private.url) or not redis.is_running)
    if not redis.is_running:
        raise StorageError(f"Redis would not start. {private.log_file} says why.")
    return supervisor, private.url


def connect_service(settings: Settings, needs_queue: bool = True) -> Service:
    for url in filter(None, (settings.redis_url, settings.queue_url)):
        try:
            version = str(connect_single(url).info("server")["redis_version"])
        except ValueError:
            # The parser's own message may quote a piece of the password.
            raise StorageError(
                f"{without_password(url)} is not a Redis URL such as redis://:PASSWORD@HOST:6379. "
                "Percent-encode any of /?#@ in a password."
            ) from None
        except RedisError as error:
            raise StorageError(f"Cannot reach Redis at {without_password(url)}: {error}") from None
        if int(version.partition(".")[0]) < 7:
            raise StorageError(f"Tabletop needs Redis 7 or later, or Valkey; this is {version}.")
    service = Service(settings)
    service.store.redis.ping()
    if needs_queue and is_cluster(service.queues.redis):
        raise StorageError("Jobs cannot be queued on Redis Cluster: give --queue-url too.")
    return service


@contextmanager
def open_service(
    data_dir: Path, redis_url: str | None, plugins_dir: Path | None = None, create: bool = False
) -> Iterator[Service]:
    """For a short command: the given Redis, a running server's, or the folder's for the while."""
    with clear_errors(), ExitStack() as stack:
        private = PrivateRedis(data_dir)
        if not (redis_url or create) and private.is_new():
            raise StorageError(f"No games are kept in {data_dir}. Give --data-dir or --redis-url.")
        url = redis_url or private.url
        if redis_url is None and not _answers(url):
            try:
                supervisor, url = start_private(stack, data_dir)
            except Stopped:
                raise click.Abort from None
            supervisor.let_signals_through()
        settings = Settings(url, plugins_dir=str(plugins_dir) if plugins_dir else None)
        yield connect_service(settings, needs_queue=False)


def _answers(url: str) -> bool:
    try:
        with connect_single(url) as client:
            return bool(client.ping())
    except RedisError:
        return False
