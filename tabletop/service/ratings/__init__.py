"""Ratings: counting each rated game once, and the leaderboards."""
