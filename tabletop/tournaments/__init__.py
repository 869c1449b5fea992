"""Tournaments: they fold results and decide which tables to ask for, with no I/O."""
