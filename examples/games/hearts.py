from attrs import evolve, frozen

from tabletop import Action, Choose, Outcome, hookimpl, kit
from tabletop.kit import Dealt, Pile, Played, Tricks, put, suit_of

POINTS = {card: 1 for card in kit.STANDARD_DECK if suit_of(card) == "hearts"} | {"Q♠": 13}
PASSES = [(1, "left"), (3, "right"), (2, "across"), (0, "")]  # Seats to the left, deal by deal.
EMPTY = Pile.hands([()] * 4)


@frozen
class State:
    hands: tuple[Pile, ...] = EMPTY
    passed: tuple[Pile, ...] = ()  # Only while cards are being passed.
    tricks: Tricks = Tricks(4)
    scores: tuple[int, ...] = (0, 0, 0, 0)
    deals: int = 0


def points_in(tricks):
    return [sum(POINTS.get(card, 0) for card in tricks.taken(seat)) for seat in range(4)]


class Hearts(kit.KitRuleset):
    """Avoid taking hearts and the queen of spades, or take them all. The lowest score wins.

    Pass three cards, except at every fourth deal. The 2♣ leads, and you must follow suit. If you
    can help it, play no points on the first trick, and lead no heart until a point has been played.
    A heart counts 1 and the Q♠ 13, but take all 26 and the others get them. The game ends at 100.
    """

    id = "hearts"
    name = "Hearts"
    min_seats = max_seats = 4
    deck = kit.STANDARD_DECK

    def initial(self):
        return State()

    def legal(self, state, seat):
        hand, tricks, way = state.hands[seat], state.tricks, PASSES[state.deals % 4][1]
        if state.passed and way and not state.passed[seat]:
            return [Choose("pass", hand, 3, label=f"Pass {way}")]
        if state.passed or seat != tricks.to_play:
            return []
        cards = tricks.playable(hand) if tricks.plays else [card for card in hand if card == "2♣"]
        if not tricks.winners:
            cards = [card for card in cards if card not in POINTS] or cards
        elif not tricks.current and POINTS.keys().isdisjoint(tricks.cards):
            cards = [card for card in cards if suit_of(card) != "hearts"] or cards
        return map(Action, cards)

    def decide(self, state, seat, action, rng):
        yield Played(seat, action, face_up=not state.passed)

    def proceed(self, state, rng):
        if state.passed:
            left = PASSES[state.deals % 4][0]
            return [Dealt(seat, state.passed[seat - left]) for seat in range(4)]
        cards = rng.shuffled(self.deck)
        return [Dealt(seat, cards[seat::4]) for seat in range(4)]

    def evolve(self, state, event):
        seat, hand = event.seat, state.hands[event.seat]
        if isinstance(event, Dealt):
            hands = put(state.hands, seat, hand.plus(*event.cards))
            if seat < 3:
                return evolve(state, hands=hands)
            if not state.passed:
                return evolve(state, hands=hands, passed=EMPTY)
            leader = next(hand.owner for hand in hands if "2♣" in hand)
            return evolve(state, hands=hands, passed=(), tricks=state.tricks.anew(leader))
        cards = event.action.removeprefix("pass ").split()
        hands = put(state.hands, seat, hand.minus(*cards))
        if state.passed:
            passed = put(state.passed, seat, Pile(cards, owner=seat))
            return evolve(state, hands=hands, passed=passed)
        tricks = state.tricks.play(*cards)
        if any(hands):
            return evolve(state, hands=hands, tricks=tricks)
        points = points_in(tricks)
        points = [26 - each for each in points] if 26 in points else points
        scores = tuple(old + new for old, new in zip(state.scores, points, strict=True))
        return State(tricks=tricks.anew(), scores=scores, deals=state.deals + 1)

    def outcome(self, state):
        if max(state.scores) >= 100:
            return Outcome.by_score(state.scores, "Fewest points", lowest_wins=True)
        return None

    def evaluate(self, state, seat):
        points = [old + new for old, new in zip(state.scores, points_in(state.tricks), strict=True)]
        return (sum(points) / 4 - points[seat]) / 100

    def may_hold(self, state, pile, card):
        if card == "2♣" and not state.passed:
            return pile.owner == state.tricks.to_play
        return not state.tricks.lacks(pile.owner, suit_of(card))

    def scene(self, view, viewer):
        state = self.state_in(view)
        seats = zip(state.hands, state.scores, points_in(state.tricks), strict=True)
        shown = [[hand, kit.Tally(old + new, "pts")] for hand, old, new in seats]
        yield kit.Around(shown, state.tricks)


@hookimpl
def tabletop_rulesets():
    return [Hearts]
