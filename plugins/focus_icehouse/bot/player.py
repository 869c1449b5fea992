"""The bot: it reads its view, scores every legal action, and picks one with a little noise."""

import re
from math import comb
from random import Random
from typing import cast

from tabletop import Bot, Plan, Rng, Sight

from ..cards import COLOURS
from ..options import Options
from ..plays import Play
from ..views import known_state
from .lookahead import best_chance, play_score
from .outlook import CompactPlay, Kind, Outlook, card_of, kind_of, outlook_of
from .standing import chances, tools

_NOISE = {"easy": 0.14, "casual": 0.055, "medium": 0.025, "strong": 0.001}
"""The spread of the noise that is added to each action's chance of winning."""
_WILLING = 0.6
"""How often a rival who could cancel a spell is taken to do so."""
_KNOWN = re.compile(r"pass|(discard|interrupt) \d+|focus \d+ \w+|play \d+ \w+ \S+ \S+")
"""The actions of the plain game. A house rule may add others."""
_DECK_SUPPORT = 1.0
"""What a Focus colour gains, in chance of winning, by its share of the deck's builders."""


class WizardBot(Bot):
    """Infers its rivals' Focus colours from their play, and minds what its own play gives away."""

    name = "pyramid wizard"
    levels = tuple(_NOISE)
    rulesets = ("focus-icehouse",)
    house_rules = ("open-focus", "limited-stash", "grand-focus")
    advises = True

    def think(self, sight: Sight, rng: Rng, seconds: float) -> Plan:
        decision = _Decision(sight)
        action = self._ranked(decision.scores(), rng)[0]
        return Plan((action,), decision.chances_after(action))

    def propose(
        self, sight: Sight, rng: Rng, seconds: float, to_lose: bool, learnt: object
    ) -> list[Plan]:
        scores = _Decision(sight).scores()
        if to_lose:
            scores = {action: 1 - score for action, score in scores.items()}
        seats, plans = range(sight.game.seats), []
        for action in self._ranked(scores, rng):
            own = max(0, min(scores[action], 1))
            shares = [own if s == sight.seat else (1 - own) / (len(seats) - 1) for s in seats]
            plans.append(Plan((action,), tuple(shares)))
        return plans

    def judge(self, sight: Sight) -> tuple[float, ...] | None:
        outlook = _Decision(sight).outlook
        has_focus = outlook.seats[sight.seat].focus is not None
        return tuple(chances(outlook, sight.seat)) if has_focus else None

    def _ranked(self, scores: dict[str, float], rng: Rng) -> list[str]:
        random = Random(rng.below(2**64))
        # Even the easy bot does not overlook a certain win.
        noise = _NOISE[self.level] if max(scores.values(), default=0) < 1 else 0
        return sorted(scores, key=lambda each: scores[each] + random.gauss(0, noise), reverse=True)


def _is_understood(action: str) -> bool:
    if not _KNOWN.fullmatch(action):
        return False
    play = Play.parse(action)
    return not play or play.effect not in ("move", "nothing")


class _Decision:
    """One decision. Each way of scoring gives the seat's chance of winning for each action."""

    def __init__(self, sight: Sight) -> None:
        options = cast(Options, sight.game.ruleset.options)
        self.cards = options.cards
        self.seat = sight.seat
        self.legal = [action.text for action in sight.legal if _is_understood(action.text)]
        self.held = [player["cards"] for player in sight.view["players"]]
        self.state = known_state(sight.view, self.cards)
        self.outlook = outlook_of(self.state, sight.view, options.summons_destroy)
        self.unseen = [kind_of(self.cards[card]) for card in self.state.deck]

    def scores(self) -> dict[str, float]:
        if self.state.spell:
            return self.answers()
        return self.focus_cards() if self.state.turn == 0 else self.plays()

    def focus_cards(self) -> dict[str, float]:
        deck = tuple(kind_of(card) for card in self.cards for _ in range(card.count))
        support = [sum(tools(deck, colour)[:3]) / len(deck) for colour in range(len(COLOURS))]
        return {
            action: chances(self._after(action), self.seat)[self.seat]
            + _DECK_SUPPORT * support[COLOURS.index(action.split()[2])]
            for action in self.legal
        }

    def answers(self) -> dict[str, float]:
        return {action: self._chance(self._after(action), self.seat) for action in self.legal}

    def plays(self) -> dict[str, float]:
        plays = filter(None, map(Play.parse, self.legal))
        texts = {CompactPlay.of(play, self.cards[play.card]): play.text for play in plays}
        if not texts:
            return {a: chances(self._after(a), self.seat)[self.seat] for a in self.legal}
        risks = {kind: self._risk(kind) for kind in {play.kind for play in texts}}
        outlook, seat = self.outlook, self.seat
        return {
            text: play_score(outlook, seat, play, risks[play.kind]) for play, text in texts.items()
        }

    def chances_after(self, action: str) -> tuple[float, ...]:
        outlook = self._after(action)
        shares = chances(outlook, self.seat)
        # In a review every hand is shown, so each seat's own opinion can be had.
        if max(shares) < 1 and all(each.hand and each.focus is not None for each in outlook.seats):
            shares = [self._chance(outlook, seat) + 1e-9 for seat in range(len(shares))]
        return tuple(share / sum(shares) for share in shares)

    def _chance(self, outlook: Outlook, seat: int) -> float:
        """The seat's chance once this turn is over."""
        is_next = self.state.caster == (seat - 1) % len(outlook.seats)
        return best_chance(outlook, seat) if is_next else chances(outlook, seat)[seat]

    def _after(self, action: str) -> Outlook:
        """The outlook after the action, if no rival interrupts."""
        outlook, seat = self.outlook, self.seat
        if play := Play.parse(action):
            compact = CompactPlay.of(play, self.cards[play.card])
            return outlook.announced(seat, compact).resolved(compact)
        if self.state.spell and action == "pass":
            return outlook.resolved(
                CompactPlay.of(self.state.spell, self.cards[self.state.spell.card])
            )
        verb, card, *colour = action.split()
        outlook = outlook.spent(seat, kind_of(self.cards[int(card)]))
        if verb == "focus":
            own = outlook.seats[seat]._replace(focus=COLOURS.index(colour[0]))
            return outlook.with_seat(seat, own)
        return outlook

    def _risk(self, kind: Kind) -> float:
        """The chance that a spell of this kind is cancelled."""
        spell, rivals = (
            card_of(kind),
            self.outlook.seats[: self.seat] + self.outlook.seats[self.seat + 1 :],
        )
        if any(rival.hand for rival in rivals):
            return _WILLING * any(card_of(k).cancels(spell) for each in rivals for k in each.hand)
        harmless = sum(not card_of(each).cancels(spell) for each in self.unseen)
        held = sum(self.held) - self.held[self.seat]
        return _WILLING * (1 - comb(harmless, held) / comb(len(self.unseen), held))
