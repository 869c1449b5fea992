"""A compiled search for `focus-stacks` and `focus-classic`.

Importing this package loads neither numba nor numpy: only a process that seats it pays for them.
"""

from .bot import CheckerboardEngine

__all__ = ["CheckerboardEngine"]
