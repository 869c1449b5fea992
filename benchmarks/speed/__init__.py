"""The server's speed and size, beside boardgame.io's: `python -m benchmarks.speed`."""
