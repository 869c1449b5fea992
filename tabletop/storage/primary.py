"""Connections that find the primary again after a failover."""

from contextlib import suppress
from typing import Any, TypeAlias
from urllib.parse import parse_qs, unquote, urlencode, urlsplit

from redis import Connection, ConnectionPool, Redis, Sentinel
from redis.backoff import NoBackoff
from redis.connection import parse_url
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.exceptions import ReadOnlyError, RedisError
from redis.retry import Retry

Address: TypeAlias = tuple[str, int]
_SENTINEL_PORT = 26379
_BRIEFLY: dict[str, Any] = {
    "socket_timeout": 0.5,
    "socket_connect_timeout": 0.5,
    "retry": Retry(NoBackoff(), 0),
}


def pool_options(url: str) -> dict[str, Any]:
    """What a pool needs to reach the primary behind a URL; ValueError if it is not one."""
    if url.startswith(("redis+sentinel://", "rediss+sentinel://")):
        options, finder = _through_sentinels(url)
    else:
        options = parse_url(url)  # type: ignore[no-untyped-call]
        finder = _Finder(dict(options))
    return options | {"connection_class": _following(options, finder)}


class _Demoted(ReadOnlyError, RedisConnectionError):
    """It counts as a broken connection, which a client may try again."""


class _Finder:
    """The URL's own server is the primary, unless it has become a replica and names another."""

    def __init__(self, options: dict[str, Any]) -> None:
        self.demotions = 0
        self._options = options
        self._followed: Address | None = None

    def address(self) -> Address | None:
        """None for the URL's own. A host name is looked up afresh by each new connection."""
        if self.demotions and "path" not in self._options:
            pool = ConnectionPool(**self._options | _BRIEFLY)
            with suppress(RedisError), Redis.from_pool(pool) as client:
                state = client.info("replication")
                is_linked = state.get("master_link_status") == "up"
                self._followed = (state["master_host"], state["master_port"]) if is_linked else None
        return self._followed


class _SentinelFinder(_Finder):
    def __init__(self, sentinel: Any, name: str) -> None:
        super().__init__({})
        self._sentinel = sentinel
        self._name = name

    def address(self) -> Address:
        host, port = self._sentinel.discover_master(self._name)
        return host, port


def _following(options: dict[str, Any], finder: _Finder) -> type:
    base = options.get("connection_class", Connection)
    own = options.get("host", "localhost"), options.get("port", 6379)

    class Following(base):  # type: ignore[misc, valid-type]
        """A demoted primary keeps its connections open, so they have to be dropped from here."""

        _demotions = 0

        def _connect(self) -> Any:
            self._demotions = finder.demotions
            address: Address = finder.address() or own
            self.host, self.port = address
            return super()._connect()

        def send_packed_command(self, *arguments: Any, **keywords: Any) -> None:
            if self._demotions != finder.demotions:
                self.disconnect()
            super().send_packed_command(*arguments, **keywords)

        def read_response(self, *arguments: Any, **keywords: Any) -> Any:
            try:
                return super().read_response(*arguments, **keywords)
            except ReadOnlyError:
                finder.demotions = max(finder.demotions, self._demotions + 1)
                raise _Demoted("Redis is a read-only replica.") from None

    return Following


def _through_sentinels(url: str) -> tuple[dict[str, Any], _Finder]:
    """For `redis+sentinel://USER:PASSWORD@HOST:PORT,HOST:PORT/NAME/DB?sentinel_password=…`."""
    scheme, _, rest = url.partition("+sentinel://")
    place, _, rest = rest.partition("/")
    login, at, hosts = place.rpartition("@")
    path, _, query = rest.partition("?")
    name, _, database = path.partition("/")
    given = {key: values[-1] for key, values in parse_qs(query).items()}
    own = {key: given.pop(f"sentinel_{key}", None) for key in ("username", "password")}
    sentinels = [urlsplit(f"//{host}") for host in hosts.split(",")]
    if not name or not all(each.hostname for each in sentinels):
        raise ValueError("a Sentinel URL names its sentinels and their primary")
    plain = f"{scheme}://{login}{at}{sentinels[0].netloc}/{database}?{urlencode(given)}"
    options = parse_url(plain)  # type: ignore[no-untyped-call]
    tls = {key: value for key, value in options.items() if key.startswith("ssl_")}
    sentinel = Sentinel(
        [(str(each.hostname), each.port or _SENTINEL_PORT) for each in sentinels],
        sentinel_kwargs=own | tls | _BRIEFLY | {"ssl": scheme == "rediss"},
    )
    return options, _SentinelFinder(sentinel, unquote(name))
