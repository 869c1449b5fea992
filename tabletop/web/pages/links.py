"""Links that are handed to another device."""

from functools import lru_cache

import segno
from markupsafe import Markup


@lru_cache(maxsize=256)
def qr_svg(link: str) -> Markup:
    """Black on white in both schemes, since not every camera reads the reverse."""
    return Markup(segno.make_qr(link).svg_inline(omitsize=True, light="#fff"))
