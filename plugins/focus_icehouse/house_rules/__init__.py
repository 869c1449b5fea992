"""The house rules of `focus-icehouse`, one to a file."""
