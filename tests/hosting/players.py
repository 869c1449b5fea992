"""Players that go on through any fault, and remember what the server acknowledged."""

import random
import time
from functools import partial

import httpx
from attrs import Factory, define

from tests.hosting.helpers import client
from tests.servers import PATIENCE, eventually

KINDS = [
    {"ruleset": "focus-stacks", "seats": ["human", "human"]},
    {"ruleset": "focus-stacks", "seats": ["human", "bot:strong"]},
    {"ruleset": "focus-classic", "seats": ["human", "human"], "clock": {"seconds": 3600}},
    {"ruleset": "focus-icehouse", "seats": ["human", "bot:easy", "human"]},
]
MOVES_A_TABLE = 40
REPEATED_SHARE = 0.1
"""Of the answers that do arrive, so many are thrown away as if they had been lost."""
_PAUSE = 0.1
_OPENING = ("e2-e3", "e7-e6", "d2-d3", "d7-d6")


class Broken(Exception):
    """The server broke a promise."""


@define
class Ledger:
    """What the players were told."""

    moves: dict[str, list[tuple[int, str]]] = Factory(dict)
    """For each table, the seat and action of every acknowledged move, in order."""
    rematches: list[str] = Factory(list)
    """Every rematch that was agreed. Its table is made by a reaction, which must not be lost."""
    standings: dict[str, dict[str, int]] = Factory(dict)
    """For each tournament, every person's wins. Each played two rated games."""
    notices: int = 0
    notices_repeated: int = 0
    repeats: list[str] = Factory(list)
    problems: list[str] = Factory(list)

    @property
    def count(self):
        return sum(map(len, list(self.moves.values())))


class Player:
    """It plays all the people at one table after another, one request at a time."""

    def __init__(self, url, seed, kind, ledger, stopping):
        self._http = client(url, timeout=10)
        self._rng = random.Random(seed)
        self._kind = kind
        self._ledger = ledger
        self._stopping = stopping

    def run(self):
        with self._http:
            try:
                while not self._stopping.is_set():
                    self.play_once()
            except Exception as error:
                self._ledger.problems.append(f"{type(error).__name__}: {error}")

    def play_once(self):
        id = self._post("/api/tables", None, self._kind)["id"]
        path, moves = f"/api/tables/{id}", self._ledger.moves.setdefault(id, [])
        people = [seat for seat, kind in enumerate(self._kind["seats"]) if kind == "human"]
        tokens = {
            s: self._post(f"{path}/seats/{s}", None, {"name": "Ann"})["token"] for s in people
        }
        # A table is left only once its bots have answered, so that a stuck one is noticed.
        while (seat := self._await_person(path, people)) is not None:
            if self._stopping.is_set() or len(moves) >= MOVES_A_TABLE:
                break
            shown = self._send("GET", path, tokens[seat]).raise_for_status().json()
            if shown["legal"]:
                action = self._rng.choice(shown["legal"])["action"]
                move = {"action": action, "version": shown["version"]}
                if self._post(f"{path}/actions", tokens[seat], move, may_be_stale=True):
                    moves.append((seat, action))
            time.sleep(_PAUSE)
        self._agree_a_rematch(path, tokens)

    def _agree_a_rematch(self, path, tokens):
        if len(self._kind["seats"]) > 2:
            return
        self._post(f"{path}/resign", tokens[0], {}, may_be_stale=True)
        for token in tokens.values():
            rematch = self._post(f"{path}/rematch", token, {})["rematch"]
        self._ledger.rematches.append(rematch)

    def _await_person(self, path, people):
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            shown = self._send("GET", path).raise_for_status().json()
            asked = [seat for seat in shown["to_act"] if seat in people]
            if asked or shown["status"] == "finished":
                return asked[0] if asked else None
            time.sleep(_PAUSE)
        raise Broken(f"{path} is stuck at version {shown['version']}")

    def _post(self, path, token, body, may_be_stale=False):
        key = f"{self._rng.getrandbits(128):x}"
        answer = self._send("POST", path, token, key, body)
        if may_be_stale and answer.status_code == 409:
            return None
        first = answer.raise_for_status().json()
        if self._rng.random() < REPEATED_SHARE:
            self._ledger.repeats.append(key)
            second = self._send("POST", path, token, key, body).raise_for_status().json()
            if any(first.get(name) != second.get(name) for name in ("id", "token", "host_token")):
                raise Broken(f"a repeat of {path} was answered differently")
        return first

    def _send(self, method, path, token=None, key=None, body=None, form=None):
        """The first answer that is not a 503, however many tries that takes."""
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        headers = {"Cookie": f"tabletop={token}"} if form else headers
        headers |= {"Idempotency-Key": key} if key else {}
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            try:
                answer = self._http.request(method, path, headers=headers, json=body, data=form)
                if answer.status_code != 503:
                    return answer
            except httpx.TransportError:
                pass
            if key:
                self._ledger.repeats.append(key)
            time.sleep(_PAUSE)
        raise Broken(f"the server did not come back to answer {path}")


class Club(Player):
    """Three new people play a rated round robin, each move only once its notice has come."""

    def __init__(self, url, seed, push, ledger, stopping):
        super().__init__(url, seed, None, ledger, stopping)
        self._push = push

    def play_once(self):
        people = [self._post("/api/people", None, {"name": name}) for name in ("A", "B", "C")]
        tokens = {person["id"]: person["token"] for person in people}
        devices = {id: self._push.device() for id in tokens}
        settings = {"ruleset": "focus-stacks", "rated": True, "clock": {"seconds": 86_400}}
        asked = {"name": "Cup", "format": "round-robin", "settings": settings}
        id = self._post("/api/tournaments", people[0]["token"], asked)["id"]
        path, wins = f"/api/tournaments/{id}", dict.fromkeys(tokens, 0)
        for person, token in tokens.items():
            form = devices[person].subscription
            self._send("POST", "/me/notices", token, form=form).raise_for_status()
            self._post(f"{path}/join", token, {})
        self._post(f"{path}/start", people[0]["token"], {})
        for round in range(3):
            tables = eventually(partial(self._tables_from, path, round), f"a round of {id}")
            wins[self._play_out(tables[0], tokens, devices)] += 1
        self._ledger.standings[id] = wins

    def _tables_from(self, path, round):
        return self._send("GET", path).raise_for_status().json()["tables"][round:]

    def _play_out(self, id, tokens, devices):
        """Gives the winner."""
        path, moves = f"/api/tables/{id}", self._ledger.moves.setdefault(id, [])
        seated = [player["person"] for player in self._send("GET", path).json()["players"]]
        heard = [0, 0]
        # A game is rated only once both players have moved.
        for action in (*_OPENING[: self._rng.randint(2, len(_OPENING))], None):
            seat = len(moves) % 2
            device, token = devices[seated[seat]], tokens[seated[seat]]
            count = eventually(partial(_more_than, heard[seat], device, id), f"a notice of {id}")
            self._ledger.notices += 1
            self._ledger.notices_repeated += count - heard[seat] - 1
            heard[seat] = count
            if action:
                version = self._send("GET", path, token).json()["version"]
                self._post(f"{path}/actions", token, {"action": action, "version": version})
                moves.append((seat, action))
        self._post(f"{path}/resign", token, {})
        return seated[1 - seat]


def _more_than(count, device, table):
    found = sum(message["table"] == table for message in device.messages)
    return found > count and found
