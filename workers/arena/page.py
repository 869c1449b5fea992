"""An arena's results as one HTML file with plots."""

from collections import Counter
from collections.abc import Sequence
from math import ceil, floor, log10
from pathlib import Path

from attrs import frozen
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from .report import Report, Row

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
    if not row.is_share:
        highest = max(1, *(estimate.high for estimate in row.estimates))
        step = 2 * 10 ** max(0, floor(log10(highest / 4)))
        return 0, step * ceil(highest / step)
    if row.is_signed:
        reach = max(max(-estimate.low, estimate.high) for estimate in row.estimates)
        return (-0.5, 0.5) if reach <= 0.5 else (-1, 1)
    return 0, 1


def as_html(report: Report) -> str:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    lengths = histogram([[bout.turns for bout in bouts] for bouts in report.sets])
    return environment.get_template("page.html").render(report=report, lengths=lengths, axis=axis)
