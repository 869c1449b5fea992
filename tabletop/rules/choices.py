"""Actions with a choice in them. Each stands for a family of texts that nothing ever lists."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import ClassVar, Literal, TypeAlias

from attrs import Factory, field, frozen
from attrs.validators import instance_of, matches_re

from .rng import Rng
from .text import has_control_character
from .values import Action

Kind: TypeAlias = Literal["number", "choose", "text"]

CANDIDATES = 20
"""How many of a family's members a search considers, at most."""
LONGEST_TEXT = 200
_LARGEST = 10**15
"""A page's script counts exactly up to here."""
_WHOLE_NUMBER = re.compile(r"-?[0-9]{1,16}")


def _words(items: Iterable[str]) -> tuple[str, ...]:
    if isinstance(items, str):
        raise TypeError("give a list of strings, not one string")
    return tuple(items)


@frozen
class Family(Action):
    """An `Action` with a choice in it. `legal` lists it once, and the page gives it a control.

    `decide` gets the `verb`, a space and the choice, in one canonical form. The `label` is on the
    control's button, and with `picks` the control waits until those are picked. `text` is one legal
    choice, and `kind` is "number", "choose" or "text". One with nothing to choose is left out. The
    built-in bots weigh up to 20 ways to choose.
    """

    kind: ClassVar[Kind]

    verb: str = field(validator=matches_re(r"\S+"))
    label: str = field(
        default=Factory(lambda self: self.verb.capitalize(), takes_self=True), kw_only=True
    )
    picks: tuple[str, ...] = field(
        default=Factory(lambda self: (self.verb,), takes_self=True), kw_only=True
    )
    text: str = field(init=False)

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "text", self._text(self._first()))

    def __bool__(self) -> bool:
        """Whether it has any member. One that has none is left out of a seat's actions."""
        return True

    def member(self, text: str) -> Action | None:
        """The plain action that the text means, or None if it is not allowed."""
        verb, _, rest = text.partition(" ")
        chosen = self._read(rest) if verb == self.verb else None
        return None if chosen is None else self._member(chosen)

    def draw(self, rng: Rng) -> str:
        return self._text(self._random(rng))

    def _text(self, chosen: str) -> str:
        return f"{self.verb} {chosen}".rstrip()

    def _member(self, chosen: str) -> Action:
        return Action(self._text(chosen), f"{self.label} {chosen}".rstrip(), self.picks)

    def _first(self) -> str:
        """The plainest choice, if there is any, or ValueError if the family is past a limit."""
        raise NotImplementedError

    def _read(self, given: str) -> str | None:
        """The canonical form of a choice, if it is allowed."""
        raise NotImplementedError

    def _random(self, rng: Rng) -> str:
        raise NotImplementedError

    def _wanted(self) -> str:
        """What it takes, to follow "and then"."""
        raise NotImplementedError


@frozen
class Number(Family):
    """A whole number from `minimum` to `maximum`, both allowed.

    >>> Number("bid", 0, 299).member("bid 0120").text
    'bid 120'
    """

    kind = "number"

    minimum: int = field(validator=instance_of(int))
    maximum: int = field(validator=instance_of(int))

    def __bool__(self) -> bool:
        return self.minimum <= self.maximum

    def _first(self) -> str:
        if max(abs(self.minimum), abs(self.maximum)) > _LARGEST:
            raise ValueError(f"{self.verb} cannot run from {self.minimum} to {self.maximum}")
        return str(self.minimum)

    def _read(self, given: str) -> str | None:
        fits = _WHOLE_NUMBER.fullmatch(given) and self.minimum <= int(given) <= self.maximum
        return str(int(given)) if fits else None

    def _random(self, rng: Rng) -> str:
        return str(self.minimum + rng.below(self.maximum - self.minimum + 1))

    def _wanted(self) -> str:
        return f"a whole number from {self.minimum} to {self.maximum}"


