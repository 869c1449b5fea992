"""Appends that are made while another is on its way go to Redis together, in one trip."""

import threading
from collections import deque
from collections.abc import Sequence
from typing import Any

from attrs import define

from .connection import REDIS_ERRORS


@define
class _Call:
    keys: Sequence[str]
    arguments: Sequence[Any]
    is_sent: bool = False
    answer: int | None = None
    failure: Exception | None = None


class Batches:
    """Of a script that answers with a number, and that bears being run twice."""

    def __init__(self, client: Any, script: Any) -> None:
        self._client = client
        self._script = script
        self._waiting: deque[_Call] = deque()
        self._sending = threading.Lock()

    def run(self, keys: Sequence[str], arguments: Sequence[Any]) -> int:
        self._waiting.append(call := _Call(keys, arguments))
        with self._sending:
            if not call.is_sent:
                self._send()
        if call.failure:
            raise call.failure
        # Redis refused it. On its own, the client loads a lost script or finds a new primary.
        return int(self._script(keys, arguments)) if call.answer is None else call.answer

    def _send(self) -> None:
        calls, pipeline = self._take(), self._client.pipeline(transaction=False)
        for call in calls:
            pipeline.evalsha(self._script.sha, len(call.keys), *call.keys, *call.arguments)
        try:
            answers = pipeline.execute(raise_on_error=False)
        except REDIS_ERRORS as error:
            # Those that came since have already waited for a Redis that does not answer.
            for call in (*calls, *self._take()):
                call.failure = error
        else:
            for call, answer in zip(calls, answers, strict=True):
                call.answer = answer if isinstance(answer, int) else None

    def _take(self) -> list[_Call]:
        calls = [self._waiting.popleft() for _ in range(len(self._waiting))]
        for call in calls:
            call.is_sent = True
        return calls
