"""Use cases: load a table, decide, append. The web, the commands and the workers share them."""
