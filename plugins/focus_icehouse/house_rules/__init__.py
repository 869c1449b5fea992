"""The house rules of `focus-icehouse`. Each is a whole plugin, and an example to copy."""

from . import grand_focus, limited_stash, open_focus

SHIPPED = (open_focus, limited_stash, grand_focus)
