"""What each feature counts for. `python -m benchmarks.icehouse_tuning` fits these."""

BELIEF = {"built": 0.15, "built by choice": 1.0, "standing": 0.2}

OWN = {
    "constant": 0.0,
    "sizes needed": -0.15,
    "one needed": 0.3,
    "two needed": 0.1,
    "three needed": 0.0,
    "large pyramids": 0.0,
    "spare sizes": 0.04,
    "an Enchant's gain": 0.05,
    "an Enchant would win": 0.1,
    "sizes that the hand falls short": -0.15,
    "one short": 0.1,
    "the hand is enough": 0.3,
    "wins next turn": 0.6,
    "wins in two turns": 0.2,
    "builders to spare": 0.1,
    "best decoy": 0.02,
    "exposure": -0.2,
    "exposure by progress": 0.0,
    "exposure when the hand is enough": 0.0,
    "lands": 0.05,
    "growers": 0.05,
    "converters": 0.15,
    "artifacts": 0.15,
    "enchants": 0.1,
    "summons": 0.03,
    "instants": 0.0,
    "interrupts": 0.05,
    "wild interrupts": 0.15,
    "an interrupt near the end": 0.0,
}

RIVAL = {
    "sizes needed": -0.2,
    "one needed": 0.7,
    "two needed": 0.25,
    "three needed": 0.05,
    "large pyramids": 0.0,
    "spare sizes": 0.04,
    "an Enchant's gain": 0.05,
    "an Enchant would win": 0.2,
    "our answers": -0.04,
    "our answers to a threat": -0.05,
    "no answer to a threat": 0.1,
}
