"""What every child of the supervisor does first."""

import logging
import os
import signal
import threading
import time

_GRACE_SECONDS = 3


def start_child(role: str, stop: signal.Signals = signal.SIGTERM) -> None:
    """Set up the log, and end this process if the supervisor dies, even by `kill -9`."""
    logging.basicConfig(format=f"%(asctime)s {role} %(levelname)s %(message)s")

    def watch() -> None:
        # The supervisor holds the other end of standard input and never writes to it.
        os.read(0, 1)
        os.kill(os.getpid(), stop)
        time.sleep(_GRACE_SECONDS)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
