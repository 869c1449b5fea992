"""Reaching the store that a command's flags name, or saying in one line why not."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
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
from ..storage.private import PrivateRedis
from ..storage.rights import lacking, require_rights
from ..tables.refusals import Refused
from .private_redis import answers, start_private
from .supervisor import Stopped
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


def connect_service(settings: Settings, needs_queue: bool = True) -> Service:
    for url in filter(None, (settings.redis_url, settings.queue_url)):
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
    service = Service(settings)
    if needs_queue:
        if is_cluster(service.queues.redis):
            raise StorageError("Jobs cannot be queued on Redis Cluster: give --queue-url too.")
        with connect(settings.redis_url) as games:
            require_rights(games, [keys.FORMAT], keys.commits(database_of(games)))
        require_rights(service.queues.redis, ["tabletop:rate", "rq:queues"])
    service.store.now()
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
        if redis_url is None and not answers(url):
            try:
                supervisor, url = start_private(stack, data_dir)
            except Stopped:
                raise click.Abort from None
            supervisor.let_signals_through()
        settings = Settings(url, plugins_dir=str(plugins_dir) if plugins_dir else None)
        yield connect_service(settings, needs_queue=False)
