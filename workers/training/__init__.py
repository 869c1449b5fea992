"""`tabletop train`: self-play on many processes, one learner, and matches that test it."""
