"""Pages and their frames, scripts and styles go out in gzip. The rest is small already.

Streams do not: a compressor takes hundreds of kilobytes for each, and they could not share bytes.
"""

import gzip
from functools import lru_cache

from flask import Response, request

_FILES = ("text/css", "text/javascript", "image/svg+xml")
_SMALLEST, _LARGEST_CACHED = 500, 200_000


def compress(response: Response) -> Response:
    is_file = response.mimetype in _FILES
    is_frame = response.mimetype == "application/json" and request.endpoint == "pages.frame"
    if is_file or is_frame or response.mimetype == "text/html":
        response.vary.add("Accept-Encoding")
        is_worth_it = response.status_code == 200 and (response.content_length or 0) >= _SMALLEST
        if is_worth_it and request.accept_encodings["gzip"]:
            response.direct_passthrough = False
            data = response.get_data()
            is_cached = is_file and len(data) <= _LARGEST_CACHED
            response.set_data(_compress_once(data) if is_cached else gzip.compress(data, 4))
            response.content_encoding = "gzip"
            if tag := response.get_etag()[0]:
                response.set_etag(tag, weak=True)
    return response


@lru_cache(maxsize=128)
def _compress_once(data: bytes) -> bytes:
    return gzip.compress(data)
