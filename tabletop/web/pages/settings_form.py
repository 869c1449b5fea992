"""The new-table form: what it asks, what was typed into it, and the table that this describes."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from typing import Any, ClassVar

from attrs import frozen
from werkzeug.datastructures import FileStorage, MultiDict

from ...rules.errors import PluginError, SetupError
from ...rules.options import Remark
from ...rules.registry import Registry
from ...rules.ruleset import Ruleset
from ...service.tables.opening import NewTable
from ...service.text import decode_text
from ...tables.bot_seat import BotSeat
from ...tables.clocks import DAY_SECONDS, MAX_SECONDS, AskedClock
from ...tables.refusals import Refused
from . import words
from .fields import Field, read_number

CLOCKS: dict[str, Any] = {
    "3+2": {"seconds": 180, "increment": 2},
    "5+3": {"seconds": 300, "increment": 3},
    "10+5": {"seconds": 600, "increment": 5},
    "30+20": {"seconds": 1800, "increment": 20},
    "1d": {"per_move_seconds": DAY_SECONDS},
    "3d": {"per_move_seconds": 3 * DAY_SECONDS},
    "14d": {"per_move_seconds": 14 * DAY_SECONDS},
}
UNITS = {"seconds": 1, "minutes": 60, "hours": 3600, "days": DAY_SECONDS}


@frozen
class Replaced:
    """Text in a document's box that an uploaded file has taken the place of."""

    text: str
    filename: str


class SettingsForm:
    """It starts with the defaults. `typed` holds text, so that a refusal can give it all back."""

    clock_choices: ClassVar = {
        "": "No clock",
        **{value: words.clock(clock) for value, clock in CLOCKS.items()},
        "increment": "Custom: time for the game…",
        "per-move": "Custom: time for each move…",
    }
    unit_choices: ClassVar = {unit: unit for unit in UNITS}

    def __init__(self, registry: Registry, ruleset: type[Ruleset[Any]], name: str) -> None:
        self.ruleset = ruleset
        self.seat_names = _seat_names(registry, ruleset)
        self.teams = _teams(registry, ruleset)
        self.levels = registry.opponents_for(ruleset.id)
        self.fields = Field.of(ruleset, "option")
        self.house_rules = {rule.id: rule for rule in registry.house_rules_for(ruleset.id)}
        self.rule_fields = {
            id: Field.of(rule, f"rule.{id}") for id, rule in self.house_rules.items()
        }
        rival = str(BotSeat(words.usual_level(self.levels)))
        self.seats = ["me", *[rival] * (ruleset.min_seats - 1)]
        self.guests: list[str] = []
        self.ticked: list[str] = []
        self.replaced: dict[str, Replaced] = {}
        self.typed = {"name": name, "takebacks": "on"} | {
            field.name: field.default
            for field in self._all_fields()
            if field.kind != "boolean" or field.schema["default"]
        }

    def fill(self, form: MultiDict[str, str], files: MultiDict[str, FileStorage]) -> None:
        """An uploaded document takes the place of a pasted one, which is kept in `replaced`."""
        self.seats = [seat for seat in form.getlist("seat") if seat]
        named = zip(form.getlist("seat"), form.getlist("guest"), strict=False)
        self.guests = [name for seat, name in named if seat]
        self.ticked = list(dict.fromkeys(form.getlist("house_rule")))
        # Browsers send each line end as two characters, which would count against a size limit.
        self.typed = {name: text.replace("\r\n", "\n") for name, text in form.items()}
        for field in self._all_fields():
            if file := files.get(field.own_name):
                pasted, uploaded = self.typed.get(field.own_name, ""), _text_in(file, field)
                self.typed[field.own_name] = uploaded
                if pasted.strip() not in ("", uploaded.strip()):
                    self.replaced[field.name] = Replaced(pasted, file.filename or "")

    @property
    def rule_order(self) -> list[str]:
        """The ticked house rules in their order, then the rest."""
        return [
            id for id in dict.fromkeys([*self.ticked, *self.house_rules]) if id in self.house_rules
        ]

    @property
    def documents(self) -> str:
        """A fingerprint of what was pasted or uploaded; empty if nothing was."""
        texts = "".join(self.typed.get(field.own_name, "").strip() for field in self._all_fields())
        return texts and sha256(texts.encode()).hexdigest()

    def clashing(self, id: str) -> list[str]:
        """Either of two rules may be the one that names the other."""
        rules = self.house_rules
        return [
            other for other in rules if other in rules[id].clashes or id in rules[other].clashes
        ]

    def new_table(self, flags: Iterable[str]) -> NewTable:
        rules = [
            {"id": id, "options": self._read(self.rule_fields.get(id, ()))} for id in self.ticked
        ]
        return NewTable(
            self.ruleset.id,
            read_seats(self.seats)[0],
            self.typed.get("title", "").strip() or None,
            options=self._read(self.fields),
            house_rules=tuple(rules),
            clock=self._clock(),
            flags={name: name in self.typed for name in flags},
            takebacks="takebacks" in self.typed,
            public="public" in self.typed,
        )

    def place_of(self, refusal: Refused) -> str:
        """The name of the field that a refusal stands beside; empty for the form as a whole."""
        places = {name: name for name in ("name", "title", "seats", "house_rules", "clock")}
        places |= {field.name: field.name for field in self._all_fields()}
        places |= {field.option: field.name for field in self.fields}
        return places.get(refusal.field or "", "")

    def box_of(self, said: str) -> str | None:
        """The box whose text a problem or a note points into, if it does."""
        if not isinstance(said, Remark):
            return None
        of_rules = (field for id in self.ticked for field in self.rule_fields.get(id, ()))
        boxes = (
            field.own_name for field in (*self.fields, *of_rules) if field.option == said.option
        )
        return next((box for box in boxes if self.typed.get(box, "").strip()), None)

    def _all_fields(self) -> list[Field]:
        return [*self.fields, *(field for fields in self.rule_fields.values() for field in fields)]

    def _read(self, fields: Iterable[Field]) -> dict[str, object]:
        return {field.option: field.read(self.typed) for field in fields}

    def _clock(self) -> AskedClock | None:
        match self.typed.get("clock", ""):
            case "increment":
                total = self._seconds("minutes", "Minutes each", "minutes", 1, MAX_SECONDS)
                added = self._seconds("increment", "Seconds added", "seconds", 0, DAY_SECONDS)
                return AskedClock(total, added)
            case "per-move":
                unit = unit if (unit := self.typed.get("unit")) in UNITS else "seconds"
                each = self._seconds("per_move", "Time for a move", unit, 1, MAX_SECONDS)
                return AskedClock(per_move_seconds=each)
            case preset:
                return AskedClock(**CLOCKS[preset]) if preset in CLOCKS else None

    def _seconds(self, name: str, label: str, unit: str, least: int, most: int) -> int:
        """A field's time in seconds. A refusal speaks in the unit that the field is in."""
        number = read_number(self.typed.get(name) or "0", label, "clock")
        seconds = round(number * UNITS[unit])
        if seconds > most:
            fault = f"can be at most {most // UNITS[unit]:,} {unit}"
        elif seconds >= least:
            return seconds
        elif not least:
            fault = "cannot be less than 0"
        else:
            fault = "must be more than 0" if number <= 0 else f"is too short: {number:g} {unit}"
        raise Refused("bad-field", f"{label} {fault}.", "clock")


