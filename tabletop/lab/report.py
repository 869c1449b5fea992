"""What a contest's games show, as rows of figures and in words."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from attrs import frozen

from .bouts import Bout
from .contest import Contest, Variant
from .doubts import FEWEST_GAMES, doubt
from .measures import Estimate, Measures, change, mattered, measure

FEWEST_ROUNDS = 2
"""It takes two games to put an interval on a mean."""
MATTERED = "How often the rules mattered"
_HEADINGS = {
    "wins_by_seat": "Wins by seat",
    "wins_by_bot": "Wins by bot",
    "score_by_bot": "Score by bot",
    "scores_by_seat": "Mean score by seat",
    "places_by_seat": "Mean place by seat",
    "balance": "Balance",
    "length": "Mean length",
    "endings": "How games ended",
}
_LABELS = {
    ("balance", "draws"): "Draws",
    ("balance", "losses"): "Lost by everyone",
    ("balance", "first_player_advantage"): "First-player advantage",
    ("length", "turns"): "Turns",
    ("length", "actions"): "Actions",
}
_EFFECTS = {
    "decided": "Games decided",
    "touched": "Choices changed",
    "added": "Actions added, a game",
    "played": "Added actions played, a game",
    "forbidden": "Actions forbidden, a game",
    "altered": "Actions with another result, a game",
}
_SHARES = ("decided", "touched")


@frozen
class Row:
    """One measure: for each variant, its estimate and the change from its plain game, if any."""

    label: str
    estimates: tuple[Estimate | None, ...]
    changes: tuple[Estimate | None, ...]
    is_share: bool
    is_signed: bool = False

    def words(self, estimate: Estimate, signed: bool = False) -> tuple[str, str]:
        """The value and its interval, as in ("52%", "42 to 62")."""
        scale, digits, unit = (100, 0, "%") if self.is_share else (1, 1, "")
        form = f"{'+' if signed or self.is_signed else ''}z.{digits}f"
        value, low, high = (
            format(scale * number, form) for number in (estimate.value, estimate.low, estimate.high)
        )
        return value + unit, f"{low} to {high}"


def whole_rounds(contest: Contest, ended: Mapping[int, Bout]) -> int:
    """How many rounds have ended with none missing, so that short games get no extra weight."""
    first_gap = next((index for index in range(contest.size) if index not in ended), contest.size)
    return first_gap // len(contest.variants)


class Report:
    """`sets` are each variant's games. There must be `FEWEST_ROUNDS` whole rounds."""

    def __init__(self, contest: Contest, ended: Mapping[int, Bout]) -> None:
        self.contest, self.variants = contest, contest.variants
        count, self.rounds = len(self.variants), whole_rounds(contest, ended)
        self.sets = [
            [ended[round * count + place] for round in range(self.rounds)] for place in range(count)
        ]
        self.measures = measure(self.sets, contest.seat_names)
        self.changes: list[Measures | None] = [
            None if variant.against is None else change(self.measures[variant.against], own)
            for variant, own in zip(self.variants, self.measures, strict=True)
        ]
        self.mattered = [
            mattered(bouts) if variant.setup.house_rules else None
            for variant, bouts in zip(self.variants, self.sets, strict=True)
        ]
        self.doubts = {
            place: words
            for place, variant in enumerate(self.variants)
            if (words := doubt(variant, self.sets[place]))
        }

    @property
    def method(self) -> str:
        return method(self.contest, self.rounds)

    @property
    def notes(self) -> list[str]:
        notes = ["Ranges are 95% intervals."]
        if len(self.variants) > 1:
            notes.append("A change marked * has an interval that leaves out zero.")
        if any(variant.against for variant in self.variants):
            notes.append("House rules are compared with the plain game under the same options.")
        for variant in self.variants:
            if variant.changes_setup:
                notes.append(f"{variant.name} changes the set-up, which no count here shows.")
            if variant.is_trained:
                notes.append(f"The bots use what was learnt for {variant.name}.")
        return [*notes, "A bot that runs out of time does not repeat its play exactly."]

    @property
    def groups(self) -> dict[str, list[Row]]:
        groups = {
            _HEADINGS[group]: [self._row(group, name) for name in estimates]
            for group, estimates in self.measures[0].items()
        }
        return groups | {MATTERED: list(self._effects())} if any(self.mattered) else groups

    @property
    def findings(self) -> dict[str, list[str]]:
        """For each variant that has another to go by, what is clearly different in a few words."""
        return {
            variant.name: list(self._findings(place, variant.against))
            for place, variant in enumerate(self.variants)
            if variant.against is not None and self.rounds >= FEWEST_GAMES
        }

    def _row(self, group: str, name: str) -> Row:
        return Row(
            _LABELS.get((group, name), name),
            tuple(measures[group][name] for measures in self.measures),
            tuple(each[group][name] if each else None for each in self.changes),
            is_share=group not in ("length", "scores_by_seat", "places_by_seat"),
            is_signed=(group, name) == ("balance", "first_player_advantage"),
        )

    def _effects(self) -> Iterator[Row]:
        for name, label in _EFFECTS.items():
            estimates = tuple(each[name] if each else None for each in self.mattered)
            if name in _SHARES or any(each and each.value for each in estimates):
                yield Row(label, estimates, (None,) * len(estimates), is_share=name in _SHARES)

    def _findings(self, place: int, against: int) -> Iterator[str]:
        if effects := self.mattered[place]:
            if decided := round(effects["decided"].value * self.rounds):
                yield f"It decided {decided} of {self.rounds} games."
            if touched := effects["touched"].value:
                share = f"{touched:.0%}" if touched >= 0.01 else "under 1%"
                yield f"It changed {share} of the choices."
        headlines = [("length", "turns"), *(("balance", n) for n in self.measures[0]["balance"])]
        rows = [self._row(*each) for each in headlines]
        clear = [row for row in rows if (found := row.changes[place]) and found.excludes_zero]
        for row in clear:
            was, now = (row.words(x)[0] for i in (against, place) if (x := row.estimates[i]))
            yield f"{row.label} went from {was} to {now}."
        if not clear:
            yield "Length and balance show no clear change."


def method(contest: Contest, rounds: int) -> str:
    bots = [f"{level} ({contest.players[level]})" for level in contest.lineup]
    who = f"{len(bots)} seats, each {bots[0]}"
    if len(set(bots)) > 1:
        who = f"{' against '.join(bots)}, seats rotated"
    games = f"{rounds} games{' of each' if len(contest.variants) > 1 else ''}"
    return f"{games}; {who}; {contest.seconds:g} s a turn; seed {contest.seed}."


def settings(variant: Variant) -> str:
    """Every option, as the command line would give it."""
    words = (
        f"{owner}{'.' if owner else ''}{name}={_spelt(value)}"
        for owner, options in variant.options.items()
        for name, value in options.items()
    )
    return ", ".join(words) or "no options"


def _spelt(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))
