"""Playing bouts on RQ workers, a slice at a time."""

from collections import deque
from collections.abc import Generator, Sequence
from secrets import token_hex
from time import monotonic, sleep

import msgspec
from click import ClickException
from redis import RedisError

from tabletop.lab.bouts import Bout
from tabletop.service.lab.running import SLICE_SECONDS
from tabletop.service.queues import Queues
from tabletop.storage.connection import without_password

from ..shelves import RedisShelf

MAX_SECONDS = 2.0
"""A slice holds at least one turn, so a longer turn would keep live games waiting."""
_RESTART_SECONDS = 60
"""How long to wait for the workers if they all go away: they are slow to warm up."""
_ATTEMPTS = 3
_POLL_SECONDS = 0.02
_CHECK_SECONDS = 1
_NO_WORKER = "No worker is listening on that Redis. Start one with `tabletop worker`."


def play_on_workers(
    bouts: Sequence[Bout], weights: Sequence[bytes], url: str
) -> Generator[tuple[int, Bout], None, None]:
    """Each bout's index and end, as it finishes."""
    if any(bout.seconds > MAX_SECONDS for bout in bouts):
        raise ClickException(
            f"On workers --seconds is at most {MAX_SECONDS:g}, so that live games are not held up."
        )
    try:
        queues = Queues(url)
    except ValueError:
        # The parser's own message may quote a piece of the password.
        raise ClickException(f"{without_password(url)} is not a Redis address.") from None
    try:
        shelf = RedisShelf(queues.redis)
        digests = [shelf.put(each) for each in weights]
        for ended in _play(bouts, queues):
            shelf.keep(digests)
            yield ended
    except RedisError as error:
        raise ClickException(f"Redis did not answer: {error}") from error


def _play(bouts: Sequence[Bout], queues: Queues) -> Generator[tuple[int, Bout], None, None]:
    waiting, out = deque(enumerate(bouts)), dict[str, tuple[int, Bout]]()
    give_up_at = check_at = 0.0
    try:
        while waiting or out:
            if monotonic() > check_at:
                check_at = monotonic() + _CHECK_SECONDS
                if workers := queues.count_workers():
                    give_up_at = monotonic() + _RESTART_SECONDS
                elif monotonic() > give_up_at:
                    raise ClickException(_NO_WORKER)
                for id, (_, bout) in out.items():
                    _ensure(queues, id, bout)
            # Two slices a worker keep them all busy without burying other people's reviews.
            while waiting and len(out) < 2 * workers:
                id = f"arena-{token_hex(8)}"
                out[id] = waiting.popleft()
                _ensure(queues, id, out[id][1])
            sleep(_POLL_SECONDS)
            for id in list(out):
                if isinstance(answer := queues.redis.getdel(_result_key(id)), bytes):
                    index, found = out.pop(id)[0], msgspec.json.decode(answer, type=Bout | str)
                    if isinstance(found, str):
                        raise ClickException(f"A worker could not play: {found}")
                    if found.ending:
                        yield index, found
                    else:
                        waiting.appendleft((index, found))
    finally:
        for id in out:
            queues.cancel(id)


def _ensure(queues: Queues, id: str, bout: Bout) -> None:
    if queues.redis.exists(_result_key(id)):
        return
    arguments = _result_key(id), msgspec.json.encode(bout).decode()
    seconds = SLICE_SECONDS + bout.seconds
    if (
        queues.ensure(id, "arena.jobs.play_slice", arguments, seconds, queues.background)
        >= _ATTEMPTS
    ):
        raise ClickException(
            f"The game with seed {bout.seed} was lost by a worker {_ATTEMPTS} times in a row. "
            "See the workers' logs."
        )


def _result_key(id: str) -> str:
    return f"tabletop:result:{id}"
