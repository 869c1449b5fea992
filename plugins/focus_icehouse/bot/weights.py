"""What each feature counts for. `python -m benchmarks.icehouse_tuning` fits these."""

BELIEF = {"built": 0.414, "built by choice": 1.407, "standing": 0.145}

OWN = {
    "constant": -0.273,
    "sizes needed": -0.176,
    "one needed": 0.448,
    "two needed": 0.101,
    "three needed": -0.048,
    "large pyramids": 0.031,
    "spare sizes": 0.204,
    "an Enchant's gain": 0.035,
    "an Enchant would win": -0.082,
    "sizes that the hand falls short": -0.055,
    "one short": 0.025,
    "the hand is enough": 0.074,
    "wins next turn": 0.52,
    "wins in two turns": 0.134,
    "builders to spare": 0.134,
    "best decoy": 0.04,
    "exposure": -0.266,
    "exposure by progress": -0.026,
    "exposure when the hand is enough": -0.085,
    "lands": 0.03,
    "growers": -0.126,
    "converters": 0.191,
    "artifacts": 0.448,
    "enchants": -0.025,
    "summons": -0.035,
    "instants": -0.015,
    "interrupts": 0.214,
    "wild interrupts": 0.517,
    "an interrupt near the end": 0.026,
}

RIVAL = {
    "sizes needed": -0.243,
    "one needed": 1.091,
    "two needed": 0.147,
    "three needed": 0.026,
    "large pyramids": 0.212,
    "spare sizes": 0.217,
    "an Enchant's gain": 0.198,
    "an Enchant would win": 0.3,
    "our answers": -0.06,
    "our answers to a threat": -0.037,
    "no answer to a threat": 0.163,
}
