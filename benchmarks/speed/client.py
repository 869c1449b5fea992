"""A lean HTTP client. It shares two cores with the server, so a full one would be what is timed."""

import asyncio
import random
import secrets
from typing import Any, Self
from urllib.parse import urlsplit

import msgspec

BROWSER = (
    "User-Agent: Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) "
    "Chrome/140.0.0.0 Mobile Safari/537.36\r\n"
    "Accept: application/json\r\nAccept-Encoding: gzip, deflate\r\nAccept-Language: en-GB,en\r\n"
    "Connection: keep-alive\r\nOrigin: http://localhost\r\nReferer: http://localhost/\r\n"
    "Sec-Fetch-Dest: empty\r\nSec-Fetch-Mode: cors\r\nSec-Fetch-Site: same-origin\r\n"
)


def new_browser() -> str:
    return f"{BROWSER}Cookie: tabletop={''.join(random.choices('abcdefgh', k=32))}\r\n"


class Seen(msgspec.Struct):
    """The part of a table, a frame or an answer that the load needs."""

    version: int
    legal: list[msgspec.Raw] = []

    def any_action(self, rng: random.Random) -> str:
        return str(msgspec.json.decode(rng.choice(self.legal))["action"])


read_seen = msgspec.json.Decoder(Seen).decode


def _number(head: bytes, name: bytes) -> int:
    return int(head.partition(name)[2].partition(b"\r")[0] or 0)


class Connection:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer
        self.headers = ""
        self.streamed_bytes = 0

    @classmethod
    async def open(cls, url: str, headers: str = "") -> Self:
        address = urlsplit(url)
        opened = cls(*await asyncio.open_connection(address.hostname, address.port, limit=2**22))
        opened.headers = headers
        return opened

    def close(self) -> None:
        self._writer.close()

    async def call(self, path: str, body: Any = None, headers: str = "") -> bytes:
        """A GET, or with a body a POST that carries a retry key, as the page's do."""
        return await self.body_after(await self.send(path, body, headers))

    async def body_after(self, head: bytes) -> bytes:
        return await self._reader.readexactly(_number(head, b"Content-Length: "))

    async def json(self, path: str, body: Any = None) -> Any:
        return msgspec.json.decode(await self.call(path, body))

    async def send(self, path: str, body: Any = None, headers: str = "") -> bytes:
        """Gives the head of the answer. Text is sent as a form."""
        is_form = isinstance(body, str)
        data = b"" if body is None else body.encode() if is_form else msgspec.json.encode(body)
        text = f"{'POST' if data else 'GET'} {path} HTTP/1.1\r\nHost: localhost\r\n"
        if data:
            kind = "x-www-form-urlencoded" if is_form else "json"
            text += f"Content-Length: {len(data)}\r\nContent-Type: application/{kind}\r\n"
            text += f"Idempotency-Key: {secrets.token_hex(16)}\r\n"
        self._writer.write(f"{text}{self.headers}{headers}\r\n".encode() + data)
        head = await self._reader.readuntil(b"\r\n\r\n")
        if not head.startswith(b"HTTP/1.1 20"):
            raise RuntimeError(f"{path}: {head + await self._reader.read(300)!r}")
        return head

    async def event(self, version: int) -> bytes:
        """The data of the stream's next event at that version or a later one."""
        while True:
            size = int(await self._reader.readline(), 16)
            chunk = await self._reader.readexactly(size + 2)
            self.streamed_bytes += size
            start = max(chunk.rfind(b"event: frame\nid: "), chunk.rfind(b"event: table\nid: "))
            id, _, data = chunk[start + len("event: frame\nid: ") :].partition(b"\ndata: ")
            if start >= 0 and int(id) >= version:
                return data.partition(b"\n")[0]


class Table:
    """A game played through the API, in which each person has a connection and a stream."""

    preference = "Prefer: return=minimal\r\n"
    id: str

    def __init__(self) -> None:
        self.calls: list[Connection] = []
        self.streams: list[Connection] = []
        self.seat = 0
        self.seen = Seen(0)
        """By the seat that is to act, if any is."""

    @classmethod
    async def open(cls, url: str, seats: tuple[str, ...] = ("human",) * 2, **more: Any) -> Self:
        table = cls()
        table.calls = [await Connection.open(url) for _ in range(seats.count("human"))]
        settings = {"ruleset": "focus-stacks", "seats": seats, **more}
        table.id = (await table.calls[0].json("/api/tables", settings))["id"]
        for seat, calls in enumerate(table.calls):
            calls.headers = await table.sit(calls, seat)
        table.streams = [await table.follow(url, calls.headers) for calls in table.calls]
        await table.hear(0)
        return table

    async def sit(self, calls: Connection, seat: int) -> str:
        """Gives the headers by which the seat is known."""
        answer = await calls.json(f"/api/tables/{self.id}/seats/{seat}", {"name": f"Seat {seat}"})
        return f"Authorization: Bearer {answer['token']}\r\n"

    async def follow(self, url: str, headers: str) -> Connection:
        stream = await Connection.open(url, headers)
        await stream.send(f"/api/tables/{self.id}/stream")
        return stream

    async def move(self, action: str) -> None:
        """Return once the mover has the answer and every stream has the event."""
        body, path = {"action": action, "version": self.seen.version}, f"/api/tables/{self.id}"
        calls = self.calls[self.seat]
        head = await calls.send(f"{path}/actions", body, self.preference)
        made = _number(head, b"Table-Version: ") or read_seen(await calls.body_after(head)).version
        await self.hear(made)

    async def hear(self, version: int) -> None:
        heard = [
            self.read(seat, await each.event(version)) for seat, each in enumerate(self.streams)
        ]
        self.seat = next((seat for seat, seen in enumerate(heard) if seen.legal), 0)
        self.seen = heard[self.seat]

    def read(self, seat: int, data: bytes) -> Seen:
        return read_seen(data)

    def close(self) -> None:
        for connection in (*self.calls, *self.streams):
            connection.close()


class WholeAnswers(Table):
    """A program that takes the whole table as the answer to each move."""

    preference = ""


class Page(Table):
    """The same with the requests that the table's page makes: cookies, and frames of HTML."""

    def __init__(self) -> None:
        super().__init__()
        self._known: dict[int, list[msgspec.Raw]] = {}

    async def sit(self, calls: Connection, seat: int) -> str:
        headers = new_browser()
        await calls.call(f"/tables/{self.id}/sit", f"seat={seat}&name=Seat+{seat}", headers)
        return headers

    async def follow(self, url: str, headers: str) -> Connection:
        stream = await Connection.open(url, headers)
        await stream.send(f"/tables/{self.id}/stream?after=0")
        return stream

    def read(self, seat: int, data: bytes) -> Seen:
        """As `patches.js` does, but only for the actions."""
        seen, known, legal = read_seen(data), self._known.get(seat, []), []
        for item in seen.legal:
            piece = msgspec.json.decode(item)
            legal += known[piece[0] : piece[1]] if isinstance(piece, list) else [item]
        if len(legal) * 2 >= len(known):
            self._known[seat] = legal
        return Seen(seen.version, legal)
