"""Every way in which a request can be turned down."""

from typing import Annotated, TypeAlias

from msgspec import Meta

STATUS_OF = {
    "unreadable": 400,
    "unknown-token": 401,
    "not-invited": 401,
    "not-yours": 403,
    "fair-play": 403,
    "secret": 403,
    "cross-site": 403,
    "not-found": 404,
    "wrong-method": 405,
    "stale": 409,
    "out-of-turn": 409,
    "not-now": 409,
    "seat-taken": 409,
    "too-large": 413,
    "illegal-action": 422,
    "bad-field": 422,
    "bad-file": 422,
    "key-reused": 422,
    "too-fast": 429,
    "plugin-failed": 500,
    "plugin-missing": 500,
    "damaged-log": 500,
    "server-error": 500,
    "unavailable": 503,
}
"""The stable codes, and the HTTP status of each."""

Code: TypeAlias = Annotated[str, Meta(extra_json_schema={"enum": list(STATUS_OF)})]


class Refused(Exception):
    """Raise it to turn a request down. The `code`, one of the API's, sets the HTTP `status`.

    `detail` is for the player to read, and `field` names the input at fault.
    """

    def __init__(self, code: str, detail: str, field: str | None = None) -> None:
        super().__init__(code, detail, field)
        self.code = code
        self.status = STATUS_OF[code]
        self.detail = detail
        self.field = field

    def __str__(self) -> str:
        return self.detail
