"""A report as a table for a terminal, and as JSON."""

from io import StringIO
from shutil import get_terminal_size
from typing import Any

import msgspec
from attrs import asdict
from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table

from .answer import answer, findings
from .contest import Contest, Played
from .report import Report, Row

_SIDE_BY_SIDE = 2
"""More variants than this get a line each."""


def as_json(report: Report) -> str:
    contest, search = report.contest, report.search
    variants = [_variant(report, place) for place in range(len(report.variants))]
    ruled = next((place for place, each in enumerate(variants) if each["house_rules"]), 0)
    results = [{key: each[key] for key in ("measures", "trained", "games")} for each in variants]
    document = {
        "answer": answer(report),
        "ruleset": report.variants[0].setup.ruleset.id,
        "seats": len(contest.lineup),
        "options": variants[0]["options"],
        "house_rules": variants[ruled]["house_rules"],
        "bots": contest.lineup,
        "players": [contest.players[level] for level in contest.lineup],
        "seconds": contest.seconds,
        "seed": contest.seed,
        "balance": search
        and {"fairest": search.fairest, "open": search.open, "settled": not search.stage},
        "plain": results[0],
        "with_house_rules": results[ruled] if ruled else None,
        "change": variants[ruled]["change"],
        "variants": variants,
    }
    return msgspec.json.format(msgspec.json.encode(document)).decode() + "\n"


def _variant(report: Report, place: int) -> dict[str, Any]:
    variant = report.variants[place]
    measures: dict[str, Any] = {}
    change: dict[str, Any] = {}
    for (group, name), row in report.rows.items():
        for found, figures in ((measures, row.estimates), (change, row.changes)):
            if place in figures:
                found.setdefault(group, {})[name] = figures[place]
    return {
        "name": variant.name,
        "options": variant.options[""],
        "house_rules": [{"id": id, "options": own} for id, own in variant.options.items() if id],
        "against": variant.against,
        "change": change or None,
        "mattered": measures.pop("mattered", None),
        "warning": next((words for words, of in report.warnings.items() if place in of), None),
        "measures": measures,
        "trained": variant.is_trained,
        "games": [_game(report.contest, game) for game in report.sets[place]],
    }


def _game(contest: Contest, game: Played) -> dict[str, Any]:
    facts = {name: getattr(game, name) for name in ("first_player", "turns", "actions")}
    effects = {"effects": game.effects} if contest.variant_of(game.index).setup.house_rules else {}
    asked = {"bots": contest.levels_of(game.index), "seed": contest.seed_of(game.index)}
    return asked | facts | asdict(game.ending, recurse=False) | effects


def as_table(report: Report) -> str:
    text = StringIO()
    width = max(get_terminal_size((100, 24)).columns, 90)
    console = Console(file=text, width=width, markup=False, emoji=False, color_system=None)
    is_stacked = len(report.variants) > _SIDE_BY_SIDE or report.search
    console.print(answer(report), end="\n\n")
    for name, words in findings(report).items():
        console.print(f"{name}: {words}", end="\n\n")
    console.print(f"{report.contest.title}: {report.method}\n")
    console.print(_stacked(report) if is_stacked else _side_by_side(report), "")
    for name, options in report.options.items():
        console.print(f"Options of {name}: {options}")
    console.print(*report.notes, sep="\n")
    for words, places in report.warnings.items():
        console.print(f"\nWarning: {words}")
        if (variant := report.variants[places[0]]).trainable and variant.training_command:
            console.print("Training may help. Give both commands the same --data-dir and plugins:")
            console.print(f"  {variant.training_command}", soft_wrap=True)
    return "".join(f"{line.rstrip()}\n" for line in text.getvalue().splitlines())


def _side_by_side(report: Report) -> Table:
    names = report.names
    table = _table(*names, *["change"] * (len(names) - 1))
    for heading, rows in report.groups.items():
        table.add_row(heading)
        for row in rows:
            cells = [_cell(row, place) for place in range(len(names))]
            cells += [_cell(row, place, is_change=True) for place in row.changes]
            table.add_row(Padding(row.label, (0, 0, 0, 2)), *cells)
    return table


def _stacked(report: Report) -> Table:
    table = _table("value", "" if report.search else "change")
    for heading, rows in report.groups.items():
        table.add_row(heading)
        for row in rows:
            table.add_row(Padding(row.label, (0, 0, 0, 2)))
            for place in row.estimates:
                cells = _cell(row, place), _cell(row, place, is_change=True)
                table.add_row(Padding(report.label(place), (0, 0, 0, 4)), *cells)
    return table


def _table(*headings: str) -> Table:
    table = Table("", box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in headings:
        table.add_column(heading, no_wrap=True)
    return table


def _cell(row: Row, place: int, is_change: bool = False) -> str:
    if (estimate := (row.changes if is_change else row.estimates).get(place)) is None:
        return ""
    mark = " *" if is_change and estimate.excludes_zero else ""
    return "{:>5} ({})".format(*row.words(estimate, is_change)) + mark
