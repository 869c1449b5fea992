"""Reaching the store that a command's flags name, or saying in one line why not."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import click
from redis.exceptions import NoPermissionError, OutOfMemoryError, RedisError

from ..service.core import Service
from ..service.settings import Settings
from ..storage import keys
from ..storage.binary import OLDEST_VERSION
from ..storage.connection import (
    REDIS_ERRORS,
    StorageError,
    connect,
    connect_single,
    database_of,
    is_cluster,
    without_password,
)
from ..storage.durability import require_safe_settings
from ..storage.private import PrivateRedis
from ..storage.replica_counts import ReplicaCounts
from ..storage.replicas import count_replicas
from ..storage.rights import lacking, require_rights
from ..storage.store import script_source
from ..tables.refusals import Refused
from .private_redis import answers, start_private
from .supervisor import Stopped, warn
from .terminal import printable


@contextmanager
def clear_errors() -> Iterator[None]:
    try:
        yield
    except (StorageError, Refused) as error:
        raise click.ClickException(printable(str(error))) from None
    except NoPermissionError as error:
        raise click.ClickException(str(lacking(str(error)))) from None
    except OutOfMemoryError:
        advice = "Make room on its disk, or raise Redis's maxmemory."
        raise click.ClickException(f"The store is full, and so read-only. {advice}") from None
    except REDIS_ERRORS as error:
        raise click.ClickException(f"Redis failed: {error}") from None


def _require_redis(url: str) -> None:
    try:
        version = str(connect_single(url).info("server")["redis_version"])
    except ValueError:
        # The parser's own message may quote a piece of the password.
        raise StorageError(
            f"{without_password(url)} is not a Redis URL such as redis://:PASSWORD@HOST:6379 "
            "or redis+sentinel://:PASSWORD@HOST:26379,HOST:26379/NAME. "
            "Percent-encode any of /?#@ in a password."
        ) from None
    except NoPermissionError:
        raise lacking("it needs +info") from None
    except RedisError as error:
        raise StorageError(f"Cannot reach Redis at {without_password(url)}: {error}") from None
    if int(version.partition(".")[0]) < OLDEST_VERSION:
        raise StorageError(f"Tabletop needs Redis 7 or later, or Valkey; this is {version}.")


def require_server_rights(url: str) -> None:
    _require_redis(url)
    with connect(url) as client:
        require_rights(client, [keys.FORMAT], keys.commits(database_of(client)))


def is_new(url: str) -> bool:
    """Whether the database holds no store. Ask before connecting a service, which begins one."""
    _require_redis(url)
    with connect(url) as client:
        return not (client.exists(keys.FORMAT) or any(client.scan_iter(keys.ALL, count=1000)))


def require_durability(url: str, trust_redis: bool, wait_replicas: int | None) -> ReplicaCounts:
    """Refuse a host's own Redis if it can lose games; give the replicas to wait for."""
    _require_redis(url)
    with connect(url) as client:
        # Only a write makes a connection leave a demoted primary for the one that it names.
        with suppress(RedisError):
            client.eval(script_source("probe"), 1, keys.FORMAT)
        if not trust_redis:
            require_safe_settings(client, warn)
        if wait_replicas is None:
            return count_replicas(client)
        return ReplicaCounts.fixed(wait_replicas)


def connect_service(settings: Settings, needs_queue: bool = True) -> Service:
    for url in filter(None, (settings.redis_url, settings.queue_url)):
        _require_redis(url)
    service = Service(settings)
    if needs_queue:
        if is_cluster(service.queues.redis):
            raise StorageError("Jobs cannot be queued on Redis Cluster: give --queue-url too.")
        require_rights(service.queues.redis, ["tabletop:rate", "rq:queues"])
    service.store.now()
    return service


@contextmanager
def open_service(
    data_dir: Path,
    redis_url: str | None,
    plugins_dir: Path | None = None,
    create: bool = False,
    trust_redis: bool = True,
    wait_replicas: int | None = 0,
) -> Iterator[Service]:
    """A context manager that gives a command the `Service`, whether or not a server is running.

    A command that stores games passes on its flags as the last two arguments.
    """
    with clear_errors(), ExitStack() as stack:
        private = PrivateRedis(data_dir)
        place = without_password(redis_url) if redis_url else data_dir
        missing = StorageError(f"No games are kept in {place}. Check --data-dir or --redis-url.")
        if not (redis_url or create) and private.is_new():
            raise missing
        url = redis_url or private.url
        if not redis_url and not answers(url):
            try:
                supervisor, url = start_private(stack, data_dir)
            except Stopped:
                raise click.Abort from None
            supervisor.let_signals_through()
        if (was_new := is_new(url)) and not create:
            raise missing
        replicas = require_durability(url, trust_redis, wait_replicas) if redis_url else 0
        folder = str(plugins_dir) if plugins_dir else None
        settings = Settings(url, plugins_dir=folder, wait_replicas=replicas)
        service = connect_service(settings, needs_queue=False)
        if was_new:
            tell_of_new_store(place)
        yield service


def tell_of_new_store(place: object) -> None:
    warn(printable(f"No games were kept in {place}, so a new store was made there."))
