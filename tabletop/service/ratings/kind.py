"""A ruleset's ratings as a kind of log."""

from collections.abc import Iterable

from ...ratings.ladder import RATING_EVENTS, Ladder
from ...storage.indexes import UNLISTED, Listing
from ..event_logs import EventKind, Timed
from ..memory import Weight

_BYTES_A_PLAYER, _BYTES_A_GAME = 400, 200


class LadderKind(EventKind[Ladder]):
    name = "ratings"
    events = RATING_EVENTS

    def after(self, id: str, before: Ladder | None, events: Iterable[Timed]) -> Ladder:
        return (before or Ladder()).after(timed.event for timed in events)

    def listing(self, id: str, log: Ladder) -> Listing:
        return UNLISTED

    def weigh(self, log: Ladder) -> Weight:
        """Counting every object would take longer than the fold."""
        now = len(log.skills) * _BYTES_A_PLAYER + len(log.tables) * _BYTES_A_GAME
        return Weight(now, _BYTES_A_GAME)
