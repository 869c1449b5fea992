"""The key with which this site signs its push messages. Import it late: its library is large."""

import hmac
from base64 import urlsafe_b64encode

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tabletop.extend import Service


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
