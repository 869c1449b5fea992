"""How well and how punctually the bots play. Run each module with `python -m`, from the root."""
