"""Tell a Discord, Slack or ntfy channel whose turn it is, and how each game ended.

Put the channel's address in DISCORD_WEBHOOK, SLACK_WEBHOOK or NTFY_WEBHOOK. The channel hears of
every table, unlisted ones too, but gets no link to any.
"""

import html
import os
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import requests

from tabletop import hookimpl
from tabletop.extend import Reaction


# Players choose their own names, so no service may find a mention or markup in the text.
def discord(text: str) -> dict[str, Any]:
    plain = re.sub(r"([^\w\s]|_)", r"\\\1", text)
    return {"json": {"content": plain, "allowed_mentions": {"parse": []}}}


def slack(text: str) -> dict[str, Any]:
    return {"json": {"text": html.escape(text, quote=False), "mrkdwn": False}}


def ntfy(text: str) -> dict[str, Any]:
    return {"data": text.encode()}


def turn(table: Any) -> str | None:
    people = [table.players[seat].name for seat in table.to_act if not table.players[seat].bot]
    return f"{' and '.join(people)} to play." if people else None


def ended(table: Any) -> str | None:
    return table.outcome.text or table.outcome.reason


def post(
    address: str,
    body: Callable[[str], dict[str, Any]],
    say: Callable[[Any], str | None],
    table: Any,
) -> None:
    if not table.analysis and (text := say(table)):
        try:
            message = body(f"{table.title or table.ruleset}: {text}")
            requests.post(address, **message, timeout=10).raise_for_status()
        except requests.RequestException as error:
            # Raising has it tried again. The address is a secret, so it stays out of the log.
            raise OSError(f"the channel did not take it ({type(error).__name__})") from None


@hookimpl
def tabletop_reactions() -> Iterator[Reaction]:
    for body in (discord, slack, ntfy):
        if address := os.environ.get(f"{body.__name__.upper()}_WEBHOOK"):
            yield Reaction(f"{body.__name__}-turn", "turn", partial(post, address, body, turn))
            yield Reaction(f"{body.__name__}-ended", "ended", partial(post, address, body, ended))