@lru_cache(maxsize=64)
def _seat_names(registry: Registry, ruleset: type[Ruleset[Any]]) -> dict[int, str]:
    """The names that seats have however many play, under the default options."""
    names: dict[int, set[str]] = {}
    for seats in {ruleset.min_seats, ruleset.max_seats}:
        with suppress(SetupError, PluginError):
            for seat, name in enumerate(registry.new_game(ruleset.id, seats)[0].seat_names):
                names.setdefault(seat, set()).add(name)
    fixed = {seat: found.pop() for seat, found in names.items() if len(found) == 1}
    return {seat: name for seat, name in fixed.items() if not name.endswith(f" {seat + 1}")}


@lru_cache(maxsize=64)
def _teams(registry: Registry, ruleset: type[Ruleset[Any]]) -> list[str]:
    """Who plays with whom, a sentence for each number of players. A tick box may decide it."""
    if ruleset.partnerships is Ruleset.partnerships:
        return []

    def teams(seats: int, **options: bool) -> tuple[tuple[int, ...], ...]:
        with suppress(SetupError, PluginError):
            return registry.new_game(ruleset.id, seats, options)[0].teams
        return ()

    boxes = [field for field in Field.of(ruleset, "option") if field.kind == "boolean"]
    said = []
    for seats in range(ruleset.min_seats, ruleset.max_seats + 1):
        found, condition = teams(seats), ""
        for box in boxes:
            ticked, unticked = (teams(seats, **{box.option: each}) for each in (True, False))
            if bool(ticked) != bool(unticked):
                found = ticked or unticked
                condition = f" and “{box.schema['title']}” {'ticked' if ticked else 'unticked'}"
        sides = [words.listing(str(seat + 1) for seat in side) for side in found]
        if len(sides) > 1:
            teamed = f"seats {sides[0]} play against {', and against '.join(sides[1:])}"
            said.append(f"With {seats} players{condition}, {teamed}.")
        elif sides:
            said.append(f"Everyone is on one team{condition.replace('and', 'with', 1)}.")
    return list(dict.fromkeys(said))


def read_seats(chosen: list[str]) -> tuple[tuple[str, ...], int | None]:
    """The seats as the service takes them, and which of them is the visitor's."""
    if chosen.count("me") > 1:
        raise Refused("bad-field", "You can take only one seat.", "seats")
    seats = tuple("human" if seat == "me" else seat for seat in chosen)
    return seats, chosen.index("me") if "me" in chosen else None


def _text_in(file: FileStorage, field: Field) -> str:
    try:
        text = decode_text(file.read())
    except ValueError as error:
        raise Refused("bad-file", str(error), field.name) from None
    if not text.strip():
        raise Refused("bad-file", "That file is empty.", field.name)
    return text.replace("\r\n", "\n").replace("\r", "\n")
