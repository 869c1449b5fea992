"""A bot that accepts every challenge and plays at random: python random_bot.py SERVER TOKEN"""

import json
import random
import sys
import time
from contextlib import suppress
from typing import Any

import requests

SERVER = sys.argv[1].rstrip("/")
session = requests.Session()
session.headers["Authorization"] = f"Bearer {sys.argv[2]}"


def answer(event: str, told: dict[str, Any]) -> None:
    """A refusal only means that the table has moved on, and the stream will tell of that."""
    url = f"{SERVER}/api/tables/{told['table']}"
    if event == "challenge":
        session.post(f"{url}/seats/{told['seat']}", json={}, timeout=10)
    elif event == "offer":
        session.post(f"{url}/offer", json={"accept": False, "version": told["version"]}, timeout=10)
    elif event == "turn" and (table := session.get(url, timeout=10).json()).get("legal"):
        move = {"action": random.choice(table["legal"])["action"], "version": table["version"]}
        session.post(f"{url}/actions", json=move, timeout=10)


while True:  # Each connection starts with whatever is waiting, so nothing is ever missed.
    with suppress(requests.RequestException):
        stream = session.get(f"{SERVER}/api/me/stream", stream=True, timeout=40)
        if stream.status_code == 401:
            sys.exit(stream.json()["detail"])
        for line in stream.iter_lines(chunk_size=None):
            if line.startswith(b"event: "):
                event = line.removeprefix(b"event: ").decode()
            elif line.startswith(b"data: "):
                answer(event, json.loads(line.removeprefix(b"data: ")))
    time.sleep(1)