@frozen
class Choose(Family):
    """From `minimum` to `maximum` of the `items`, or with no maximum exactly `minimum`.

    Each item is one word. It is a pick on the board, or else gets a button.

    >>> Choose("pass", ["a", "b", "c"], 2).member("pass c a").text
    'pass a c'
    """

    kind = "choose"

    items: tuple[str, ...] = field(converter=_words)
    minimum: int = field(validator=instance_of(int))
    maximum: int = field(
        default=Factory(lambda self: self.minimum, takes_self=True), validator=instance_of(int)
    )

    def __bool__(self) -> bool:
        return self.minimum <= min(self.maximum, len(self.items))

    def _first(self) -> str:
        if " ".join(self.items).split() != list(self.items):
            raise ValueError(f"each of the items of {self.verb} must be one word")
        if min(self.minimum, self.maximum) < 0:
            raise ValueError(f"{self.verb} cannot take fewer than no items")
        return self._in_order(self.items[: self.minimum])

    def _read(self, given: str) -> str | None:
        chosen = given.split(maxsplit=self.maximum)
        fits = self.minimum <= len(chosen) <= self.maximum
        return self._in_order(chosen) if fits and Counter(chosen) <= Counter(self.items) else None

    def _random(self, rng: Rng) -> str:
        count = self.minimum + rng.below(min(self.maximum, len(self.items)) - self.minimum + 1)
        left = list(self.items)
        return self._in_order([left.pop(rng.below(len(left))) for _ in range(count)])

    def _wanted(self) -> str:
        count = f"{self.minimum} to " if self.minimum < self.maximum else ""
        return f"{count}{self.maximum} of {' '.join(self.items)}"

    def _member(self, chosen: str) -> Action:
        label = f"{self.label}: {', '.join(chosen.split()) or 'none'}"
        return Action(self._text(chosen), label, (*self.picks, *chosen.split()))

    def _in_order(self, chosen: Iterable[str]) -> str:
        return " ".join(sorted(chosen, key=self.items.index))


@frozen
class Text(Family):
    """A line of up to `maximum` characters (200 at most). A bot says one of the `examples`.

    >>> Text("clue", 20).member("clue  deep   water").text
    'clue deep water'
    """

    kind = "text"

    maximum: int = field(validator=instance_of(int))
    examples: tuple[str, ...] = field(default=("?",), kw_only=True, converter=_words)

    def _first(self) -> str:
        if not 1 <= self.maximum <= LONGEST_TEXT:
            raise ValueError(f"the maximum of {self.verb} must be from 1 to {LONGEST_TEXT}")
        if not self.examples or any(self._read(each) != each for each in self.examples):
            raise ValueError(f"{self.verb} needs examples, each {self._wanted()}")
        return self.examples[0]

    def _read(self, given: str) -> str | None:
        line = " ".join(given.split())
        return line if 0 < len(line) <= self.maximum and not has_control_character(line) else None

    def _random(self, rng: Rng) -> str:
        return rng.choice(self.examples)

    def _wanted(self) -> str:
        return f"a line of 1 to {self.maximum} characters, with no control character"


def advice_on(family: Family) -> str:
    return f"Send “{family.verb}”, a space and then {family._wanted()}."


def find(actions: Sequence[Action], text: str) -> Action | None:
    """The action that the text plays, which may be a member of a family."""
    for action in actions:
        if isinstance(action, Family):
            if member := action.member(text):
                return member
        elif action.text == text:
            return action
    return None


def is_forced(actions: tuple[Action, ...]) -> bool:
    """Whether a person has only one thing that they could do."""
    return len(actions) == len(candidates(actions)) == 1 and not isinstance(actions[0], Text)


def candidates(actions: tuple[Action, ...]) -> tuple[Action, ...]:
    """The actions, with each family replaced by some of its members."""
    if set(map(type, actions)) <= {Action}:
        return actions
    spreads = (_spread(each) if isinstance(each, Family) else (each,) for each in actions)
    return tuple([action for spread in spreads for action in spread])


@lru_cache(maxsize=1024)
def _spread(family: Family) -> tuple[Action, ...]:
    """Always the same members, so that a search can come back to each."""
    if isinstance(family, Number):
        low, span = family.minimum, family.maximum - family.minimum
        steps = min(span, CANDIDATES - 1)
        chosen = [str(low + span * step // (steps or 1)) for step in range(steps + 1)]
    elif isinstance(family, Text):
        chosen = list(family.examples)
    else:
        rng = Rng(family.verb)
        chosen = [family._first(), *(family._random(rng) for _ in range(4 * CANDIDATES))]
    return tuple(map(family._member, list(dict.fromkeys(chosen))[:CANDIDATES]))
