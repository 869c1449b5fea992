"""A lean HTTP client. It shares two cores with the server, so a full one would be what is timed."""

import asyncio
import random
import secrets
from typing import Any
from urllib.parse import urlsplit

import msgspec


class Seen(msgspec.Struct):
    """The part of a table that the load needs."""

    version: int
    to_act: list[int]
    legal: list[msgspec.Raw]

    def any_action(self, rng: random.Random) -> str:
        return str(msgspec.json.decode(rng.choice(self.legal))["action"])


read_seen = msgspec.json.Decoder(Seen).decode


class Connection:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    @classmethod
    async def open(cls, url: str) -> "Connection":
        address = urlsplit(url)
        return cls(*await asyncio.open_connection(address.hostname, address.port, limit=2**22))

    def close(self) -> None:
        self._writer.close()

    async def call(self, path: str, body: Any = None, token: str | None = None) -> bytes:
        """A GET, or with a body a POST that carries a retry key, as the page's do."""
        head = await self._send(path, body, token)
        length = int(head.partition(b"Content-Length: ")[2].partition(b"\r")[0])
        return await self._reader.readexactly(length)

    async def json(self, path: str, body: Any = None, token: str | None = None) -> Any:
        return msgspec.json.decode(await self.call(path, body, token))

    async def follow(self, path: str, token: str | None) -> Seen:
        await self._send(f"{path}/stream", None, token)
        return await self.event(0)

    async def event(self, version: int) -> Seen:
        """The stream's next table at that version or a later one."""
        while True:
            size = int(await self._reader.readline(), 16)
            _, _, rest = (await self._reader.readexactly(size + 2)).partition(b"id: ")
            id, _, data = rest.partition(b"\ndata: ")
            if id and int(id) >= version:
                return read_seen(data)

    async def _send(self, path: str, body: Any, token: str | None) -> bytes:
        data = b"" if body is None else msgspec.json.encode(body)
        lines = [f"{'POST' if data else 'GET'} {path} HTTP/1.1", "Host: localhost"]
        if token:
            lines.append(f"Authorization: Bearer {token}")
        if data:
            lines += [f"Content-Length: {len(data)}", "Content-Type: application/json"]
            lines.append(f"Idempotency-Key: {secrets.token_hex(16)}")
        self._writer.write("\r\n".join([*lines, "", ""]).encode() + data)
        head = await self._reader.readuntil(b"\r\n\r\n")
        if not head.startswith(b"HTTP/1.1 20"):
            raise RuntimeError(f"{path}: {head + await self._reader.read(300)!r}")
        return head


class Table:
    """A game of checkerboard Focus in which each person has a connection and a stream."""

    path: str
    seen: Seen

    def __init__(self) -> None:
        self.tokens: list[str] = []
        self.calls: list[Connection] = []
        self.streams: list[Connection] = []

    @classmethod
    async def open(cls, url: str, seats: tuple[str, ...] = ("human",) * 2, **more: Any) -> "Table":
        table = cls()
        table.calls = [await Connection.open(url) for _ in range(seats.count("human"))]
        settings = {"ruleset": "focus-stacks", "seats": seats, **more}
        table.path = f"/api/tables/{(await table.calls[0].json('/api/tables', settings))['id']}"
        for seat, calls in enumerate(table.calls):
            answer = await calls.json(f"{table.path}/seats/{seat}", {"name": f"Seat {seat}"})
            table.tokens.append(answer["token"])
        table.streams = [await Connection.open(url) for _ in table.tokens]
        firsts = [
            await s.follow(table.path, t) for s, t in zip(table.streams, table.tokens, strict=True)
        ]
        table.seen = firsts[0]
        return table

    async def move(self, action: str) -> None:
        """Return once the mover has the answer and every stream has the event."""
        seat, body = self.seen.to_act[0], {"action": action, "version": self.seen.version}
        answer = read_seen(
            await self.calls[seat].call(f"{self.path}/actions", body, self.tokens[seat])
        )
        events = [await stream.event(answer.version) for stream in self.streams]
        self.seen = next((event for event in events if event.legal), events[0])

    def close(self) -> None:
        for connection in (*self.calls, *self.streams):
            connection.close()
