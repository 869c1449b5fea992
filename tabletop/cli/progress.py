"""Showing on a terminal how far a long command has got."""

import sys
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def track(items: Iterable[T], doing: str, total: int | None = None) -> Iterable[T]:
    # Not at the top: a server seldom has anything to show, and would carry these for good.
    import rich.progress
    from rich.console import Console

    console = Console(stderr=True)
    columns = *rich.progress.Progress.get_default_columns(), rich.progress.MofNCompleteColumn()
    # Findings go above the bar only if they were going to the same terminal anyway.
    shares = sys.stdout.isatty()
    with rich.progress.Progress(
        *columns, console=console, redirect_stdout=shares, disable=not console.is_terminal
    ) as progress:
        yield from progress.track(items, total, description=doing)
