"""Matches between bots, and what they show about a game or a house rule."""
