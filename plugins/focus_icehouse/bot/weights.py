"""What each feature counts for, as fitted by `python -m benchmarks.icehouse_tuning`."""

BELIEF = {"built": 0.41, "built by choice": 1.41, "standing": 0.14}

OWN = {
    "constant": -0.1,
    "sizes needed": -0.18,
    "one needed": 0.6,
    "two needed": 0.19,
    "three needed": -0.01,
    "large pyramids": 0.04,
    "spare sizes": 0.19,
    "an Enchant's gain": 0.07,
    "an Enchant would win": -0.26,
    "sizes that the hand falls short": -0.05,
    "one short": 0.06,
    "the hand is enough": 0.08,
    "wins next turn": 0.49,
    "wins in two turns": 0.17,
    "builders to spare": 0.14,
    "best decoy": 0.0,
    "exposure": -0.39,
    "exposure by progress": -0.02,
    "exposure when the hand is enough": -0.04,
    "lands": 0.04,
    "growers": -0.04,
    "converters": 0.16,
    "artifacts": 0.45,
    "enchants": -0.07,
    "summons": 0.02,
    "instants": 0.02,
    "interrupts": 0.15,
    "wild interrupts": 0.4,
    "an interrupt near the end": 0.01,
}

RIVAL = {
    "sizes needed": -0.24,
    "one needed": 1.22,
    "two needed": 0.12,
    "three needed": -0.02,
    "large pyramids": 0.28,
    "spare sizes": 0.22,
    "an Enchant's gain": 0.26,
    "an Enchant would win": 0.23,
    "our answers": -0.02,
    "our answers to a threat": -0.02,
    "no answer to a threat": 0.2,
}
