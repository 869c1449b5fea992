"""Learning a game by self-play. It needs numpy, so only those who think import it."""
