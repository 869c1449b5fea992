"""A finished game of each shipped ruleset, in the export format."""
