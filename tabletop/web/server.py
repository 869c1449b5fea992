"""The web processes under gunicorn, as the supervisor starts them: `server FD PROCESSES`."""

import resource
import signal
import sys
from typing import Any

from gunicorn.app.base import BaseApplication

from ..service.lifeline import start_child
from ..service.settings import Settings

MAX_CONNECTIONS = 10_000


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, socket_fd: int, processes: int) -> None:
        self._options = {
            "bind": f"fd://{socket_fd}",
            "workers": processes,
            "worker_class": "gevent",
            "worker_connections": MAX_CONNECTIONS,
            "keepalive": 75,
            "graceful_timeout": 1,
            "loglevel": "warning",
            "control_socket_disable": True,
            # Forwarded headers are believed only as far as --proxies says.
            "forwarded_allow_ips": "",
            "post_worker_init": _end_streams_on_shutdown,
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        # Imported after the fork, once gevent has patched sockets and locks.
        from ..service.core import Service
        from .app import create_app

        return create_app(Service(Settings.inherited()))


def _end_streams_on_shutdown(worker: Any) -> None:
    """Gunicorn waits for open responses, and a stream never ends by itself."""
    import gevent

    def watch() -> None:
        while worker.alive:
            gevent.sleep(0.1)
        worker.wsgi.extensions["streams"].close()

    gevent.spawn(watch)


def main() -> None:
    start_child("web", stop=signal.SIGQUIT)
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MAX_CONNECTIONS if hard == resource.RLIM_INFINITY else min(MAX_CONNECTIONS, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    Server(int(sys.argv[1]), int(sys.argv[2])).run()


if __name__ == "__main__":
    main()
