"""One of the server's bots as a player."""

from attrs import frozen

from .limits import MAX_NAME_LENGTH

_PREFIX = "bot:"


@frozen
class BotSeat:
    """A bot's `level` and `name`. In settings, and in place of a person's id, it is `bot:LEVEL`.

    >>> BotSeat.parse("bot:easy").name, str(BotSeat("easy")), BotSeat.parse("human")
    ('Easy bot', 'bot:easy', None)
    """

    level: str

    @classmethod
    def parse(cls, text: str) -> "BotSeat | None":
        return cls(text.removeprefix(_PREFIX)) if text.startswith(_PREFIX) else None

    @property
    def name(self) -> str:
        return f"{self.level.capitalize()[: MAX_NAME_LENGTH - 4]} bot"

    def __str__(self) -> str:
        return _PREFIX + self.level
