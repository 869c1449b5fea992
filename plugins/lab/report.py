"""What a contest's games show, as rows of figures."""

import json
from collections.abc import Mapping
from functools import cached_property
from time import sleep
from typing import Any, TypeAlias

from attrs import frozen

from .balance import Search
from .bot_warnings import warnings
from .contest import Contest, Played, Variant
from .intervals import Estimate
from .measures import ADVANTAGE, games_by_variant, mattered, measure

Key: TypeAlias = tuple[str, str]

_HEADINGS = {
    "wins_by_seat": "Wins by seat",
    "wins_by_bot": "Wins by bot",
    "score_by_bot": "Score by bot",
    "scores_by_seat": "Mean score by seat",
    "places_by_seat": "Mean place by seat",
    "balance": "Balance",
    "length": "Mean length",
    "endings": "How games ended",
    "mattered": "How often the rules mattered",
}
_LABELS = {
    ("balance", "draws"): "Draws",
    ("balance", "losses"): "Lost by everyone",
    ADVANTAGE: "First-player advantage",
    ("length", "turns"): "Turns",
    ("length", "actions"): "Actions",
    ("mattered", "decided"): "Games decided",
    ("mattered", "touched"): "Choices changed",
    ("mattered", "added"): "Actions added, a game",
    ("mattered", "played"): "Added actions played, a game",
    ("mattered", "forbidden"): "Actions forbidden, a game",
    ("mattered", "altered"): "Actions with another result, a game",
}


@frozen
class Row:
    """One measure. For each variant it has an estimate and, if there is one, a change."""

    label: str
    is_share: bool
    is_signed: bool
    estimates: dict[int, Estimate]
    changes: dict[int, Estimate]

    def words(self, estimate: Estimate, signed: bool = False) -> tuple[str, str]:
        """The value and its interval, as in ("52%", "42 to 62"). Narrow ones are more exact."""
        scale, unit = (100, "%") if self.is_share else (1, "")
        ends, width = (estimate.low, estimate.high), estimate.high - estimate.low
        digits = int(width < 0.1) if self.is_share else 1 + (0 < width < 0.5)
        if estimate.excludes_zero and scale * min(map(abs, ends)) < 0.5 / 10**digits:
            digits += 1
        form = f"{'+' if signed or self.is_signed else ''}z.{digits}f"
        value, low, high = (format(scale * number, form) for number in (estimate.value, *ends))
        return value + unit, f"{low} to {high}"

    def text(self, estimate: Estimate, signed: bool = False) -> str:
        return "{} ({})".format(*self.words(estimate, signed))


class Report:
    """`sets` are each variant's games."""

    def __init__(self, contest: Contest, played: Mapping[int, Played]) -> None:
        self.contest, self.variants = contest, contest.variants
        self.sets = games_by_variant(contest, played)
        self.rounds = min(map(len, self.sets))
        self.search = Search(contest, played) if contest.is_search else None
        self.warnings = warnings(contest, self.sets)
        has_rules = any(variant.setup.house_rules for variant in self.variants)
        self.names = [x.name.removeprefix("" if has_rules else "plain, ") for x in self.variants]

    @property
    def has_figures(self) -> bool:
        """It takes two games to put an interval on a mean."""
        return self.rounds >= 2

    @cached_property
    def rows(self) -> dict[Key, Row]:
        rows: dict[Key, Row] = {}
        samples = list(measure(self.contest, self.sets))
        for place, (variant, own) in enumerate(zip(self.variants, samples, strict=True)):
            effects = mattered(self.sets[place]) if variant.setup.house_rules else {}
            for key, sample in [*own.items(), *((("mattered", n), x) for n, x in effects.items())]:
                empty = Row(_LABELS.get(key, key[1]), bool(sample.bounds), key == ADVANTAGE, {}, {})
                rows.setdefault(key, empty).estimates[place] = sample.mean()
                if variant.against is not None and key in own:
                    rows[key].changes[place] = sample.change_from(samples[variant.against][key])
                if len(sample.values) > 1000:
                    sleep(0.001)  # A web process serves other requests in this pause.
        return rows

    @property
    def groups(self) -> dict[str, list[Row]]:
        """The rows to show, under their headings. A search shows only what it went by."""
        groups: dict[str, list[Row]] = {}
        for key, row in self.rows.items():
            is_idle = not (row.is_share or any(each.value for each in row.estimates.values()))
            if key == ADVANTAGE if self.search else not (key[0] == "mattered" and is_idle):
                groups.setdefault(_HEADINGS[key[0]], []).append(row)
        return groups

    def label(self, place: int) -> str:
        games = f" ({len(self.sets[place]):,} games)" if self.search else ""
        return self.names[place] + games

    @property
    def options(self) -> dict[str, str]:
        """Every option of each variant. A search's differ only in the one that their names give."""
        shown = self.variants[:1] if self.search else self.variants
        return dict(zip(self.names, map(_settings, shown), strict=False))

    @property
    def method(self) -> str:
        return method(self.contest, sum(map(len, self.sets)) if self.search else self.rounds)

    @property
    def notes(self) -> list[str]:
        notes = ["Ranges are 95% intervals."]
        if any(variant.against is not None for variant in self.variants):
            notes.append("A change is measured seed by seed, and marked * if it is clear of zero.")
        if any(variant.against for variant in self.variants):
            notes.append("House rules are compared with the plain game under the same options.")
        if names := "; ".join(each.name for each in self.variants if each.changes_setup):
            notes.append(f"The set-up changes, which no count here shows, in: {names}.")
        if names := "; ".join(each.name for each in self.variants if each.is_trained):
            notes.append(f"The bots use what was learnt for {names}.")
        return [*notes, "A bot that runs out of time does not repeat its play exactly."]


def method(contest: Contest, games: int) -> str:
    bots = [f"{level} ({contest.players[level]})" for level in contest.lineup]
    who = f"{len(bots)} seats, each {bots[0]}"
    if len(set(bots)) > 1:
        who = f"{' against '.join(bots)}, seats rotated"
    whose = " in all" if contest.is_search else " of each" * (len(contest.variants) > 1)
    return f"{games:,} games{whose}; {who}; {contest.seconds:g} s a turn; seed {contest.seed}."


def _settings(variant: Variant) -> str:
    """Every option, as the command line would give it."""
    words = (
        f"{owner}{'.' if owner else ''}{name}={option_text(value)}"
        for owner, options in variant.options.items()
        for name, value in options.items()
    )
    return ", ".join(words) or "no options"


def option_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))
