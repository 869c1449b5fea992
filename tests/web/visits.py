"""What a visitor does on the pages, without a browser."""

import html
import re

DECK = "30 Forest\n30 Lim-Dûl's Pet {red summon}\n"
FRIENDS = {"seat": ["me", "human"]}


def submit(client, ruleset, fields=()):
    data = {**FRIENDS, **dict(fields)}
    return client.post(f"/games/{ruleset}/new", data=data, content_type="multipart/form-data")


def made(client, answer):
    assert answer.status_code == 303, answer.text
    return client.get(f"/api{answer.location}").json


def problem(answer):
    return html.unescape(re.search(r'id="problem"[^>]*>(.*?)</p>', answer.text, re.S)[1])


def confirmed(answer):
    """The deck fields as a browser would send them back from a preview."""
    pasted = re.search(r'name="option.deck.own"[^>]*>\n(.*?)</textarea>', answer.text, re.S)[1]
    return {
        "option.deck.own": html.unescape(pasted).replace("\n", "\r\n"),
        "previewed": re.search(r'name="previewed" value="(\w*)"', answer.text)[1],
    }


def start(ann, bob, ruleset, fields=()):
    path = submit(ann, ruleset, fields).location
    assert bob.post(f"{path}/sit", data={"seat": 1}).json == {"url": path}
    return path


def play(client, path, action):
    version = client.get(f"/api{path}").json["version"]
    answer = client.post(f"/api{path}/actions", json={"action": action, "version": version})
    return answer.json["version"]


def beside_the_deck(answer):
    """A page or a frame less the deck's list, which names every card wherever it is."""
    return re.sub("data-deck.*?/ul", "", answer.text)
