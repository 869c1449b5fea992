"""A real Firefox, driven through its own Marionette port. Playwright drives only a patched one."""

import json
import socket
import subprocess
from contextlib import contextmanager

from tests.servers import PATIENCE, eventually

PREFERENCES = {"marionette.port": 0, "network.dns.disabled": True}
"""Any free port, and no calls to Mozilla."""


class Firefox:
    def __init__(self, stream):
        self._stream = stream
        self._read()
        self._ask("NewSession")
        self._ask("SetTimeouts", implicit=PATIENCE * 1000)

    def open(self, url):
        self._ask("Navigate", url=url)

    def find(self, selector):
        """It waits for the element to appear."""
        [id] = self._ask("FindElement", using="css selector", value=selector).values()
        return id

    def click(self, selector):
        self._ask("ElementClick", id=self.find(selector))

    def evaluate(self, expression):
        return self._ask("ExecuteScript", script=f"return {expression}")

    def _ask(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%b" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._read()
        assert not error, error["message"]
        return result.get("value")

    def _read(self):
        """A message is its length, a colon, and JSON."""
        length = b""
        while (byte := self._stream.read(1)).isdigit():
            length += byte
        return json.loads(self._stream.read(int(length)))


@contextmanager
def running_firefox(program, profile):
    lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(lines))
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            file = profile / "MarionetteActivePort"
            port = int(eventually(lambda: file.exists() and file.read_text(), "Firefox"))
            connection = socket.create_connection(("127.0.0.1", port), 2 * PATIENCE)
            with connection, connection.makefile("rwb") as stream:
                yield Firefox(stream)
        finally:
            process.terminate()
