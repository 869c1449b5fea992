"""Playing bouts on RQ workers, a slice at a time."""

from collections import deque
from collections.abc import Generator, Sequence
from time import monotonic, sleep

from attrs import define, field
from click import ClickException
from redis import RedisError
from rq import Queue, Worker
from rq.job import Job, JobStatus

from tabletop.rules.converter import from_plain, to_plain
from tabletop.service.queues import Queues
from tabletop.storage.connection import without_password

from ..shelves import RedisShelf
from .bout import Bout

MAX_SECONDS = 2.0
"""A slice holds at least one turn, so a longer turn would keep live games waiting."""
_LOST_SECONDS = 15
"""How long a slice may be out with a worker before it is taken for lost."""
_RESTART_SECONDS = 60
"""How long to wait for the workers if they all go away: they are slow to warm up."""
_ATTEMPTS = 3
_POLL_SECONDS = 0.02
_KEEP_SECONDS = 3600
"""Jobs expire by themselves, in case the command is killed before it can delete them."""
_NO_WORKER = "No worker is listening on that Redis. Start one with `tabletop worker`."


@define
class _Slice:
    index: int
    bout: Bout
    job: Job
    attempt: int
    last_seen_waiting: float = field(factory=monotonic)


def play_on_workers(
    bouts: Sequence[Bout], weights: Sequence[bytes], url: str
) -> Generator[tuple[int, Bout], None, None]:
    """Each bout's index and end, as it finishes."""
    if any(bout.seconds > MAX_SECONDS for bout in bouts):
        raise ClickException(
            f"On workers --seconds is at most {MAX_SECONDS:g}, so that live games are not held up."
        )
    try:
        queue = Queues(url).background
    except ValueError:
        # The parser's own message may quote a piece of the password.
        raise ClickException(f"{without_password(url)} is not a Redis address.") from None
    try:
        shelf = RedisShelf(queue.connection)
        digests = [shelf.put(each) for each in weights]
        for ended in _play(bouts, queue):
            shelf.keep(digests)
            yield ended
    except RedisError as error:
        raise ClickException(f"Redis did not answer: {error}") from error


def _play(bouts: Sequence[Bout], queue: Queue) -> Generator[tuple[int, Bout], None, None]:
    waiting = deque((index, bout, 1) for index, bout in enumerate(bouts))
    out: list[_Slice] = []
    give_up_at = 0.0
    try:
        while waiting or out:
            if workers := len(Worker.all(queue=queue)):
                give_up_at = monotonic() + _RESTART_SECONDS
            elif monotonic() > give_up_at:
                raise ClickException(_NO_WORKER)
            # Two slices a worker keep them all busy without burying other people's reviews.
            while waiting and len(out) < 2 * workers:
                index, bout, attempt = waiting.popleft()
                out.append(_Slice(index, bout, _enqueue(queue, bout), attempt))
            sleep(_POLL_SECONDS)
            for piece, bout_now in _returned(out, queue):
                out.remove(piece)
                piece.job.delete()
                if bout_now is None and piece.attempt == _ATTEMPTS:
                    raise ClickException(
                        f"The game with seed {piece.bout.seed} was lost by a worker "
                        f"{_ATTEMPTS} times in a row. See the workers' logs."
                    )
                if bout_now is None:
                    waiting.appendleft((piece.index, piece.bout, piece.attempt + 1))
                elif bout_now.ending is None:
                    waiting.appendleft((piece.index, bout_now, 1))
                else:
                    yield piece.index, bout_now
    finally:
        for piece in out:
            piece.job.delete()


def _enqueue(queue: Queue, bout: Bout) -> Job:
    return queue.enqueue(
        f"{__package__}.jobs.play_slice",
        to_plain(bout),
        description=f"arena: {bout.setup.ruleset.id}, seed {bout.seed}",
        job_timeout=2 * _LOST_SECONDS,
        ttl=_KEEP_SECONDS,
        result_ttl=_KEEP_SECONDS,
        failure_ttl=_KEEP_SECONDS,
    )


def _returned(out: Sequence[_Slice], queue: Queue) -> list[tuple[_Slice, Bout | None]]:
    """The slices that are done, each with its bout as it now stands, or None if it was lost."""
    queued = set(queue.job_ids)
    ids = [piece.job.id for piece in out]
    jobs = Job.fetch_many(ids, queue.connection, queue.serializer)
    returned: list[tuple[_Slice, Bout | None]] = []
    for piece, job in zip(out, jobs, strict=True):
        status = job.get_status(refresh=False) if job else JobStatus.FAILED
        if job and status == JobStatus.FINISHED:
            answer = job.return_value() or {}
            if "error" in answer:
                raise ClickException(f"A worker could not play: {answer['error']}")
            returned.append((piece, from_plain(answer["bout"], Bout) if answer else None))
        elif job and job.id in queued:
            piece.last_seen_waiting = monotonic()
        elif status == JobStatus.FAILED or monotonic() > piece.last_seen_waiting + _LOST_SECONDS:
            # RQ itself takes many minutes to notice that a job's worker was killed.
            returned.append((piece, None))
    return returned
