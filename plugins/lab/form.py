"""The lab's form: what it asks, and the question that the answers make."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from werkzeug.datastructures import MultiDict

from tabletop import Ruleset, SetupError
from tabletop.extend import Field, Refused, Registry

from .planning import GAMES, SEARCH_CPU_MINUTES, Path, Question
from .values import listed_values


class LabForm:
    """`typed` starts as the defaults, under whatever is given."""

    def __init__(
        self, registry: Registry, ruleset: type[Ruleset[Any]], given: MultiDict[str, str]
    ) -> None:
        self.ruleset = ruleset
        self.levels = registry.levels_for(ruleset.id)
        self.house_rules = {rule.id: rule for rule in registry.house_rules_for(ruleset.id)}
        self.fields = {"": Field.of(ruleset, "option")} | {
            id: Field.of(rule, f"rule.{id}") for id, rule in self.house_rules.items()
        }
        self.ticked = list(dict.fromkeys(given.getlist("house_rule")))
        self.typed = {
            **{field.name: field.default for fields in self.fields.values() for field in fields},
            "mode": "apart",
            "seats": str(ruleset.min_seats),
            "level": "easy" if "easy" in self.levels else next(iter(self.levels), ""),
            "rival": "",
            "aim": "compare",
            "games": str(GAMES),
            "cpu_minutes": str(SEARCH_CPU_MINUTES),
            "seconds": "0.1",
            **given.to_dict(),
        }

    def choices(self, field: Field) -> dict[str, str] | None:
        """For an option with few values: each of them, and all of them as a sweep."""
        if field.kind == "boolean":
            return {"true": "Yes", "false": "No", "true,false": "Try both"}
        if field.kind == "choice" or (field.kind == "document" and field.choices):
            return field.choices | {",".join(field.choices): "Try each"}
        return None

    def question(self) -> Question:
        typed = self.typed
        seats, is_search = int(read_number("seats", "Seats", typed)), typed["aim"] == "balance"
        if not self.ruleset.min_seats <= seats <= self.ruleset.max_seats:
            raise Refused("bad-field", f"This game is not for {seats} seats.", "seats")
        options: dict[Path, list[Any]] = {
            (owner, field.option): self._values(field)
            for owner in ("", *self.ticked)
            for field in self.fields.get(owner, ())
        }
        is_apart = typed["mode"] == "apart"
        return Question(
            self.ruleset.id,
            seats,
            () if is_apart else self.ticked,
            self.ticked if is_apart else (),
            options,
            [typed["level"], *[typed["rival"] or typed["level"]] * (seats - 1)],
            None if is_search else int(read_number("games", "Games", typed)),
            read_number("seconds", "Thinking time", typed),
            cpu_minutes=read_number("cpu_minutes", "CPU time", typed),
            is_search=is_search,
        )

    def _values(self, field: Field) -> list[Any]:
        text = self.typed[field.name].strip()
        try:
            if listed := listed_values(field, text):
                return listed
        except SetupError as error:
            raise Refused("bad-field", str(error), field.name) from None
        if field.kind in ("integer", "number") and re.search(r"\d[-,.\s]", text):
            forms = "a number, a list such as 3 5 7, or a range such as 0-20"
            raise Refused("bad-field", f"{field.schema['title']} must be {forms}.", field.name)
        return [text == "true" if field.kind == "boolean" else field.read({field.name: text})]


def read_number(name: str, label: str, typed: Mapping[str, str]) -> float:
    with suppress(ValueError):
        if abs(number := float(typed.get(name, ""))) < 1e15:
            return number
    raise Refused("bad-field", f"{label} must be a number of at most 15 digits.", name)
