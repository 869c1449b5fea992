from attrs import evolve, frozen

from tabletop import Action, Choose, Outcome, hookimpl, kit
from tabletop.kit import Cards, Dealt, Pile, Played, put, rank_of, suit_of

COLOURS = ["blue", "green", "red", "yellow"]
GOAL = 21


@frozen
class State:
    stock: Pile
    hands: tuple[Pile, ...]
    strings: tuple[Pile, ...] = (Pile(face_up=True),) * len(COLOURS)
    discards: Pile = Pile(face_up=True)
    to_move: int = 0

    @property
    def hung(self):
        return sum(map(len, self.strings))

    def string_for(self, card):
        return self.strings[COLOURS.index(suit_of(card))]


class Lanterns(kit.KitRuleset):
    """Together, hang 21 of the 36 lanterns before the cards run out. You can also play alone.

    Each colour has a string, on which every lantern must be higher than the one before. On your
    turn hang one, or discard one or two. Then draw as many. Hands are secret.
    """

    id = "lanterns"
    name = "Lanterns"
    min_seats, max_seats = 1, 4
    deck = tuple(f"{colour}-{number}" for colour in COLOURS for number in range(1, 10))

    def seat_name(self, seat):
        return f"Player {seat + 1}"  # Here, colours are the cards'.

    def partnerships(self):
        return [range(self.seats)]

    def initial(self):
        return State(Pile(self.deck), Pile.hands([()] * self.seats))

    def setup(self, state, rng):
        cards, each = rng.shuffled(state.stock), 6 if self.seats == 1 else 4
        return [Dealt(seat, cards[seat :: self.seats][:each]) for seat in range(self.seats)]

    def legal(self, state, seat):
        if seat == state.to_move:
            for card in state.hands[seat]:
                if all(rank_of(card) > rank_of(other) for other in state.string_for(card)):
                    yield Action(card, f"Hang the {kit.name_of(card)}")
            yield Choose("discard", state.hands[seat], 1, 2, picks=("discards",))

    def decide(self, state, seat, action, rng):
        yield Played(seat, action, face_up=True)
        drawn = rng.shuffled(state.stock)[: len(action.removeprefix("discard ").split())]
        yield Dealt(seat, drawn)

    def evolve(self, state, event):
        if isinstance(event, Dealt):
            hands = put(state.hands, event.seat, state.hands[event.seat].plus(*event.cards))
            stock = state.stock.minus(*event.cards)
            seats = [(state.to_move + n) % self.seats for n in range(self.seats)]
            to_move = next((seat for seat in seats if hands[seat]), 0)
            return evolve(state, hands=hands, stock=stock, to_move=to_move)
        cards = event.action.removeprefix("discard ").split()
        hands = put(state.hands, event.seat, state.hands[event.seat].minus(*cards))
        state = evolve(state, hands=hands, to_move=(event.seat + 1) % self.seats)
        if event.action.startswith("discard"):
            return evolve(state, discards=state.discards.plus(*cards))
        place, string = COLOURS.index(suit_of(*cards)), state.string_for(*cards).plus(*cards)
        return evolve(state, strings=put(state.strings, place, string))

    def outcome(self, state):
        scores = [state.hung] * self.seats
        if state.hung == GOAL:
            return Outcome(range(self.seats), "The garden is lit", scores=scores)
        if not state.stock and not any(state.hands):
            return Outcome([], "The cards ran out", scores=scores, lost=True)
        return None

    def evaluate(self, state, seat):
        """For bots: what is hung, and most of what could still be."""
        tops = {suit_of(card): rank_of(card) for string in state.strings for card in string}
        left = [*state.stock, *(card for hand in state.hands for card in hand)]
        alive = sum(rank_of(card) > tops.get(suit_of(card), 0) for card in left)
        return (state.hung + 0.6 * alive) / 18 - 1

    def scene(self, view, viewer):
        state = self.state_in(view)
        strings = [Cards(*each, stacked=True) for each in zip(state.strings, COLOURS, strict=True)]
        stock = Cards(state.stock, "Stock", stacked=True)
        discards = Cards(state.discards, "Discards", stacked=True, pick="discards")
        progress = kit.Tally(state.hung, f"of {GOAL} hung")
        yield kit.Around(state.hands, [strings, [stock, progress, discards]])
        yield "Pick a card to hang it, or the discards to throw some away."


@hookimpl
def tabletop_rulesets():
    return [Lanterns]
