from attrs import evolve, frozen

from tabletop import Number, Outcome, event, hookimpl
from tabletop.kit import Cards, Face, KitRuleset, Pile, Played, ScoreSheet, Secret, put, rank_of

LOTS = ["Teapot", "Clock", "Globe", "Violin", "Atlas", "Tapestry", "Telescope", "Crown"]


@frozen
class State:
    coins: tuple[int, ...]
    points: tuple[int, ...]
    bids: tuple[Secret | None, ...]
    last: tuple[int | None, ...]  # The bids for the lot before.
    stock: Pile
    shown: Pile = Pile(face_up=True)  # The top one is for sale.
    sales: int = 0


@event("offered")
class Offered:
    lot: str


@event("sold")
class Sold:
    buyer: int | None
    bids: tuple[int, ...]


class Auction(KitRuleset):
    """Bid in secret for eight treasures, from a purse of 300 coins. Most points wins.

    The lots are worth 1 to 8 points, and come up in a random order. The highest bidder pays their
    bid and takes the lot. If the highest bid is tied, nobody gets it. Coins left over are worth
    nothing.
    """

    id = "auction"
    name = "Auction"
    max_seats = 6
    events = (Offered, Sold)
    deck = tuple(f"lot-{points}" for points in range(1, 9))

    def initial(self):
        nothing = (None,) * self.seats
        return State((300,) * self.seats, (0,) * self.seats, nothing, nothing, Pile(self.deck))

    def legal(self, state, seat):
        if len(state.shown) > state.sales and not state.bids[seat]:
            yield Number("bid", 0, state.coins[seat])

    def proceed(self, state, rng):
        if all(state.bids):
            bids = tuple(bid.value for bid in state.bids)
            yield Sold(bids.index(max(bids)) if bids.count(max(bids)) == 1 else None, bids)
        else:
            yield Offered(rng.choice(state.stock.cards))

    def evolve(self, state, event):
        if isinstance(event, Offered):
            stock, shown = state.stock.minus(event.lot), state.shown.plus(event.lot)
            return evolve(state, stock=stock, shown=shown)
        if isinstance(event, Played):
            sealed = Secret(
                int(event.action.split()[1]), 0, state.coins[event.seat], owner=event.seat
            )
            return evolve(state, bids=put(state.bids, event.seat, sealed))
        if (buyer := event.buyer) is not None:
            coins = put(state.coins, buyer, state.coins[buyer] - event.bids[buyer])
            points = put(state.points, buyer, state.points[buyer] + rank_of(state.shown.cards[-1]))
            state = evolve(state, coins=coins, points=points)
        return evolve(state, bids=(None,) * self.seats, last=event.bids, sales=state.sales + 1)

    def outcome(self, state):
        return Outcome.by_score(state.points, "Most points") if state.sales == len(LOTS) else None

    def reveals(self, event):
        return isinstance(event, Sold)

    def describe(self, event, viewer):
        if isinstance(event, Offered):
            return f"For sale: the {self.face(event.lot).title}, worth {rank_of(event.lot)}."
        if isinstance(event, Played):
            return super().describe(event, viewer)
        buyer = "Nobody" if event.buyer is None else self.seat_name(event.buyer)
        return f"The bids are {', '.join(map(str, event.bids))}. {buyer} buys it."

    def face(self, card):
        return Face(LOTS[rank_of(card) - 1], f"Worth {rank_of(card)} of the 36 points")

    def scene(self, view, viewer):
        state = self.state_in(view)
        bids = [bid and ("sealed" if bid.value is None else bid.value) for bid in state.bids]
        lot = Cards(state.shown.cards[state.sales :], "For sale", stacked=True)
        columns = {"Points": state.points, "Coins": state.coins, "Bid": bids, "Last": state.last}
        yield [[Cards(state.stock, "To come", stacked=True), lot], ScoreSheet(columns)]


@hookimpl
def tabletop_rulesets():
    return [Auction]
