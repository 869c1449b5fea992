"""From a state to what a viewer sees of it, and from that to a guess at the rest."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import attrs

from ..rules.rng import Rng
from ..rules.values import Viewer
from .cards import sort_key
from .piles import Pile, Secret
from .tricks import Tricks

_SCALARS = frozenset([str, int, float, bool, type(None)])


def shown(value: Any, viewer: Viewer) -> Any:
    """The value as JSON holds it, less what its piles and secrets keep from the viewer."""
    if isinstance(value, Pile | Secret) and not _is_seen(value, viewer):
        value = _hidden(value)
    if isinstance(value, tuple | list | frozenset):
        items = sorted(value) if isinstance(value, frozenset) else value
        return [item if type(item) in _SCALARS else shown(item, viewer) for item in items]
    if attrs.has(type(value)):
        value = attrs.asdict(value, recurse=False)
    if isinstance(value, dict):
        return {key: x if type(x) in _SCALARS else shown(x, viewer) for key, x in value.items()}
    return value


def _is_seen(place: Pile | Secret, viewer: Viewer) -> bool:
    if isinstance(place, Pile):
        return place.face_up or viewer.revealed or viewer.seat in place.seen_by
    return viewer.revealed or (place.owner is not None and viewer.seat == place.owner)


def _hidden(place: Pile | Secret) -> Pile | Secret:
    if isinstance(place, Pile):
        return attrs.evolve(place, cards=(), hidden=len(place))
    return attrs.evolve(place, value=None)


def fill_in(
    state: Any, deck: Sequence[str], may_hold: Callable[[Pile, str], bool], rng: Rng
) -> None:
    """Make a guess at all that is hidden, in a state that has just been built from a view.

    It has only the view to go by, so it cannot depend on where the cards truly are.
    """
    places = list(_places_in(state))
    piles = [each for each in places if isinstance(each, Pile) and each.hidden]
    if piles:
        unseen = Counter(deck)
        unseen.subtract(c for each in places if not isinstance(each, Secret) for c in each.cards)
        if extra := -unseen:
            raise ValueError(f"the state holds {min(extra)} more often than `deck` does")
        cards = rng.shuffled(sorted(unseen.elements(), key=sort_key))
        for pile, dealt in zip(piles, _deal(cards, piles, may_hold, rng), strict=False):
            object.__setattr__(pile, "cards", tuple(sorted(dealt, key=sort_key)))
            object.__setattr__(pile, "hidden", 0)
    for secret in places:
        if isinstance(secret, Secret) and secret.value is None:
            guess = secret.minimum + rng.below(secret.maximum - secret.minimum + 1)
            object.__setattr__(secret, "value", guess)


def ruled_out(state: Any, seen: Any, may_hold: Callable[[Pile, str], bool]) -> Iterator[str]:
    """The cards of the true state that a guess from what is `seen` would never put there."""
    for true, pile in zip(_places_in(state), _places_in(seen), strict=True):
        if isinstance(true, Pile) and isinstance(pile, Pile) and pile.hidden:
            yield from (card for card in true if not may_hold(pile, card))


def _places_in(value: Any) -> Iterator[Pile | Secret | Tricks]:
    if isinstance(value, Pile | Secret | Tricks):
        yield value
        return
    if attrs.has(type(value)):
        value = attrs.astuple(value, recurse=False)
    if isinstance(value, tuple | list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            if type(item) not in _SCALARS:
                yield from _places_in(item)


def _deal(
    cards: list[str], piles: Sequence[Pile], may_hold: Callable[[Pile, str], bool], rng: Rng
) -> list[list[str]]:
    """The cards of each pile, and last those that are out of the game.

    Every deal is equally likely only if `may_hold` rules nothing out.
    """
    room = [pile.hidden for pile in piles]
    if sum(room) > len(cards):
        raise ValueError(f"piles hide {sum(room)} cards, but `deck` has {len(cards)} unseen")
    room.append(len(cards) - sum(room))
    out = [len(piles)] if room[-1] else []
    homes = {
        c: [n for n, p in enumerate(piles) if may_hold(p, c)] + out for c in dict.fromkeys(cards)
    }
    dealt: list[list[str]] = [[] for _ in room]

    def place(card: str, tried: set[int]) -> bool:
        """Where it has no room, another card makes way for it, so any deal that exists is found."""
        if free := [home for home in homes[card] for _ in range(room[home] - len(dealt[home]))]:
            dealt[rng.choice(free)].append(card)
            return True
        for home in homes[card]:
            if home not in tried:
                tried.add(home)
                for index, other in enumerate(dealt[home]):
                    if place(other, tried):
                        dealt[home][index] = card
                        return True
        return False

    for card in sorted(cards, key=lambda card: len(homes[card])):
        if not place(card, set()):
            raise ValueError(f"`may_hold` leaves no place for {card}")
    return dealt
