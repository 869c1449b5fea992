"""What can happen at a table, whatever the game. Names and fields are the storage format."""

from typing import Any, Literal, TypeAlias

from attrs import field

from ..rules.events import EventTypes, event
from ..rules.registry import Setup
from ..rules.values import Outcome
from .clocks import Clock

OfferKind: TypeAlias = Literal["undo", "draw", "rematch"]
LeaveReason: TypeAlias = Literal["resigned", "time", "idle"]
Restriction: TypeAlias = Literal[
    "no-copies", "no-hints", "no-takebacks", "no-bot-draws", "no-guests", "no-idling", "no-cancel"
]
"""What a table forbids until its game is over."""


@event("created")
class Created:
    """The first event of a table, which `plan_matches` makes for `open_match`."""

    setup: Setup
    clock: Clock | None
    takebacks: bool
    public: bool


# Version 1 did not tell a cookie from a token, and listing a token's table harms nobody.
@event("host-key-added", version=2, upcast={1: lambda fields: {**fields, "browser": True}})
class HostKeyAdded:
    key: str
    browser: bool
    """Whether the key is a person's id, as in `KeyAdded`."""


@event("seated")
class Seated:
    seat: int
    name: str
    bot: str | None


@event("key-added")
class KeyAdded:
    """What acts for the seat: the hash of a token or, if `browser` is true, a person's id."""

    seat: int
    key: str
    browser: bool


@event("started")
class Started:
    """Every seat is filled, and the clocks run."""


@event("asked")
class Asked:
    """The game has moved on to these seats. Stored so that a fold never has to ask the rules."""

    seats: tuple[int, ...]
    new_turn: bool
    revealed: bool


@event("finished", version=2, upcast={1: lambda fields: fields})
class Finished:
    winners: tuple[int, ...]
    reason: str
    scores: tuple[float, ...] = ()
    places: tuple[int, ...] = ()
    lost: bool = False

    @classmethod
    def of(cls, outcome: Outcome) -> "Finished":
        return cls(outcome.winners, outcome.reason, outcome.scores, outcome.places, outcome.lost)

    @property
    def outcome(self) -> Outcome:
        return Outcome(
            self.winners, self.reason, scores=self.scores, places=self.places, lost=self.lost
        )


@event("offered")
class Offered:
    seat: int
    kind: OfferKind
    to: int | None


@event("draw-offered")
class DrawOffered:
    """Unlike an `Offered`, it stands until somebody whom it waits for moves in their own turn."""

    seat: int


@event("answered")
class Answered:
    seat: int
    accept: bool


@event("rewound")
class Rewound:
    """The game is as it was at version `to`, and if `clocks` is true so are they."""

    to: int
    clocks: bool


@event("left")
class Left:
    seat: int
    why: LeaveReason


@event("taken-over")
class TakenOver:
    seat: int
    bot: str


@event("credited")
class Credited:
    """The server was down for this long while the clocks ran."""

    milliseconds: int


@event("said")
class Said:
    seat: int
    text: str


@event("rematched")
class Rematched:
    table: str


@event("bot-failed")
class BotFailed:
    seat: int
    cause: str


@event("imported")
class Imported:
    """The game came from a file. If it is unfinished, its people must sit down again."""

    replay_only: bool


@event("repinned")
class Repinned:
    """The whole game, its past included, is from now on folded by these editions."""

    setup: Setup


@event("bots-restarted")
class BotsRestarted:
    """The plugins were edited, so the bots that had stopped try again."""


@event("analysis-begun")
class AnalysisBegun:
    """Nobody will sit here. The host moves for every seat, and nothing is secret."""


@event("shared")
class Shared:
    """The seat is played on the device of the seat `holder`, whose keys act for both."""

    seat: int
    holder: int


@event("commented")
class Commented:
    at: int
    text: str


@event("unseated")
class Unseated:
    seat: int


@event("withdrawn")
class Withdrawn:
    """The seat has taken back its own offer."""

    seat: int


@event("retracted")
class Retracted:
    """The rewind before it takes back the seat's secret answer, and disturbs nobody else."""

    seat: int


@event("auto-set")
class AutoSet:
    """The action that the server plays for the seat, or None for no longer."""

    seat: int
    action: str | None


@event("abandoned")
class Abandoned:
    """The game was called off, and has no result."""

    absent: int | None = None
    """The seat that never came, or was taken out of the game, if that is why."""


def _tagged(fields: dict[str, Any]) -> dict[str, Any]:
    """Version 1 had a field for each of two tags, and implied their restrictions."""
    implied = {"rated": {"no-guests", "no-idling"}, "tournament": {"no-cancel"}}
    tags = {name: fields[name] for name in implied if fields.get(name)}
    fair = {"no-copies", "no-hints", "no-takebacks", "no-bot-draws"}
    restrictions = sorted({each for name in tags for each in implied[name] | fair})
    return {"title": fields.get("title"), "restrictions": restrictions, "tags": tags}


@event("billed", version=2, upcast={1: _tagged})
class MetadataSet:
    title: str | None = None
    restrictions: tuple[Restriction, ...] = ()
    tags: dict[str, bool | str] = field(factory=dict)
    """What extensions know the table by. They mean nothing to the table."""


@event("kept")
class SeatReserved:
    """Only this person may take the seat."""

    seat: int
    person: str
    name: str


@event("declined")
class Declined:
    seat: int


def _with_reminders(fields: dict[str, Any]) -> dict[str, Any]:
    fields["wants_reminders"] = fields.pop("wants_notices")
    return fields


@event("introduced", version=2, upcast={1: _with_reminders})
class ProfileChanged:
    """What the table must know of the seat's person, since a fold reads no other log."""

    seat: int
    name: str
    is_program: bool
    wants_reminders: bool


@event("person-replaced")
class PersonReplaced:
    """Whatever the `old` person had here, as a player, a host or a guest, the `new` one has."""

    old: str
    new: str
    name: str


@event("keys-revoked")
class KeysRevoked:
    keys: tuple[str, ...]


@event("warned")
class Reminded:
    """The seat's time is running out. It is recorded once, for a person who wants reminders."""

    seat: int


@event("line-hidden")
class LineHidden:
    number: int
    """Of the line in the table's chat, from 1."""


TABLE_EVENTS = EventTypes(
    {
        "": (
            AnalysisBegun, Commented, Shared, DrawOffered,
            Created, HostKeyAdded, Seated, KeyAdded, Started, Asked, Finished, Offered, Answered,
            Rewound, Left, TakenOver, Credited, Said, Rematched, BotFailed, Imported, Repinned,
            BotsRestarted, Unseated, Withdrawn, Retracted, AutoSet, Abandoned, MetadataSet,
            SeatReserved, Declined, ProfileChanged, KeysRevoked, Reminded, LineHidden,
            PersonReplaced,
        )
    }
)  # fmt: skip
