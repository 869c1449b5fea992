"""The picture of a table that one viewer gets. The API, its schema and the pages all use it.

Fields are public: add to them, but never rename or remove one.
"""

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias, TypedDict

from attrs import frozen
from msgspec import UNSET, UnsetType

from ..rules.choices import Choose, Kind, Number, Text
from ..rules.values import Action, Mark, Outcome, View
from .clocks import Start
from .events import LeaveReason, OfferKind, Said
from .table import Status

Command: TypeAlias = Literal["undo", "draw", "offer", "resign", "rematch", "chat", "fork", "export"]


class ClockSettings(TypedDict, total=False):
    seconds: int
    increment: int
    per_move_seconds: int
    starts: Start


@frozen
class SeenChoice:
    """Send the `verb`, a space and the choice. The bounds are of a number, a count or a length."""

    kind: Kind
    verb: str
    minimum: int
    maximum: int
    items: tuple[str, ...]

    @classmethod
    def of(cls, family: Number | Choose | Text) -> "SeenChoice":
        minimum = 1 if isinstance(family, Text) else family.minimum
        items = family.items if isinstance(family, Choose) else ()
        return cls(family.kind, family.verb, minimum, family.maximum, items)


@frozen
class SeenAction:
    action: str
    label: str
    picks: tuple[str, ...]
    choice: SeenChoice | UnsetType = UNSET

    @classmethod
    def of(cls, action: Action) -> "SeenAction":
        choice = SeenChoice.of(action) if isinstance(action, Number | Choose | Text) else UNSET
        return cls(action.text, action.label, action.picks, choice)


@frozen
class Invited:
    person: str
    name: str


@frozen
class SeenPlayer:
    seat_name: str
    name: str | None
    bot: str | None
    left: LeaveReason | None
    person: str | None = None
    program: bool = False
    kept_for: Invited | None = None


@frozen
class SeenOutcome:
    winners: tuple[int, ...]
    reason: str
    text: str
    scores: tuple[float, ...] | None
    places: tuple[int, ...] | None
    lost: bool

    @classmethod
    def of(cls, outcome: Outcome, names: Sequence[str], draw: str) -> "SeenOutcome":
        """Its text calls the seats by these `names`, and is `draw` if nobody won or lost."""
        winners = [names[seat] for seat in outcome.winners]
        if outcome.lost:
            text = "Everyone loses." if len(names) > 1 else f"{names[0]} loses."
        elif len(winners) > 1:
            some = f"{', '.join(winners[:-1])} and {winners[-1]} win."
            text = "Everyone wins." if len(winners) == len(names) else some
        else:
            text = f"{winners[0]} wins." if winners else draw
        scores, places = outcome.scores or None, outcome.places or None
        return cls(outcome.winners, outcome.reason, text, scores, places, outcome.lost)


@frozen
class SeenOffer:
    kind: OfferKind
    seat: int
    waiting: tuple[int, ...]
    text: str
    to: int | None
    undoes: tuple[str, ...]
    revealed: bool


@frozen
class SeenHouseRule:
    id: str
    name: str
    options: dict[str, Any]
    note: str


@frozen
class ListedTable:
    """A table in a list."""

    id: str
    ruleset: str
    version: int
    status: Status
    seat: int | None
    to_act: tuple[int, ...]
    players: tuple[SeenPlayer, ...]
    outcome: SeenOutcome | None
    clock: ClockSettings | None
    takebacks: bool
    public: bool
    created: float
    title: str | None
    tags: dict[str, Any]
    """The API gives each tag that an extension has declared as a field of its own."""


@frozen
class SeenTable(ListedTable):
    """A table as one viewer sees it."""

    latest: int
    legal: tuple[SeenAction, ...]
    view: View
    marks: tuple[Mark, ...]
    offer: SeenOffer | None
    can: tuple[Command, ...]
    replaceable: tuple[int, ...]
    clocks: tuple[float, ...] | None
    chat: tuple[Said, ...] | None
    options: dict[str, Any]
    house_rules: tuple[SeenHouseRule, ...]
    secrets: bool
    rematch: str | None
    notices: tuple[str, ...]
    host: bool
    hints: bool
    analysis: bool
    shared: tuple[int, ...]
    outdated: bool
    running: tuple[int, ...]
    cancellable: bool
    lapsed: OfferKind | None
    auto: str | None
    answer: SeenAction | None
    teams: tuple[tuple[int, ...], ...]
