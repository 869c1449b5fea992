"""How well a wizard stands, as a weighted sum of features. Its unit is the log of the odds."""

from collections import Counter
from functools import cache, lru_cache
from math import exp
from operator import mul
from typing import NamedTuple

from ..cards import COLOURS
from ..plays import LARGE
from .outlook import Kind, Outlook, Row, Seat, belief, card_of
from .weights import OWN, RIVAL

_OWN, _RIVAL = tuple(OWN.values()), tuple(RIVAL.values())


class Shape(NamedTuple):
    """A wizard's pyramids, taking one colour for the Focus."""

    need: int
    """How many sizes are missing from the goal."""
    gain: int
    """How many of them one Enchant could supply."""
    large: int
    spare: int
    decoy: int
    """The most that is built towards the goal in another colour."""


class Tools(NamedTuple):
    """A hand, counted by what its cards can do for one colour."""

    lands: int = 0
    growers: int = 0
    converters: int = 0
    artifacts: int = 0
    enchants: int = 0
    summons: int = 0
    instants: int = 0
    interrupts: int = 0
    wild_interrupts: int = 0


def chances(outlook: Outlook, seat: int) -> list[float]:
    """Each seat's chance of winning as `seat` sees it, just after its own turn."""
    own, goal = outlook.seats[seat], outlook.goal
    assert own.focus is not None
    if shape(own.row, own.focus, goal).need == 0:
        return [float(each == seat) for each in range(len(outlook.seats))]
    odds, won = [], []
    for at, each in enumerate(outlook.seats):
        standing, has_won = (
            (_own_standing(own, goal), 0.0)
            if at == seat
            else _rival_standing(each.row, each.tells, own.hand, goal)
        )
        odds.append(exp(standing))
        won.append(has_won)
    going_on = max(0, 1 - sum(won)) / sum(odds)
    return [has_won + going_on * each for has_won, each in zip(won, odds, strict=True)]


def own_features(own: Seat, goal: int) -> tuple[float, ...]:
    """In the order of `OWN`."""
    assert own.focus is not None
    need, gain, large, spare, decoy = shape(own.row, own.focus, goal)
    held = tools(own.hand, own.focus)
    short, turns, surplus = _race(own.row, own.focus, goal, held[:4])
    exposure = belief(own.row, own.tells, goal)[own.focus]
    is_ready = short == 0
    return (
        1,
        *(need, need == 1, need == 2, need == 3, large, min(spare, 3), gain, gain >= need),
        *(short, short == 1, is_ready, is_ready and turns == 1, is_ready and turns == 2),
        *(min(surplus, 2), decoy, exposure, exposure * (LARGE * goal - need), exposure * is_ready),
        *held,
        (held.interrupts + held.wild_interrupts > 0) * (short <= 1),
    )


def rival_features(row: Row, colour: int, hand: tuple[Kind, ...], goal: int) -> tuple[float, ...]:
    """In the order of `RIVAL`, if the colour is the rival's Focus and this hand opposes them."""
    need, gain, large, spare, _ = shape(row, colour, goal)
    answers = _answers(hand, colour)
    return (
        *(need, need == 1, need == 2, need == 3, large, min(spare, 3), gain, gain >= need),
        *(answers, (need <= 3) * min(answers, 2), (need <= 3) * (answers == 0)),
    )


@lru_cache(maxsize=4096)
def _own_standing(own: Seat, goal: int) -> float:
    return float(sum(map(mul, _OWN, own_features(own, goal))))


@lru_cache(maxsize=4096)
def _rival_standing(
    row: Row, tells: tuple[float, ...], hand: tuple[Kind, ...], goal: int
) -> tuple[float, float]:
    """The standing of a rival who has not won, and the chance that they have."""
    standing = has_won = 0.0
    for colour, chance in enumerate(belief(row, tells, goal)):
        if shape(row, colour, goal).need == 0:
            has_won += chance
        elif chance:
            standing += chance * sum(map(mul, _RIVAL, rival_features(row, colour, hand, goal)))
    return standing / max(1 - has_won, 1e-9), has_won


@lru_cache(maxsize=4096)
def shape(row: Row, colour: int, goal: int) -> Shape:
    sizes, others = row[colour], row[:colour] + row[colour + 1 :]
    weakest = sizes[goal - 1] if len(sizes) >= goal else 0
    return Shape(
        need=LARGE * goal - sum(sizes[:goal]),
        gain=max(0, max((each[0] for each in others if each), default=0) - weakest),
        large=sizes.count(LARGE),
        spare=sum(sizes[goal:]),
        decoy=max(sum(each[:goal]) for each in others),
    )


@lru_cache(maxsize=4096)
def tools(hand: tuple[Kind, ...], colour: int) -> Tools:
    uses = Counter(_use(kind, colour) for kind in hand)
    return Tools._make(uses[name] for name in Tools._fields)


@cache
def _use(kind: Kind, colour: int) -> str:
    card = card_of(kind)
    matches = COLOURS[colour] in card.playable_colours
    match card.type:
        case "land":
            return "lands" if matches else "nothing"
        case "sorcery" | "instant":
            return "growers" if matches else "instants"
        case "enchant":
            return "converters" if matches else "enchants"
        case "interrupt":
            return "wild_interrupts" if card.is_wild else "interrupts"
    return f"{card.type}s"


@lru_cache(maxsize=4096)
def _answers(hand: tuple[Kind, ...], colour: int) -> int:
    """How many cards in the hand can set back a pyramid of the colour."""
    return sum(_sets_back(kind, colour) for kind in hand)


@cache
def _sets_back(kind: Kind, colour: int) -> bool:
    card = card_of(kind)
    if card.type in ("sorcery", "instant"):
        return COLOURS[colour] in card.playable_colours
    return card.type not in ("land", "interrupt") and card.playable_colours != (COLOURS[colour],)


@lru_cache(maxsize=4096)
def _race(row: Row, colour: int, goal: int, held: tuple[int, ...]) -> tuple[int, int, int]:
    """If nobody interferes: the sizes that the hand falls short, its turns, its cards to spare."""
    lands, growers, converters, artifacts = held
    sizes = [*row[colour], *[0] * goal][:goal]
    turns = 0
    for size in sorted((s for at, each in enumerate(row) if at != colour for s in each))[::-1]:
        gain = size - min(sizes)
        if converters and gain > 0:
            converters -= 1
        elif artifacts and gain > 1:
            artifacts -= 1
        else:
            break
        sizes[sizes.index(min(sizes))] = size
        turns += 1
    builders = lands + artifacts
    # Only a land or an artifact can start a pyramid.
    unstarted = max(0, sizes.count(0) - builders)
    need = LARGE * goal - sum(sizes)
    steps = min(need - LARGE * unstarted, builders + growers)
    return need - steps, turns + steps, builders + growers - steps
