"""Ratings: a log of results for each ruleset, with no I/O."""
