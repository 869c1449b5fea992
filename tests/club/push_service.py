"""A push service on loopback, which checks who is sending and decrypts as a browser would."""

import json
import os
import threading
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid


class Device:
    def __init__(self, endpoint):
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.subscription = {
            "endpoint": endpoint,
            "p256dh": _text(point),
            "auth": _text(self._auth),
        }
        self.messages, self.senders = [], set()
        self.posts = []
        """The headers of each, accepted or not."""
        self.retry_after = None
        self.statuses = []
        """What the next posts are answered with, before any is accepted."""

    def take(self, body, headers):
        self.posts.append(headers)
        authorization = headers["Authorization"]
        if self.statuses:
            return self.statuses.pop(0)
        assert Vapid.verify(authorization)
        self.senders.add(authorization.rpartition("k=")[2])
        plain = http_ece.decrypt(body, private_key=self._key, auth_secret=self._auth)
        self.messages.append(json.loads(plain))
        return 201

    def claims(self):
        """Of the latest post's token."""
        return json.loads(urlsafe_b64decode(self.posts[-1]["Authorization"].split(".")[1] + "=="))

    def titles(self, table):
        return [message["title"] for message in self.messages if message["table"] == table.id]


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.devices, self.paths = {}, []

    def device(self):
        path = f"/{os.urandom(8).hex()}"
        self.devices[path] = Device(self.url + path)
        return self.devices[path]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.paths.append(self.path)
        body = self.rfile.read(int(self.headers["Content-Length"]))
        device = self.server.devices[self.path]
        self.send_response(device.take(body, self.headers))
        if device.retry_after:
            self.send_header("Retry-After", device.retry_after)
        self.send_header("Location", "/elsewhere")
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def running_push_service():
    with PushService() as service:
        threading.Thread(target=service.serve_forever, daemon=True).start()
        yield service
        service.shutdown()


def _text(raw):
    return urlsafe_b64encode(raw).decode().rstrip("=")
