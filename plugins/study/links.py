"""A position from the board editor is its options, which travel in its link."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping
from typing import Any

import msgspec
from flask import request

from tabletop.extend import Refused

MAX_BYTES = 20_000


def packed(options: Mapping[str, Any]) -> str:
    return urlsafe_b64encode(zlib.compress(msgspec.json.encode(options))).decode().rstrip("=")


def options_in_link() -> dict[str, Any]:
    if not (code := request.args.get("position")):
        return {}
    try:
        unpacker = zlib.decompressobj()
        text = unpacker.decompress(urlsafe_b64decode(f"{code}=="), MAX_BYTES)
        return msgspec.json.decode(text if unpacker.eof else b"", type=dict[str, Any])
    except (ValueError, RecursionError, zlib.error, msgspec.DecodeError):
        detail = "That link's position is cut short or damaged."
        raise Refused("bad-field", detail, "position") from None
