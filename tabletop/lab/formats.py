"""A report as a table for a terminal, and as JSON."""

import json
from io import StringIO
from shutil import get_terminal_size
from typing import Any

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table

from ..rules.converter import to_plain
from .bouts import Bout
from .measures import Estimate
from .report import Report, Row, settings

_SIDE_BY_SIDE = 2
"""More variants than this get a line each."""


def as_json(report: Report) -> str:
    contest = report.contest
    results = [
        {"measures": to_plain(measures), "trained": each.is_trained, "games": [*map(_game, bouts)]}
        for each, measures, bouts in zip(report.variants, report.measures, report.sets, strict=True)
    ]
    variants: list[dict[str, Any]] = [
        {
            "name": variant.name,
            "options": variant.options[""],
            "house_rules": [
                {"id": id, "options": own} for id, own in variant.options.items() if id
            ],
            "against": variant.against,
            "change": to_plain(report.changes[place]),
            "mattered": to_plain(report.mattered[place]),
            "warning": report.doubts.get(place),
            **results[place],
        }
        for place, variant in enumerate(report.variants)
    ]
    ruled = next((place for place, each in enumerate(variants) if each["house_rules"]), 0)
    document = {
        "ruleset": report.variants[0].setup.ruleset.id,
        "seats": len(contest.lineup),
        "options": variants[0]["options"],
        "house_rules": variants[ruled]["house_rules"],
        "bots": contest.lineup,
        "players": [contest.players[level] for level in contest.lineup],
        "seconds": contest.seconds,
        "seed": contest.seed,
        "plain": results[0],
        "with_house_rules": results[ruled] if ruled else None,
        "change": variants[ruled]["change"],
        "variants": variants,
    }
    return json.dumps(document, indent=2) + "\n"


def _game(bout: Bout) -> dict[str, Any]:
    facts = {name: getattr(bout, name) for name in ("seed", "first_player", "turns", "actions")}
    effects = {"effects": to_plain(bout.effects)} if bout.setup.house_rules else {}
    return {"bots": bout.levels, **facts, **to_plain(bout.ending), **effects}


def as_table(report: Report) -> str:
    text = StringIO()
    width = max(get_terminal_size((100, 24)).columns, 90)
    console = Console(file=text, width=width, markup=False, emoji=False, color_system=None)
    table = _side_by_side(report) if len(report.variants) <= _SIDE_BY_SIDE else _stacked(report)
    console.print(f"{report.contest.title}: {report.method}\n", table, "", sep="\n")
    for variant in report.variants:
        console.print(f"Options of {variant.name}: {settings(variant)}")
    console.print(*report.notes, sep="\n")
    for name, sentences in report.findings.items():
        console.print(f"\n{name}:", *sentences)
    for place, words in report.doubts.items():
        console.print(f"\nWarning: {words}")
        if (variant := report.variants[place]).trainable and variant.training_command:
            console.print(
                "Training may help. Give it and the arena the same --data-dir and plugins:"
            )
            console.print(f"  {variant.training_command}", soft_wrap=True)
    return "".join(f"{line.rstrip()}\n" for line in text.getvalue().splitlines())


def _side_by_side(report: Report) -> Table:
    names = [variant.name for variant in report.variants]
    table = _table(*names, *["change"] * (len(names) - 1))
    for heading, rows in report.groups.items():
        table.add_row(heading)
        for row in rows:
            cells = [_cell(row, estimate) for estimate in row.estimates]
            cells += [_cell(row, change, is_change=True) for change in row.changes[1:]]
            table.add_row(Padding(row.label, (0, 0, 0, 2)), *cells)
    return table


def _stacked(report: Report) -> Table:
    table = _table("value", "change")
    for heading, rows in report.groups.items():
        table.add_row(heading)
        for row in rows:
            table.add_row(Padding(row.label, (0, 0, 0, 2)))
            for each, estimate, change in zip(
                report.variants, row.estimates, row.changes, strict=True
            ):
                if estimate:
                    cells = _cell(row, estimate), _cell(row, change, is_change=True)
                    table.add_row(Padding(each.name, (0, 0, 0, 4)), *cells)
    return table


def _table(*headings: str) -> Table:
    table = Table("", box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in headings:
        table.add_column(heading, no_wrap=True)
    return table


def _cell(row: Row, estimate: Estimate | None, is_change: bool = False) -> str:
    if estimate is None:
        return ""
    mark = " *" if is_change and estimate.excludes_zero else ""
    return "{:>5} ({})".format(*row.words(estimate, is_change)) + mark
