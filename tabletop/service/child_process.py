"""What every child of the supervisor does first."""

import logging
import os
import re
import signal
import threading
import time
import traceback

_GRACE_SECONDS = 3
_TOKEN = re.compile(r"[a-z2-7]{32,}")
"""Tokens and cookies, as `callers` spells them. Importing that here would come before gevent."""


def start_child(role: str, stop: signal.Signals = signal.SIGTERM) -> None:
    """Set up the log, and end this process if the supervisor dies, even by `kill -9`."""
    logging.basicConfig(format=f"%(asctime)s {role} %(levelname)s %(message)s")
    # Gunicorn has a handler of its own, and quotes requests that it cannot parse.
    for outlet in (*logging.root.handlers, logging.getLogger("gunicorn.error")):
        outlet.addFilter(_hide_tokens)

    def watch() -> None:
        # The supervisor holds the other end of standard input and never writes to it.
        os.read(0, 1)
        os.kill(os.getpid(), stop)
        time.sleep(_GRACE_SECONDS)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _hide_tokens(record: logging.LogRecord) -> bool:
    text = record.getMessage()
    if record.exc_info:
        text += "\n" + "".join(traceback.format_exception(*record.exc_info)).rstrip()
    record.msg, record.args, record.exc_info = _TOKEN.sub("[hidden]", text), (), None
    return True
