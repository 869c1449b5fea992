"""One deal of Whist, with no `evaluate`, and a pair who play it by rules of thumb."""

from attrs import evolve, frozen

from tabletop import Action, Bot, Outcome, Plan, hookimpl, kit
from tabletop.kit import Dealt, Pile, Tricks, put, rank_of, suit_of

TRUMP = "spades"
PLAYS = {card: Action(card) for card in kit.STANDARD_DECK}


@frozen
class State:
    hands: tuple[Pile, ...] = Pile.hands([()] * 4)
    tricks: Tricks = Tricks(4, trump=TRUMP)


class Whist(kit.KitRuleset):
    """Partners sit opposite, and spades are trumps. The side with most of the tricks wins."""

    id = name = "whist"
    min_seats = max_seats = 4
    deck = kit.STANDARD_DECK

    def partnerships(self):
        return [(0, 2), (1, 3)]

    def initial(self):
        return State()

    def setup(self, state, rng):
        cards = rng.shuffled(self.deck)
        return [Dealt(seat, cards[seat::4]) for seat in range(4)]

    def legal(self, state, seat):
        if seat != state.tricks.to_play:
            return []
        return [PLAYS[card] for card in state.tricks.playable(state.hands[seat])]

    def evolve(self, state, event):
        hand = state.hands[event.seat]
        if isinstance(event, Dealt):
            return evolve(state, hands=put(state.hands, event.seat, hand.plus(*event.cards)))
        hands = put(state.hands, event.seat, hand.minus(event.action))
        return State(hands, state.tricks.play(event.action))

    def outcome(self, state):
        if len(state.tricks.winners) < 13:
            return None
        odd = sum(seat % 2 for seat in state.tricks.winners)
        return Outcome.by_score([13 - odd, odd] * 2, "Most tricks")

    def may_hold(self, state, pile, card):
        return not state.tricks.lacks(pile.owner, suit_of(card))


class RulesOfThumb(Bot):
    """Leads its highest card, wins as cheaply as it can, and never beats its partner."""

    name = "rules of thumb"
    levels = ("thumb",)
    rulesets = ("whist",)

    def think(self, sight, rng, seconds):
        trick = sight.game.ruleset.state_in(sight.view).tricks.current
        cards = [action.text for action in sight.legal]
        if not trick:
            return Plan((max(cards, key=rank_of),))

        def strength(card):
            return suit_of(card) == TRUMP, suit_of(card) == suit_of(trick[0]), rank_of(card)

        best = max(trick, key=strength)
        is_partners = trick.index(best) == len(trick) - 2
        fitting = [card for card in cards if (strength(card) > strength(best)) != is_partners]
        return Plan((min(fitting or cards, key=lambda c: (suit_of(c) == TRUMP, rank_of(c))),))


@hookimpl
def tabletop_rulesets():
    return [Whist]


@hookimpl
def tabletop_bots():
    return [RulesOfThumb]
