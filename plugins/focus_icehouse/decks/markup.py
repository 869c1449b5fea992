"""What a list picks up in a chat, a forum or a wiki: Markdown, BBCode and links to cards."""

import re

_BULLET = re.compile(r"(?:> ?)*(?:[-*+•·–—◦▪] |•)?(?:\[[ xX]\] )?")
_ORDINAL = re.compile(r"([0-9]{1,4})[.)] ")
_WRAPPERS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"\x1b\[[0-9;]*m([^\x1b]*)\x1b\[0?m",  # a terminal's colours
        r"\[\[!?([^\[\]|]+)(?:\|[^\[\]]*)?\]\]",
        r"\[([^\[\]]+)\]\((?:https?:|/)[^ ]*\)",
        r"\[/?(?:b|i|u|c|card|cards|mtg_card|url|list|\*)(?:=[^\[\]]*)?\](?=.*\[/)()",
        r"\[/\w{1,10}\]()|^\[(?:deck=[^\[\]]*|list|\*)\]",
        r"\*\*([^*]+)\*\*",
        r"(?<!_)__([^_ ][^_]*)__(?!_)",
        # One or two letters between stars are a finish, as in *F*.
        r"\*(?!CMDR)([^* ][^*]{2,})\*",
        r"(?<!\w)_([^_ ][^_]*)_(?!\w)",
        r"(?<!\w)`([^`]+)`",
    )
]


def without_markup(text: str) -> str:
    """A line as it would look on the page.

    >>> without_markup("- **4** [[Shock]]")
    '4 Shock'
    """
    if bullet := _BULLET.match(text):
        text = text[bullet.end() :]
    if re.search(r"[\[*_`]", text):
        for wrapper in _WRAPPERS:
            text = wrapper.sub(r"\1", text)
    return text.strip(" ").removesuffix("\\")


def split_ordinal(text: str) -> tuple[int | None, str]:
    """The number of an item in a numbered list, and the item."""
    match = _ORDINAL.match(text)
    return (int(match[1]), text[match.end() :]) if match else (None, text)
