"""Who is asking. Tokens and cookies are stored only as hashes, called keys."""

import hmac
import secrets
from base64 import b32encode
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from ipaddress import IPv6Address, IPv6Network
from operator import sub

from attrs import field, frozen

from ..storage.store import Store
from ..tables.commits import Receipt
from ..tables.names import is_visible
from ..tables.refusals import Refused
from ..tables.shared_device import covered_seat, seat_in_hand
from ..tables.table import Table

ID_LENGTH = 16
TOKEN_LENGTH = 32


def key_of(token: str) -> str:
    """The hash under which a token or a cookie is stored."""
    return sha256(token.encode()).hexdigest()[:32]


@frozen
class Person:
    """Somebody who is the same at every table. A browser is one: the hash of its cookie is the id.

    An extension that stores people gives the other fields, and may subclass this.
    """

    id: str
    name: str = ""
    is_program: bool = False
    is_member: bool = False
    """Whether a private server lets them in."""
    is_admin: bool = False
    wants_reminders: bool = False
    """Whether their tables publish the topic `alert`."""
    is_gone: bool = False
    merged_into: str | None = None
    former_ids: tuple[str, ...] = ()
    """Those of the people who were merged into them."""
    distrusted_at: int = 0
    """The tokens for their seats that were made until then are void."""

    @property
    def shown_name(self) -> str:
        return self.name if is_visible(self.name) else "Guest"


@frozen
class Caller:
    """Whoever sent a request, with its `headers`, and their `person` and `person_id` if known."""

    token: str | None = None
    cookie: str | None = None
    address: str | None = None
    """None for the server itself and its host's commands, which have no rate limits."""
    retry_key: str | None = None
    request: bytes = b""
    """The route and the body, which a retry must repeat."""
    headers: Mapping[str, str] = field(factory=dict)
    peer: str | None = None
    """The address at the other end of the connection, which behind a proxy is the proxy's."""
    person: Person | None = None
    sponsor: str | None = None
    """On a private server, the member in whose name a table's token is let in."""
    is_page: bool = False
    hand: int | None = None
    """On a shared device's page, the seat whose player has lifted the cover."""

    @property
    def secret(self) -> str | None:
        return self.cookie if self.token is None else self.token

    @cached_property
    def key(self) -> str | None:
        """The hash or id that stands for the caller at a table."""
        if self.person:
            return self.person.id
        return None if self.secret is None else key_of(self.secret)

    @property
    def person_id(self) -> str | None:
        return self.person.id if self.person else None

    @property
    def household(self) -> str | None:
        """The address or, since one home has a whole /64 of IPv6 addresses, that network."""
        if self.address and ":" in self.address:
            with suppress(ValueError):
                six = IPv6Address(self.address)
                return str(six.ipv4_mapped or IPv6Network((int(six), 64), strict=False))
        return self.address

    @cached_property
    def receipt(self) -> Receipt | None:
        if self.retry_key is None:
            return None
        return Receipt(key_of(self._scope)[:16], sha256(self.request).hexdigest()[:12])

    @property
    def digest(self) -> str | None:
        return self.receipt.digest if self.receipt else None

    def require_same_request(self, digest: str | None) -> None:
        """For something whose id came from the retry key, and that the request `digest` made."""
        if digest != self.digest:
            raise key_reused()

    @property
    def _scope(self) -> str:
        """A retry is given the first answer's token, so something in the scope must be secret."""
        is_exposed = self.address is not None and is_guessable(self.secret or "")
        if is_exposed and is_guessable(self.retry_key or ""):
            why = "Without a token, an Idempotency-Key must be random, such as a UUID."
            raise Refused("bad-field", why, "Idempotency-Key")
        return f"{self.key or self.address} {self.retry_key}"

    def seat_at(self, table: Table) -> int | None:
        """The caller's seat, if any. A person may be a stranger here, but a token may not."""
        key = self.key
        seat = None if key is None else table.seat_of(key)
        if seat is None and self.token is not None and not self.person and key not in table.hosts:
            raise Refused("unknown-token", "That token does not belong to this table.")
        return None if seat is None else seat_in_hand(table, seat)

    def covered_seat(self, table: Table) -> int | None:
        """The seat that a shared device is being passed to, while its page may see no secret."""
        if not self.is_page or table.movers is None:
            return None
        return covered_seat(table, self.seat_at(table), self.hand)

    def as_viewer(self, table: Table) -> "Caller":
        """Every picture and move list is made for this caller, who under a cover is a spectator."""
        return self if self.covered_seat(table) is None else Caller()

    def require_seat(self, table: Table) -> int:
        seat = self.seat_at(table)
        if seat is None:
            raise Refused("not-yours", "Only a player at this table can do that.")
        return seat

    def require_person(self) -> Person:
        if self.person is None:
            raise Refused("unknown-token", "That takes a person's token.")
        return self.person

    def require_admin(self) -> Person:
        if not (self.person and self.person.is_admin):
            raise Refused("not-yours", "Only an admin can do that.")
        return self.person

    def is_host(self, table: Table) -> bool:
        return table.is_host(self.key)

    def require_host(self, table: Table) -> None:
        self.seat_at(table)
        if not self.is_host(table):
            raise Refused("not-yours", "Only the table's host can do that.")

    def generate_id(self, store: Store, purpose: str, length: int = ID_LENGTH) -> str:
        """An unguessable id or token. A retry gets the same one, though it is not stored."""
        if self.retry_key is None:
            return random_name(length)
        return _spell(
            hmac.digest(store.secret, f"{purpose} {self._scope}".encode(), sha256), length
        )


def is_guessable(key: str) -> bool:
    """Whether it is too short to be random, or counts up or repeats itself."""
    codes = list(map(ord, key))
    steps = set(map(sub, codes[1:], codes))
    return len(key) < (20 if key.replace(".", "").isdecimal() else 16) or len(steps) < 6


def key_reused() -> Refused:
    return Refused("key-reused", "That Idempotency-Key was used for a different request.")


def random_name(length: int) -> str:
    return _spell(secrets.token_bytes(32), length)


def new_seed() -> str:
    return secrets.token_hex(16)


def _spell(raw: bytes, length: int) -> str:
    return b32encode(raw).decode().lower()[:length]
