"""House rules for the checkerboard games. Each is an example of one way to change a game."""
