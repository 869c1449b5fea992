"""Making, playing and reading tables."""
