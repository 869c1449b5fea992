"""A ruleset's Markdown manual as HTML."""

from functools import cache
from pathlib import Path
from posixpath import normpath
from typing import Any
from urllib.parse import unquote

from attrs import frozen
from markdown_it import MarkdownIt
from markupsafe import Markup

from ...rules.house_rule import HouseRule

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


@frozen
class Manual:
    html: Markup
    pictures: frozenset[str]
    """The only files beside the manual that are served."""

    def mentions(self, rule: type[HouseRule[Any]]) -> bool:
        return rule.id in self.html or rule.name in self.html


@cache
def read_manual(path: Path) -> Manual:
    return manual_of(path.read_text("utf-8-sig"))


def manual_of(markdown: str) -> Manual:
    tokens, pictures = _MARKDOWN.parse(markdown), set()
    for token in tokens:
        # A column's alignment comes as a style attribute, which the content policy forbids.
        if style := token.attrs.pop("style", None):
            token.attrs["class"] = str(style).replace("text-align:", "align-")
        for child in token.children or ():
            if child.type == "image":
                source = normpath(str(child.attrs["src"]))
                pictures.add(unquote(source))
                child.attrs["src"] = f"rules/{source}"
    html = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    return Manual(Markup(html), frozenset(name for name in pictures if name.endswith(".svg")))
