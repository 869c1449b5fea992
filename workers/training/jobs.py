"""Training's RQ job."""

from ..context import service
from ..shelves import RedisShelf
from .tasks import perform

_KEEP_SECONDS = 120


def perform_task(result_key: str, task: str) -> None:
    redis = service().queues.redis
    redis.set(result_key, perform(task, service().registry, RedisShelf(redis)), ex=_KEEP_SECONDS)
