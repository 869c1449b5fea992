"""How this site signs its push messages (VAPID). Import it late: its libraries are large."""

import hmac
import re
from base64 import urlsafe_b64encode
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid

from tabletop.extend import Service, key_of

_REUSE_SECONDS = 3600
"""Apple asks senders not to make a new token more often."""
_VALID_SECONDS = 12 * 3600
"""Half of the most that RFC 8292 allows, so that a clock may be wrong either way."""
_DOMAIN = re.compile(r"https://(?:[a-z0-9-]+\.)+([a-z][a-z0-9-]*)")
_PRIVATE_ENDINGS = {"arpa", "example", "home", "internal", "invalid", "lan", "local", "localdomain"}
_PRIVATE_ENDINGS |= {"localhost", "test"}
_NO_CONTACT = "https://example.com"
"""A name that resolves, and is reserved so that it is nobody's."""


def private_key(service: Service) -> ec.EllipticCurvePrivateKey:
    """It follows from the store's secret, so every server and every backup has it."""
    # One byte short, so that it is always below the order of the curve.
    number = int.from_bytes(hmac.digest(service.store.secret, b"push", "sha256")[1:])
    return ec.derive_private_key(number + 1, ec.SECP256R1())


def public_key(service: Service) -> str:
    point = (
        private_key(service)
        .public_key()
        .public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    )
    return urlsafe_b64encode(point).decode().rstrip("=")


def authorization(service: Service, endpoint: str, contact: str) -> str:
    """The header for a push service. It is kept beside the queues, so all workers send the same."""
    parts = urlsplit(endpoint)
    audience, subject = f"{parts.scheme}://{parts.netloc}", _subject(contact)
    claims = {"aud": audience, "sub": subject, "exp": service.now() // 1000 + _VALID_SECONDS}
    key = "tabletop:push-token:" + key_of(f"{public_key(service)} {audience} {subject}")
    fresh: str = Vapid(private_key(service)).sign(claims)["Authorization"]
    kept = service.queues.redis.set(key, fresh, ex=_REUSE_SECONDS, nx=True, get=True)
    return kept.decode() if isinstance(kept, bytes) else fresh


def _subject(contact: str) -> str:
    """Apple refuses a token that has no subject, or one whose name is not public."""
    found = _DOMAIN.fullmatch(contact)
    return contact if found and found[1] not in _PRIVATE_ENDINGS else _NO_CONTACT
