"""An arena's results as a table, as JSON, and as the rows that the HTML page plots."""

import json
from collections.abc import Sequence
from io import StringIO
from shutil import get_terminal_size
from typing import Any

from attrs import frozen
from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table

from tabletop.rules.converter import to_plain
from tabletop.rules.game import Game
from tabletop.rules.options import shown_options

from .bout import Bout
from .measures import Estimate, Measures, change, measure

_HEADINGS = {
    "wins_by_seat": "Wins by seat",
    "wins_by_bot": "Wins by bot",
    "score_by_bot": "Score by bot",
    "balance": "Balance",
    "length": "Mean length",
    "endings": "How games ended",
}
_LABELS = {
    ("balance", "draws"): "Draws",
    ("balance", "first_player_advantage"): "First-player advantage",
    ("length", "turns"): "Turns",
    ("length", "actions"): "Actions",
}


@frozen
class Row:
    """One measure: its estimate in each variant, and what the house rules did to it."""

    label: str
    estimates: tuple[Estimate, ...]
    change: Estimate | None
    is_share: bool
    is_signed: bool

    def words(self, estimate: Estimate, signed: bool = False) -> tuple[str, str]:
        """The value and its interval, as in ("52%", "42 to 62")."""
        scale, digits, unit = (100, 0, "%") if self.is_share else (1, 1, "")
        form = f"{'+' if signed or self.is_signed else ''}z.{digits}f"
        value, low, high = (
            format(scale * number, form) for number in (estimate.value, estimate.low, estimate.high)
        )
        return value + unit, f"{low} to {high}"


class Report:
    """`games` are the plain game and, if asked for, the one with house rules; `sets` match them."""

    def __init__(self, games: Sequence[Game], sets: Sequence[Sequence[Bout]]) -> None:
        self.game = games[-1]
        self.sets = sets
        self.variants = [" + ".join(game.house_rules) or "plain" for game in games]
        self.measures = measure(sets, [self.game.seat_name(s) for s in range(self.game.seats)])
        self.change: Measures | None = change(*self.measures) if len(games) > 1 else None

    @property
    def method(self) -> str:
        first = self.sets[0][0]
        bots = [
            f"{level} ({name})" for level, name in zip(first.levels, first.players, strict=True)
        ]
        who = f"{len(bots)} seats, each {bots[0]}"
        if len(set(bots)) > 1:
            who = f"{' against '.join(bots)}, seats rotated"
        each = " of each" if self.change else ""
        games = f"{len(self.sets[0])} games{each}"
        return f"{games}; {who}; {first.seconds:g} s a turn; seed {first.seed}."

    @property
    def notes(self) -> list[str]:
        notes = ["Ranges are 95% intervals."]
        if self.change:
            notes.append("A change marked * has an interval that leaves out zero.")
        for variant, bouts in zip(self.variants, self.sets, strict=True):
            if any(bouts[0].learnt):
                notes.append(f"The bots use what was learnt for {variant}.")
        return [*notes, "A bot that runs out of time does not repeat its play exactly."]

    @property
    def groups(self) -> dict[str, list[Row]]:
        return {
            _HEADINGS[group]: [
                Row(
                    _LABELS.get((group, name), name),
                    tuple(measures[group][name] for measures in self.measures),
                    self.change[group][name] if self.change else None,
                    is_share=group != "length",
                    is_signed=(group, name) == ("balance", "first_player_advantage"),
                )
                for name in estimates
            ]
            for group, estimates in self.measures[0].items()
        }


def as_json(report: Report) -> str:
    game, first = report.game, report.sets[0][0]
    variants = [
        {
            "measures": to_plain(measures),
            "trained": any(bouts[0].learnt),
            "games": list(map(_game, bouts)),
        }
        for measures, bouts in zip(report.measures, report.sets, strict=True)
    ]
    document = {
        "ruleset": game.ruleset.id,
        "seats": game.seats,
        "options": shown_options(game.ruleset.options),
        "house_rules": [
            {"id": c.rule.id, "options": shown_options(c.options)} for c in game.chosen
        ],
        "bots": first.levels,
        "players": first.players,
        "seconds": first.seconds,
        "seed": first.seed,
        "plain": variants[0],
        "with_house_rules": variants[1] if report.change else None,
        "change": to_plain(report.change),
    }
    return json.dumps(document, indent=2) + "\n"


def _game(bout: Bout) -> dict[str, Any]:
    facts = {name: getattr(bout, name) for name in ("seed", "first_player", "turns", "actions")}
    return {"bots": bout.levels, **facts, **to_plain(bout.ending)}


def as_table(report: Report) -> str:
    table = Table("", box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in [*report.variants, *(["change"] if report.change else [])]:
        table.add_column(heading, no_wrap=True)
    for heading, rows in report.groups.items():
        table.add_row(heading)
        for row in rows:
            cells = ["{:>5} ({})".format(*row.words(estimate)) for estimate in row.estimates]
            if row.change:
                mark = " *" if row.change.excludes_zero else ""
                cells.append("{:>5} ({})".format(*row.words(row.change, signed=True)) + mark)
            table.add_row(Padding(row.label, (0, 0, 0, 2)), *cells)
    text = StringIO()
    width = max(get_terminal_size((100, 24)).columns, 90)
    console = Console(file=text, width=width, markup=False, emoji=False, color_system=None)
    console.print(
        f"{report.game.ruleset.name}: {report.method}\n", table, "", *report.notes, sep="\n"
    )
    return "".join(f"{line.rstrip()}\n" for line in text.getvalue().splitlines())
