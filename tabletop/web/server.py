"""The web processes under gunicorn, as the supervisor starts them: `server FD PROCESSES`."""

import fcntl
import gc
import os
import resource
import shutil
import signal
import sys
import tempfile
import warnings
from importlib import import_module
from typing import Any

from attrs import evolve
from gunicorn.app.base import BaseApplication

from ..service.child_process import start_child
from ..service.settings import Settings

MAX_CONNECTIONS = 10_000
_ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000
_METRICS = "PROMETHEUS_MULTIPROC_DIR"
_SCRATCH = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None
"""In memory where the system offers that: a process dies if it counts in a file on a full disk."""


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, socket_fd: int, processes: int) -> None:
        self._options = {
            "bind": f"fd://{socket_fd}",
            "workers": processes,
            "worker_class": "gevent",
            "worker_connections": MAX_CONNECTIONS,
            "worker_tmp_dir": _SCRATCH,
            "keepalive": 75,
            "graceful_timeout": 1,
            "loglevel": "warning",
            "control_socket_disable": True,
            # Gunicorn believes no forwarded header, since --proxies rules on those. With none to
            # believe, "*" only spares it from checking the peer's address on every request.
            "secure_scheme_headers": {},
            "forwarder_headers": "",
            "forwarded_allow_ips": "*",
            "post_worker_init": _end_streams_on_shutdown,
            "on_starting": _before_forking,
            "child_exit": _forget_process,
            "on_exit": lambda arbiter: shutil.rmtree(os.environ[_METRICS], ignore_errors=True),
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        # Not at the top: gevent must patch sockets and locks first.
        from ..service.core import Service
        from .app import create_app
        from .background import start_background_tasks
        from .metrics import measure

        app = create_app(Service(Settings.inherited()))
        measure(app)
        start_background_tasks(app)
        # Cached tables are many long-lived objects, which the collector would keep going through.
        gc.freeze()
        return app


def _before_forking(arbiter: Any) -> None:
    """Import the site here, so that the web processes share its code and start at once."""
    from gevent import monkey

    _make_metrics_folder()
    # Gunicorn's master goes on minding signals and children by itself. Each child patches those.
    monkey.patch_all(os=False, signal=False, subprocess=False)
    warnings.filterwarnings("ignore", "Patching more than once")
    import_module(f"{__package__}.app")
    import_module(f"{__package__}.metrics")
    # Extensions import most of their code only when a service asks for their parts.
    settings = evolve(Settings.inherited(), plugins_dir=None)
    import_module("..service.core", __package__).Service(settings)
    gc.collect()
    # A collection would write to every object, and so give each process a copy.
    gc.freeze()


def _make_metrics_folder() -> None:
    """Each web process counts in files here, and whichever is asked adds them all up."""
    folder = os.environ[_METRICS] = tempfile.mkdtemp(prefix="tabletop-metrics-", dir=_SCRATCH)
    # systemd clears old temporary files, but not from a folder that is locked.
    fcntl.flock(os.open(folder, os.O_RDONLY), fcntl.LOCK_SH)


def _forget_process(arbiter: Any, worker: Any) -> None:
    import_module("prometheus_client.multiprocess").mark_process_dead(worker.pid)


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
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MAX_CONNECTIONS if hard == resource.RLIM_INFINITY else min(MAX_CONNECTIONS, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    Server(int(sys.argv[1]), int(sys.argv[2])).run()


if __name__ == "__main__":
    main()
