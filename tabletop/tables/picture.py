"""The picture of a table that one viewer gets. The API, its schema and the pages all use it.

Fields are public: add to them, but never rename or remove one.
"""

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

from attrs import frozen
from msgspec import UNSET, Struct, UnsetType

from ..rules.choices import Choose, Kind, Number, Text
from ..rules.values import Action, Mark, Outcome, View
from .clocks import ClockSettings
from .events import LeaveReason, OfferKind, Said
from .table import Status

Command: TypeAlias = Literal["undo", "draw", "offer", "resign", "rematch", "chat", "fork", "export"]
_FAMILIES = (Number, Choose, Text)


@frozen
class SeenChoice:
    """Send the `verb`, a space and the choice: a number, some `items` with spaces between, or text.

    `minimum` and `maximum` bound the number, the count of items or the text's length.
    """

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


class SeenAction(Struct, frozen=True, gc=False):
    """Send the `action`. `label` says it in words, and `picks` are what a page would click."""

    action: str
    label: str
    picks: tuple[str, ...]
    choice: SeenChoice | UnsetType = UNSET
    """If it is there, this action stands for many, and its `action` is one of them."""

    @classmethod
    def of(cls, action: Action) -> "SeenAction":
        choice = SeenChoice.of(action) if isinstance(action, _FAMILIES) else UNSET
        return cls(action.text, action.label, action.picks, choice)


@frozen
class Invited:
    person: str
    name: str


@frozen
class SeenPlayer:
    seat_name: str
    name: str | None
    """Null while the seat is open."""
    bot: str | None
    """The level of the server's bot that plays it."""
    left: LeaveReason | None
    person: str | None = None
    """The id of the person who sits here."""
    program: bool = False
    """Whether that person is a program."""
    kept_for: Invited | None = None
    """The only person who may take this open seat."""


@frozen
class SeenOutcome:
    """With no `winners` it is a draw, unless everyone has `lost`."""

    winners: tuple[int, ...]
    reason: str
    text: str
    scores: tuple[float, ...] | None
    places: tuple[int, ...] | None
    """By seat and from 1. Like `scores`, it is null in a game that gives none."""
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
    """What a `seat` has offered, and the seats that it is `waiting` for.

    An undo has the version that it goes back `to`, the first 12 moves that it `undoes`, and whether
    they `revealed` a secret.
    """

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
    """The number of commits in what is shown."""
    status: Status
    seat: int | None
    """Your seat, counting from 0."""
    to_act: tuple[int, ...]
    """The seats that the game waits for."""
    players: tuple[SeenPlayer, ...]
    outcome: SeenOutcome | None
    clock: ClockSettings | None
    takebacks: bool
    public: bool
    created: float
    """In Unix seconds."""
    title: str | None
    tags: dict[str, Any]
    """The API gives each tag that an extension has declared as a field of its own."""


@frozen
class SeenTable(ListedTable):
    """A table as one viewer sees it, with the fields of `GET /api/tables/{id}`."""

    latest: int
    """The number of commits in the whole log."""
    legal: tuple[SeenAction, ...]
    """Your actions. Like `can`, it is empty at an earlier version."""
    view: View
    """What you see of the game."""
    marks: tuple[Mark, ...]
    offer: SeenOffer | None
    can: tuple[Command, ...]
    """What the server would let you do now."""
    replaceable: tuple[int, ...]
    """The seats that may be given to a bot."""
    clocks: tuple[float, ...] | None
    """Each seat's seconds now."""
    chat: tuple[Said, ...] | None
    """The last 100 lines, or null for a spectator."""
    options: dict[str, Any]
    house_rules: tuple[SeenHouseRule, ...]
    secrets: bool
    """Whether the game hides anything."""
    rematch: str | None
    """The next table's id."""
    notices: tuple[str, ...]
    """What the players should be told, such as that a bot keeps failing."""
    host: bool
    """Whether you are the host, as every device of the host's seat is."""
    hints: bool
    """Whether you may ask for a hint."""
    analysis: bool
    shared: tuple[int, ...]
    """The seats on your device, if several. `seat` is then the one to act, or that acted last."""
    outdated: bool
    """Whether its plugins have a newer edition."""
    running: tuple[int, ...]
    """The seats whose clocks run."""
    cancellable: bool
    """True for the host before the start, and for players too while a clock awaits a first move."""
    lapsed: OfferKind | None
    """The kind of an offer that a move has just left unanswered."""
    auto: str | None
    """Your standing answer."""
    answer: SeenAction | None
    """What you have answered in secret, while others have yet to."""
    teams: tuple[tuple[int, ...], ...]
    """The groups of seats that play together. It is empty if each is on its own."""
