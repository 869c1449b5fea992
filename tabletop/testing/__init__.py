"""Tools for testing a plugin. These three names are public; the submodules are private."""

from .checker import check
from .faults import CheckFailed
from .match import Match

__all__ = ["CheckFailed", "Match", "check"]
