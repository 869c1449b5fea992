"""Signs that a variant's results say more about the bots than about its rules."""

from collections.abc import Sequence

from .contest import UNTRAINED, Contest, Played, Variant

FEWEST_GAMES = 10
RARELY = 0.2
"""A new way to end that decides fewer of the games than this is hardly being played for."""

_WORDS = {
    "random": "Random bots do not play for the goal of {rules}, or for any other.",
    "rare": "The bots do not seem to play for the goal of {rules}: it decided {decided:,} of "
    "{games:,} games. Or it may just be easy to stop.",
    "untold": "The bots may not play for the goal of {rules}. It has no `evaluate`, so they see "
    "its ending only when that is a few actions away.",
    "unused": "The bots never played an action that {rules} adds.",
}


def warnings(contest: Contest, sets: Sequence[Sequence[Played]]) -> dict[str, list[int]]:
    """Each warning, with the variants that it is about. One rule gets one, whatever its options."""
    alike: dict[tuple[str, str], list[int]] = {}
    for place, (variant, games) in enumerate(zip(contest.variants, sets, strict=True)):
        if sign := _sign(contest, variant, games):
            rules = " + ".join(rule.id for rule in variant.setup.house_rules)
            alike.setdefault((sign, rules), []).append(place)
    found = {}
    for (sign, rules), places in alike.items():
        name = contest.variants[places[0]].name
        decided = [game.effects.decided for place in places for game in sets[place]]
        name = name if len(places) == 1 else f"{rules} (in {len(places)} variants)"
        found[_WORDS[sign].format(rules=name, decided=sum(decided), games=len(decided))] = places
    return found


def _sign(contest: Contest, variant: Variant, games: Sequence[Played]) -> str | None:
    effects, is_enough = [game.effects for game in games], len(games) >= FEWEST_GAMES
    if variant.goal != "known":
        if {level.removeprefix(UNTRAINED) for level in contest.lineup} == {"random"}:
            return "random"
        if is_enough and sum(each.decided for each in effects) < RARELY * len(games):
            return "rare"
        if variant.goal == "untold" and not variant.is_trained:
            return "untold"
    is_unused = any(each.added for each in effects) and not any(each.played for each in effects)
    return "unused" if is_enough and is_unused else None
