"""Playing with what training has learnt. It needs numpy, so only those who think import it."""
