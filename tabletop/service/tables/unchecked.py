"""Validating an import whose moves cannot be checked, because it claims to be from older rules.

Its events may be anything. So each position must be drawn without a fault, and must stay about as
small as real ones: one that kept growing would cost the square of the file's length.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from ...rules.errors import PluginError
from ...rules.game import Game, Position
from ...rules.rng import Rng
from ...rules.values import Viewer
from ...tables.commits import Change, encode
from ...tables.log import Log
from ..drawing import draw_board, draw_panels
from ..memory import bytes_in

_SAMPLE_ACTIONS = 300
_MEASURED_EVERY = 10
_MAX_EVENTS = 2000
_TIMES_LARGER = 3
_SLACK_BYTES = 4000
_VIEWERS = (Viewer(revealed=True), Viewer())
"""Nobody has a seat at a table that is only for replay."""


class _Size(NamedTuple):
    state: int
    view: int


class UncheckedImportGuard:
    """Called with each commit of one game, it raises ValueError or PluginError to refuse it."""

    def __init__(self, pause: Callable[[], None]) -> None:
        self._pause = pause
        self._most: _Size | None = None

    def __call__(self, log: Log, change: Change) -> None:
        if len(change.played) > _MAX_EVENTS:
            raise ValueError(f"it has more than {_MAX_EVENTS:,} events")
        most = self._most = self._most or self._largest(log.game)
        position = log.table.moment.position
        # One event may double a position, so a whole commit of them is not tried at once.
        for event in change.played:
            position = position.after([event])
            self._require_small(_state_size(position), most.state)
            self._pause()
        if change.played or change.action is not None or log.table.version == 0:
            self._show(position, change, most.view)

    def _show(self, position: Position, change: Change, most: int) -> None:
        game, drawn = position.game, None
        for viewer in _VIEWERS:
            view = position.view(viewer)
            shown = encode((view, position.notes(viewer), position.marks(viewer)))
            self._require_small(len(encode(view)), most)
            game.describe(change.played, viewer)
            if shown != drawn:
                for draw in (draw_board, draw_panels):
                    draw(game, view, None, (), game.seat_names)
            drawn = shown

    def _largest(self, game: Game) -> _Size:
        sizes = [
            _Size(_state_size(position), len(encode(position.view(_VIEWERS[0]))))
            for position in self._random_game(game)
        ]
        sizes.append(_Size(_state_size(game.initial()), 0))
        return _Size(
            *(_TIMES_LARGER * max(each) + _SLACK_BYTES for each in zip(*sizes, strict=True))
        )

    def _random_game(self, game: Game) -> Iterator[Position]:
        # The file may be sound even where the installed rules are not.
        with suppress(PluginError):
            rng = Rng("sizes")
            position, _ = game.start(rng)
            for played in range(_SAMPLE_ACTIONS):
                if played % _MEASURED_EVERY == 0 or not position.to_act:
                    yield position
                if not position.to_act:
                    return
                seat = position.to_act[0]
                position, _ = position.play(seat, rng.choice(position.legal(seat)).draw(rng), rng)
                self._pause()

    @staticmethod
    def _require_small(size: int, most: int) -> None:
        if size > most:
            raise ValueError("its position is far larger than any that this game's rules lead to")


def _state_size(position: Position) -> int:
    return bytes_in((position.state, position.memories), set())
