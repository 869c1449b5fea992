"""Games that were written once the general player had been tuned. Tune nothing on these."""

from attrs import evolve, frozen

from tabletop import Action, Outcome, hookimpl, kit
from tabletop.kit import Dealt, KitRuleset, Pile, put, rank_of, suit_of

SOWINGS = [Action(str(pit)) for pit in range(6)]


@frozen
class Pits:
    seeds: tuple[int, ...] = ((4,) * 6 + (0,)) * 2
    """Each seat's six pits, and then its store."""
    to_move: int = 0


class Kalah(KitRuleset):
    """Sow a pit's seeds. End in your store to go again, or in an empty pit of yours to capture."""

    id = name = "kalah"
    secrets = False

    def initial(self):
        return Pits()

    def legal(self, state, seat):
        own = state.seeds[7 * seat : 7 * seat + 6] if seat == state.to_move else ()
        return [sowing for sowing, seeds in zip(SOWINGS, own, strict=False) if seeds]

    def evolve(self, state, event):
        seeds, seat = list(state.seeds), event.seat
        at, store = 7 * seat + int(event.action), 7 * seat + 6
        held, seeds[at] = seeds[at], 0
        while held:
            if (at := (at + 1) % 14) != (store + 7) % 14:
                seeds[at] += 1
                held -= 1
        if at // 7 == seat and at != store and seeds[at] == 1 and seeds[12 - at]:
            seeds[store] += 1 + seeds[12 - at]
            seeds[at] = seeds[12 - at] = 0
        return Pits(tuple(seeds), seat if at == store else 1 - seat)

    def outcome(self, state):
        if any(state.seeds[:6]) and any(state.seeds[7:13]):
            return None
        return Outcome.by_score([sum(state.seeds[:7]), sum(state.seeds[7:])], "Most seeds")


@frozen
class Shedding:
    hands: tuple[Pile, ...] = Pile.hands([()] * 2)
    stock: Pile = Pile(kit.STANDARD_DECK)
    played: Pile = Pile(face_up=True)
    top: str = ""
    to_move: int = 0


class Eights(KitRuleset):
    """Follow the suit or the rank, or play an eight, or draw. The first with no cards wins.

    If the stock runs out, the smaller hand wins.
    """

    id = name = "eights"
    deck = kit.STANDARD_DECK

    def initial(self):
        return Shedding()

    def setup(self, state, rng):
        cards = rng.shuffled(self.deck)
        return [Dealt(0, cards[:7]), Dealt(1, cards[7:14])]

    def legal(self, state, seat):
        if seat == state.to_move:
            for card in state.hands[seat]:
                top = state.top or card
                if suit_of(card) == suit_of(top) or rank_of(card) in (8, rank_of(top)):
                    yield Action(card)
            yield Action("draw")

    def decide(self, state, seat, action, rng):
        if action == "draw":
            return [Dealt(seat, [rng.choice(state.stock.cards)])]
        return super().decide(state, seat, action, rng)

    def evolve(self, state, event):
        seat, hand = event.seat, state.hands[event.seat]
        if isinstance(event, Dealt):
            hands = put(state.hands, seat, hand.plus(*event.cards))
            stock = state.stock.minus(*event.cards)
            return evolve(state, hands=hands, stock=stock, to_move=1 - seat)
        hands = put(state.hands, seat, hand.minus(card := event.action))
        return Shedding(hands, state.stock, state.played.plus(card), card, 1 - seat)

    def outcome(self, state):
        if state.stock and (all(state.hands) or not state.top):
            return None
        return Outcome.by_score(map(len, state.hands), "Fewest cards", lowest_wins=True)


@hookimpl
def tabletop_rulesets():
    return [Kalah, Eights]
