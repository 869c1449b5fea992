"""The job that sends one notice to one device."""

import json
import logging
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from http import HTTPStatus
from typing import Any

from flask import Response
from pywebpush import WebPusher, WebPushException
from requests import RequestException, Session

from tabletop.extend import Log, Service, key_of

from . import notices
from .events import Subscribed, Unsubscribed
from .logs import Profiles
from .notices import Notice
from .push_key import authorization

logger = logging.getLogger(__name__)

_MAX_PAUSE = timedelta(days=1)
_TITLES = {
    "challenge": "You are challenged",
    "turn": "It is your turn",
    "time": "Your time is running out",
}


def send(service: Service, id: str, person: str, about: Any, version: int, device: str) -> None:
    notice, log = Notice(person, about, version), service.tables.find(id)
    mark = notices.mark_of(id, notice, device)
    found = [
        each for each in service.logs(Profiles).load(person).subscriptions if each.device == device
    ]
    if not (log and found and notice in notices.due(log)) or notices.is_done(service, mark):
        return
    if notices.is_paused(service, found[0].endpoint):
        return
    is_allowed = notices.is_allowed(service, found[0].endpoint)
    status = _post(service, found[0], log, notice) if is_allowed else HTTPStatus.FORBIDDEN
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        ended = [Unsubscribed(device)]
        service.logs(Profiles).do(
            person, lambda now: ended if found[0] in now.subscriptions else []
        )
    elif status >= HTTPStatus.MULTIPLE_CHOICES:
        logger.warning("A notice was not delivered: %d", status)
    may_mend = status >= HTTPStatus.INTERNAL_SERVER_ERROR or status == HTTPStatus.TOO_MANY_REQUESTS
    notices.note_try(service, mark, is_last=not may_mend)


def _post(service: Service, to: Subscribed, log: Log, notice: Notice) -> int:
    """It names the game and the players, and nothing that the rules have to say."""
    table = log.table
    others = [p.name for p in table.players if p and notice.person not in p.persons]
    game = table.metadata.title or log.game.ruleset.name
    body = f"{game}, with {', '.join(others)}" if others else game
    message = json.dumps({"title": _TITLES[notice.about], "body": body, "table": log.id})
    subscription = {"endpoint": to.endpoint, "keys": {"p256dh": to.p256dh, "auth": to.auth}}
    headers = {
        "Authorization": authorization(service, to.endpoint, to.contact),
        # The service then keeps only a table's latest, and never learns the table's id.
        "Topic": key_of(log.id + to.device),
        "Urgency": "high",
    }
    ttl = notices.lifetime(table, notice, service.now())
    with Session() as session:
        # A redirect would lead to a host that nobody has allowed.
        session.max_redirects = 0
        try:
            pusher = WebPusher(subscription, requests_session=session)
            answer = pusher.send(message.encode(), headers, ttl=ttl, timeout=notices.SEND_SECONDS)
        except RequestException:
            return HTTPStatus.BAD_GATEWAY
        except (WebPushException, ValueError):
            return HTTPStatus.GONE  # Its key is no point of the curve.
    if not answer.ok and (wait := _milliseconds(answer.headers.get("Retry-After", ""))) > 0:
        notices.pause(service, to.endpoint, wait)
    return int(answer.status_code)


def _milliseconds(retry_after: str) -> int:
    """The wait that the header asks for, in seconds or by a date. Nonsense asks for none."""
    with suppress(OverflowError):
        if until := Response(headers={"Retry-After": retry_after}).retry_after:
            return min(until - datetime.now(UTC), _MAX_PAUSE) // timedelta(milliseconds=1)
    return 0
