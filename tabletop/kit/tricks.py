"""The play of tricks: whose turn it is, what follows suit, and who has taken what."""

from collections.abc import Iterable

from attrs import evolve, field, frozen

from .cards import rank_of, suit_of


@frozen
class Tricks:
    """One deal's tricks among so many `seats`, all in the open. `to_play` is the next seat.

    The highest `trump` wins a trick, or else the highest card of the suit led, and its seat leads
    next. `winners` has the seat that won each trick, and `cards` all that have been played.

    >>> Tricks(2).play("9♣").play("A♥").to_play
    0
    """

    seats: int
    to_play: int = 0
    trump: str | None = None
    plays: tuple[tuple[int, str], ...] = field(default=(), kw_only=True)
    """Each seat and its card, in order."""
    last: tuple[tuple[int, str], ...] = field(default=(), kw_only=True)
    """The plays of the last whole trick, won by `last_winner`. It may be of the deal before."""
    winners: tuple[int, ...] = field(default=(), kw_only=True)
    last_winner: int | None = field(default=None, kw_only=True)

    @property
    def cards(self) -> tuple[str, ...]:
        return tuple([card for _, card in self.plays])

    @property
    def current(self) -> tuple[str, ...]:
        """The cards of the trick under way; none when a seat is to lead."""
        return tuple([card for _, card in self.plays[len(self.winners) * self.seats :]])

    def play(self, card: str) -> "Tricks":
        """The tricks once the seat `to_play` has played this card."""
        plays = (*self.plays, (self.to_play, card))
        if len(plays) % self.seats:
            return evolve(self, plays=plays, to_play=(self.to_play + 1) % self.seats)
        trick = plays[-self.seats :]
        led = suit_of(trick[0][1])

        def strength(play: tuple[int, str]) -> tuple[bool, bool, int]:
            return suit_of(play[1]) == self.trump, suit_of(play[1]) == led, rank_of(play[1])

        winner = max(trick, key=strength)[0]
        winners = (*self.winners, winner)
        return evolve(
            self, plays=plays, to_play=winner, last=trick, winners=winners, last_winner=winner
        )

    def anew(self, leader: int = 0, trump: str | None = None) -> "Tricks":
        """For the next deal. The last trick can still be seen."""
        return Tricks(self.seats, leader, trump, last=self.last, last_winner=self.last_winner)

    def playable(self, hand: Iterable[str]) -> list[str]:
        """The cards that follow suit or, if none does, all."""
        cards, led = list(hand), [suit_of(card) for card in self.current[:1]]
        return [card for card in cards if suit_of(card) in led] or cards

    def taken(self, seat: int) -> list[str]:
        """The cards in the tricks that the seat has won."""
        starts = (n * self.seats for n, winner in enumerate(self.winners) if winner == seat)
        return [card for start in starts for _, card in self.plays[start : start + self.seats]]

    def lacks(self, seat: int | None, suit: str) -> bool:
        """Whether the seat has failed to follow the suit."""
        plays, seats = self.plays, self.seats
        return any(
            player == seat and suit_of(card) != suit
            for start in range(0, len(plays), seats)
            if suit_of(plays[start][1]) == suit
            for player, card in plays[start + 1 : start + seats]
        )
