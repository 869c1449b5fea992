"""A table: its commands, its events, their fold, and what a seat sees of it. No I/O."""
