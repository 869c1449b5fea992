"""Commands that are given while another is on its way go to Redis together, in one trip."""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any

from attrs import define

from .connection import REDIS_ERRORS


@define
class _Call:
    command: Sequence[Any]
    is_sent: bool = False
    answer: Any = None
    failure: Exception | None = None


class Batches:
    """Of commands that bear being run twice, and whose answer is never nil."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self._waiting: deque[_Call] = deque()
        self._sending = threading.Lock()

    def run(self, command: Sequence[Any], alone: Callable[[], Any]) -> Any:
        """`alone` gives the same command through the client, if Redis refuses it in the batch.

        The client can then load a lost script, or find a new primary.
        """
        self._waiting.append(call := _Call(command))
        with self._sending:
            if not call.is_sent:
                self._send()
        if call.failure:
            raise call.failure
        return alone() if call.answer is None else call.answer

    def _send(self) -> None:
        calls, pipeline = self._take(), self._client.pipeline(transaction=False)
        for call in calls:
            pipeline.execute_command(*call.command)
        try:
            answers = pipeline.execute(raise_on_error=False)
        except REDIS_ERRORS as error:
            # Those that came since have already waited for a Redis that does not answer.
            for call in (*calls, *self._take()):
                call.failure = error
        else:
            for call, answer in zip(calls, answers, strict=True):
                call.answer = None if isinstance(answer, Exception) else answer

    def _take(self) -> list[_Call]:
        calls = [self._waiting.popleft() for _ in range(len(self._waiting))]
        for call in calls:
            call.is_sent = True
        return calls
