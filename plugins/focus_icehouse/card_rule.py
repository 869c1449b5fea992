"""The base of house rules that change what cards do."""

from collections.abc import Iterable, Iterator
from functools import reduce

from tabletop import Action, Event, HouseRule, Phrase, Rng

from .actions import actions_for
from .cards import Card
from .events import Played, Resolved
from .plays import Play
from .state import PyramidBoard


class CardRule(HouseRule[object]):
    """A `HouseRule` for `focus-icehouse` that changes what cards do.

    Override `plays`, `follow_up` or `card_text`, and do not call `super()` in them: several such
    rules add up by themselves. The game makes the actions, and sees to interrupts.
    """

    rulesets = ("focus-icehouse",)

    def plays(self, board: PyramidBoard, number: int, plays: list[Play]) -> Iterable[Play]:
        """The ways to play a card in the caster's hand, given the `plays` without this rule.

        A wizard with no play at all discards.
        """
        return plays

    def follow_up(self, board: PyramidBoard, play: Play, rng: Rng) -> Iterable[Event]:
        """What else happens when a play is not interrupted, given the board just after it."""
        return ()

    def card_text(self, card: Card, text: str) -> str:
        """What the card says, in about six words, given its `text` without this rule."""
        return text

    def legal(self, state: object, seat: int) -> Iterable[Action]:
        board = PyramidBoard.of(state)
        if not board.is_to_play(seat):
            return super().legal(state, seat)
        by_card: dict[int, list[Play]] = {number: [] for number in board.hand(seat)}
        actions = []
        for action in super().legal(state, seat):
            if play := Play.parse(action.text):
                by_card[play.card].append(play)
            else:
                actions.append(action)
        for number, plain in by_card.items():
            plays = list(dict.fromkeys(self.plays(board, number, plain)))
            for play in plays:
                _require_playable(board, number, play)
            actions += actions_for(plays, board.cards[number], seat)
        return actions

    def decide(self, state: object, seat: int, action: str, rng: Rng) -> Iterable[Event]:
        return self._followed_up(state, super().decide(state, seat, action, rng), rng)

    def proceed(self, state: object, rng: Rng) -> Iterable[Event]:
        return self._followed_up(state, super().proceed(state, rng), rng)

    def reword(self, phrase: Phrase) -> str:
        return self.card_text(phrase.subject, phrase.text) if phrase.name == "card" else phrase.text

    def _followed_up(self, state: object, decided: Iterable[Event], rng: Rng) -> Iterator[Event]:
        events = list(decided)
        yield from events
        for event in events:
            play = event.play if isinstance(event, Played) else PyramidBoard.of(state).spell
            if play and isinstance(event, Played | Resolved):
                after = reduce(self.evolve, events, state)
                yield from self.follow_up(PyramidBoard.of(after), play, rng)


def _require_playable(board: PyramidBoard, number: int, play: Play) -> None:
    if play.card != number:
        raise ValueError(f"{play} is not a play of card {number}")
    if play.before and play.before not in board.pyramids:
        raise ValueError(f"{play} takes away a pyramid that is not there")
    if play.after:
        board.require_real(play.after)
