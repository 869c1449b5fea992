"""Links that are handed to another device."""

from contextlib import suppress
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from markupsafe import Markup


def is_local(link: str) -> bool:
    """Whether it leads to whichever machine opens it, and so is of no use on another."""
    host = urlsplit(link).hostname or ""
    with suppress(ValueError):
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    return host.rpartition(".")[2] == "localhost"


@lru_cache(maxsize=256)
def qr_svg(link: str) -> Markup:
    """Black on white in both schemes, since not every camera reads the reverse."""
    return Markup(segno.make_qr(link).svg_inline(omitsize=True, light="#fff"))
