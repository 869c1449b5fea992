"""The contracts that rulesets, house rules and bots are written to, and their registry."""
