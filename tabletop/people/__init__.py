"""People, their devices and their invitations: events, folds and commands, with no I/O."""
