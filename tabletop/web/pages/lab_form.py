"""The lab's form: what it asks, and the question that the answers make."""

from typing import Any

from werkzeug.datastructures import MultiDict

from ...rules.registry import Registry
from ...rules.ruleset import Ruleset
from ...service.lab.planning import Path, Question, swept_values
from ...tables.refusals import Refused
from .fields import Field, fields_of, read_number

GAMES = (20, 50, 100, 200, 400)
SECONDS = (0.05, 0.1, 0.3, 1)


class LabForm:
    """`typed` starts as the defaults, under whatever is given."""

    def __init__(
        self, registry: Registry, ruleset: type[Ruleset[Any]], given: MultiDict[str, str]
    ) -> None:
        self._registry, self.ruleset = registry, ruleset
        self.levels = registry.levels_for(ruleset.id)
        self.house_rules = {rule.id: rule for rule in registry.house_rules_for(ruleset.id)}
        self.fields = {"": fields_of(ruleset, "option")} | {
            id: fields_of(rule, f"rule.{id}") for id, rule in self.house_rules.items()
        }
        self.ticked = list(dict.fromkeys(given.getlist("house_rule")))
        self.typed = {
            **{field.name: field.default for fields in self.fields.values() for field in fields},
            "mode": "apart",
            "seats": str(ruleset.min_seats),
            "level": "easy" if "easy" in self.levels else next(iter(self.levels), ""),
            "rival": "",
            "games": "100",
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
        seats, games = (self._whole(name) for name in ("seats", "games"))
        if not self.ruleset.min_seats <= seats <= self.ruleset.max_seats:
            raise Refused("bad-field", f"This game is not for {seats} seats.", "seats")
        options: dict[Path, list[Any]] = {
            (owner, field.option): self._values(owner, field)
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
            games,
            read_number(typed["seconds"], "Thinking time", "bots"),
        )

    def _whole(self, name: str) -> int:
        return int(read_number(self.typed[name], name.capitalize(), name))

    def _values(self, owner: str, field: Field) -> list[Any]:
        text = self.typed[field.name].strip()
        if swept := swept_values(self._registry, owner or self.ruleset.id, field.option, text):
            return swept
        return [text == "true" if field.kind == "boolean" else field.read({field.name: text})]
