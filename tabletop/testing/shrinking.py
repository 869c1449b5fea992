"""Looking for a shorter game that fails the same check."""

from collections.abc import Sequence

from ..rules.game import Position
from .audit import Audit, IsThorough, Player, random_player
from .faults import SeatAction

_OTHER_SEEDS = 20
_EFFORT = 4000
"""How many actions each of the two searches may play, so that a long game fails soon enough."""
_SLOW_CHECKS = 10
"""About how many actions the checks of the views and boards cost."""


def shrink(failed: Audit) -> Audit:
    if failed.overran:  # Each try would take the whole of the time limit.
        return failed
    return _without_actions(_from_other_seeds(failed))


def _from_other_seeds(best: Audit) -> Audit:
    """The game's own seed goes first, since the slow checks did not follow its every action."""
    effort = 0
    for seed in range(best.seed, best.seed + _OTHER_SEEDS):
        if not best.actions or effort > _EFFORT:
            break
        tried = _retry(best, seed, random_player(seed), lambda *_: True)
        effort += len(tried.actions) * _SLOW_CHECKS
        best = _better(best, tried)
    return best


def _without_actions(best: Audit) -> Audit:
    """Cut out runs of actions, long ones first, for as long as the fault still shows."""
    effort, size = 0, len(best.actions) // 2
    while size and effort < _EFFORT:
        length = len(best.actions)
        for start in range(0, length - size, max(1, size // 2)):
            script = _Script([*best.actions[:start], *best.actions[start + size :]])
            tried = _retry(best, best.seed, script, script.is_done)
            effort += len(tried.actions) + _SLOW_CHECKS
            best = _better(best, tried)
            if best is tried or effort >= _EFFORT:
                break
        if len(best.actions) == length:
            size = size // 2 if size > 4 else size - 1
    return best


def _retry(best: Audit, seed: int, player: Player, is_thorough: IsThorough) -> Audit:
    audit = Audit(best.registry, best.game, seed, every_board=True)
    return audit.run(player, is_thorough, len(best.actions) - 1)


def _better(best: Audit, tried: Audit) -> Audit:
    return tried if best.fault and tried.fault and tried.fault.check == best.fault.check else best


class _Script:
    """Plays those of the actions that are still legal, for another seat if need be."""

    def __init__(self, actions: Sequence[SeatAction]) -> None:
        self._left = list(reversed(actions))

    def __call__(self, position: Position) -> SeatAction | None:
        while self._left:
            seat, text = self._left.pop()
            for able in (seat, *position.to_act):
                if position.find(able, text):
                    return SeatAction(able, text)
        return None

    def is_done(self, _played: int, position: Position, _events: object) -> bool:
        return not self._left or position.outcome is not None
