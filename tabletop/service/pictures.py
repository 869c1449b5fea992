"""The pictures that a plugin ships, which its board and its stylesheet name by relative paths."""

import inspect
import re
from collections.abc import Iterable
from os.path import isfile
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from markupsafe import Markup

from ..rules.ruleset import Rules
from .drawing import file_of

SUFFIXES = ("avif", "gif", "jpeg", "jpg", "png", "svg", "webp")

# What people have typed is escaped by then, so it cannot open a tag.
_SOURCE = re.compile(r"""(<im(?:g|age)\s(?:[^<>]*?[\s:])?(?:src|href)=["'])([^"'>]+)""")


def find_picture(classes: Iterable[type[Rules[Any]]], name: str) -> Path | None:
    """The first of that name in or under the folder of a template, a stylesheet or a module."""
    path = Path(name)
    is_hidden = any(part.startswith(".") for part in path.parts)
    if path.is_absolute() or path.drive or is_hidden or path.suffix[1:].lower() not in SUFFIXES:
        return None
    for rules in classes:
        files = file_of(rules, "template"), file_of(rules, "stylesheet"), inspect.getfile(rules)
        for folder in (Path(file).parent for file in files if file):
            if isfile(folder / path):  # noqa: PTH113 (`is_file` raises on a name that is too long)
                return folder / path
    return None


def is_relative(address: str) -> bool:
    return not (urlsplit(address).scheme or address.startswith(("/", "#")))


def with_pictures(html: Markup, folder: str, owner: str) -> Markup:
    """The HTML with its pictures asked for at the address of a `folder`, as the owner's."""

    def moved(found: re.Match[str]) -> str:
        return f"{found[1]}{folder}{found[2]}?of={owner}" if is_relative(found[2]) else found[0]

    return Markup(_SOURCE.sub(moved, html)) if "<im" in html else html
