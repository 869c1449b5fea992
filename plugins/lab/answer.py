"""A report in words: the answer in one sentence, and what stands out in each variant."""

from collections.abc import Iterator, Sequence

from .balance import Search
from .bot_warnings import FEWEST_GAMES
from .measures import ADVANTAGE, TURNS
from .report import Report

_HEADLINES = {
    ADVANTAGE: "the first player’s advantage",
    TURNS: "the mean number of turns",
    ("balance", "draws"): "the share of draws",
    ("balance", "losses"): "the share of games that everyone loses",
}


def answer(report: Report) -> str:
    rows, variants, bots = report.rows, report.variants, report.contest.players
    if report.search:
        return _fairest(report, report.search)
    if report.rounds < FEWEST_GAMES:
        return f"{report.rounds} games are too few to answer from."
    if len(variants) == 1 and len(bots) > 1:
        row = max((rows["score_by_bot", x] for x in bots), key=lambda x: x.estimates[0].value)
        rivals = _listed([level for level in bots if level != row.label])
        return f"The bot {row.label} scored {row.text(row.estimates[0])} against {rivals}."
    if len(variants) == 1:
        fairness = f", and {_fairness(report, 0)}" if ADVANTAGE in rows else ""
        return f"A game lasts {rows[TURNS].text(rows[TURNS].estimates[0])} turns{fairness}."
    if len(variants) == 2:
        return f"Compared with {report.names[0]}, {report.names[1]} {_effect(report, 1)}."
    return f"Of the {len(variants)} variants, {_what_stands_out(report)}."


def _what_stands_out(report: Report) -> str:
    """An unfair variant matters more than a change, and a change in balance more than in length."""
    names = report.names
    if unfair := [place for place in range(len(names)) if _is_unfair(report, place)]:
        sizes = {place: abs(x.value) for place, x in report.rows[ADVANTAGE].estimates.items()}
        best, worst = min(sizes, key=sizes.__getitem__), max(unfair, key=sizes.__getitem__)
        return (
            f"{len(unfair)} {'is' if len(unfair) == 1 else 'are'} clearly unfair: the first "
            f"player’s advantage is {_advantage(report, worst)} at worst, with {names[worst]}, "
            f"and {_advantage(report, best)} at best, with {names[best]}"
        )
    for key in _HEADLINES:
        changes = report.rows[key].changes if key in report.rows else {}
        if clear := {place: abs(x.value) for place, x in changes.items() if x.excludes_zero}:
            most = max(clear, key=clear.__getitem__)
            return f"{names[most]} stands out: it {_effect(report, most)}"
    return "none clearly differs in length or balance"


def findings(report: Report) -> dict[str, str]:
    """For each variant that has another to go by, what is clear about it."""
    found = {
        report.names[place]: " ".join(_findings(report, place))
        for place, variant in enumerate(report.variants)
        if variant.against is not None and report.rounds >= FEWEST_GAMES
    }
    return {name: words for name, words in found.items() if words}


def _findings(report: Report, place: int) -> Iterator[str]:
    if decided := sum(game.effects.decided for game in report.sets[place]):
        yield f"It decided {decided:,} of {report.rounds:,} games."
    if report.variants[place].setup.house_rules and (
        touched := report.rows["mattered", "touched"].estimates[place].value
    ):
        yield f"It changed {f'{touched:.0%}' if touched >= 0.01 else 'under 1%'} of the choices."
    if len(report.variants) > 2:
        yield f"It {_effect(report, place)}."


def _effect(report: Report, place: int) -> str:
    changes = dict(_changes(report, place))
    if ADVANTAGE not in changes and _is_unfair(report, place):
        fairness = (
            f"is clearly unfair, with a first-player advantage of {_advantage(report, place)}"
        )
        return _listed([*changes.values(), fairness])
    if changes:
        return _listed(list(changes.values()))
    return "makes no clear change to length or balance"


def _changes(report: Report, place: int) -> Iterator[tuple[tuple[str, str], str]]:
    against = report.variants[place].against
    for key, noun in _HEADLINES.items():
        row = report.rows.get(key)
        if row and against is not None and (change := row.changes[place]).excludes_zero:
            was, now = (row.words(row.estimates[each])[0] for each in (against, place))
            verb, interval = "raises" if change.low > 0 else "lowers", row.words(change, True)[1]
            yield key, f"{verb} {noun} from {was} to {now} (a change of {interval})"


def _fairest(report: Report, search: Search) -> str:
    if ADVANTAGE not in report.rows:
        return "Nobody moves first alone in this game, so no value is fairer than another."
    if (best := search.fairest) is None:
        return "Too few games have ended to say which value is fairest."
    names = [report.variants[place].name.rpartition(", ")[2] for place in (best, *search.open)]
    found = f"The fairest {'so far ' * bool(search.stage)}is {names[0]}"
    found += f", where {_fairness(report, best)} in {len(report.sets[best]):,} games"
    if len(search.open) == 1:
        return f"{found}{', which is still clearly unfair' * _is_unfair(report, best)}."
    values = [name.rpartition("=")[2] for name in names[1:]]
    is_run = len(values) > 2 and search.open[-1] - search.open[0] == len(values) - 1
    left = f"{values[0]} to {values[-1]}" if is_run else _listed(values)
    return f"{found}; the games do not separate the values {left}."


def _fairness(report: Report, place: int) -> str:
    return f"the first player’s advantage is {_advantage(report, place)}"


def _advantage(report: Report, place: int) -> str:
    return report.rows[ADVANTAGE].text(report.rows[ADVANTAGE].estimates[place])


def _is_unfair(report: Report, place: int) -> bool:
    return ADVANTAGE in report.rows and report.rows[ADVANTAGE].estimates[place].excludes_zero


def _listed(words: Sequence[str]) -> str:
    comma = "; " if any("," in each for each in words) else ", "
    return " and ".join(filter(None, [comma.join(words[:-1]), words[-1]]))
