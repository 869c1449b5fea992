"""A report as HTML with plots: a part of the lab's page, or a file of its own."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from math import ceil, floor, log10
from pathlib import Path

from attrs import frozen
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from .answer import answer, findings
from .report import Report, Row

STYLESHEET = Path(__file__).parent / "static" / "report.css"
_MOST_BARS = 16


@frozen
class Histogram:
    """`counts[variant][bar]` games took from `start + bar * width` turns up to the next bar's."""

    start: int
    width: int
    counts: list[list[int]]


def histogram(lengths: Sequence[Sequence[int]]) -> Histogram:
    start, longest = min(map(min, lengths)), max(map(max, lengths))
    width = ceil((longest - start + 1) / _MOST_BARS)
    bars = range((longest - start) // width + 1)
    tallies = [Counter((length - start) // width for length in each) for each in lengths]
    return Histogram(start, width, [[tally[bar] for bar in bars] for tally in tallies])


def axis(row: Row) -> tuple[float, float]:
    """The values at the left and right ends of a row's plot."""
    estimates = row.estimates.values()
    if not row.is_share:
        highest = max(1, *(estimate.high for estimate in estimates))
        step = 2 * 10 ** max(0, floor(log10(highest / 4)))
        return step * floor(min(0, *(x.low for x in estimates)) / step), step * ceil(highest / step)
    if row.is_signed:
        reach = max(max(-estimate.low, estimate.high) for estimate in estimates)
        return next((-end, end) for end in (0.05, 0.1, 0.25, 0.5, 1) if reach <= end)
    return 0, 1


def as_fragment(report: Report) -> Markup:
    lengths = histogram([[game.turns for game in games] for games in report.sets])
    template = _templates().get_template("report.html")
    return Markup(
        template.render(report=report, lengths=lengths, axis=axis, findings=findings(report))
    )


def as_html(report: Report) -> str:
    styles = Markup(STYLESHEET.read_text(encoding="utf-8"))
    template = _templates().get_template("standalone.html")
    return template.render(
        report=report, answer=answer(report), fragment=as_fragment(report), styles=styles
    )


@cache
def _templates() -> Environment:
    return Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates" / "lab"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
