"""The computer player of `focus-icehouse`."""
