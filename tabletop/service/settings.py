"""What the host chose, as every process of a server gets it."""

import os
from typing import Any

import msgspec
from attrs import field, frozen

from ..storage.replica_counts import ReplicaCounts

# An environment variable, because a command line would show a Redis password to every user.
_VARIABLE = "TABLETOP_CHILD_SETTINGS"


@frozen
class Settings:
    redis_url: str
    queue_url: str | None = None
    plugins_dir: str | None = None
    think_seconds: float = 1.0
    learn_seconds: int = 600
    rate_limits: bool = True
    proxies: int = 0
    reload: bool = False
    author_key: str = ""
    """Under `--reload`, the secret in the link that opens the inspector to a browser."""
    wait_replicas: int | ReplicaCounts = 0
    trust_redis: bool = False
    host: str = "127.0.0.1"
    base_path: str = ""
    """Empty, or a path such as `/games`."""
    without: tuple[str, ...] = ()
    """The plugins whose extensions are left out."""
    flags: dict[str, Any] = field(factory=dict)
    """The values of the flags that plugins have added, by name."""

    def environment(self) -> dict[str, str]:
        return {**os.environ, _VARIABLE: msgspec.json.encode(self).decode()}

    @classmethod
    def inherited(cls) -> "Settings":
        return msgspec.json.decode(os.environ[_VARIABLE], type=cls)
