"""Actions with a choice in them, from the API to the log."""

import pytest

from tabletop import Choose, Number, Outcome, Rng, Ruleset, Text, event
from tabletop.bots.general import GeneralPlayer
from tabletop.bots.thinker import Thinker
from tests.rules.helpers import started
from tests.site import Site, refusal
from tests.tables.games import registry_with


@event("said")
class Said:
    text: str


class Haggle(Ruleset):
    """The first seat wins by bidding over 900."""

    id = name = "haggle"
    secrets = False
    events = (Said,)

    def initial(self):
        return ""

    def legal(self, state, seat):
        choices = [Number("bid", 0, 999), Choose("swap", [*"abc"], 2), Text("say", 30)]
        return choices if seat == 0 else []

    def decide(self, state, seat, action, rng):
        return [Said(action)]

    def evolve(self, state, event):
        return event.text

    def outcome(self, state):
        is_high = state.startswith("bid") and int(state.split()[1]) > 900
        return Outcome([0 if is_high else 1], "Done") if state else None

    def view(self, state, viewer):
        return {"said": state}

    def describe(self, event, viewer):
        return event.text


@pytest.fixture
def site(redis_url):
    return Site(redis_url, registry_with(Haggle))


def test_each_is_listed_once_with_an_action_that_can_be_sent_as_it_is(site):
    legal = site.table(ruleset="haggle").seen(0)["legal"]
    assert [each["choice"] for each in legal] == [
        {"kind": "number", "verb": "bid", "minimum": 0, "maximum": 999, "items": []},
        {"kind": "choose", "verb": "swap", "minimum": 2, "maximum": 2, "items": ["a", "b", "c"]},
        {"kind": "text", "verb": "say", "minimum": 1, "maximum": 30, "items": []},
    ]
    for each in legal:
        assert site.table(ruleset="haggle").play(0, each["action"])["status"] == "finished"


def test_the_rules_the_log_and_an_export_get_the_canonical_text(site):
    table = site.table(ruleset="haggle")
    assert table.play(0, "swap c  a")["view"] == {"said": "swap a c"}
    assert site.log(table).changes[-1].action == "swap a c"
    assert site.imported(table.get(0, "export").content).seen()["view"] == {"said": "swap a c"}


@pytest.mark.parametrize(
    ("action", "words"),
    [("bid 1000", "from 0 to 999"), ("swap a a", "2 of a b c"), ("say " + "x" * 31, "1 to 30")],
)
def test_a_bad_choice_is_refused_with_what_is_wanted(site, action, words):
    table = site.table(ruleset="haggle")
    answer = table.post(0, "actions", action=action, version=table.seen()["version"])
    assert refusal(answer) == (422, "illegal-action")
    assert words in answer.json()["detail"]
    assert table.seen()["status"] == "playing"


def test_text_stays_text(site):
    table = site.table(ruleset="haggle")
    table.play(0, "say <img src=x>{{ 7*7 }}")
    page = site.http.get(f"/tables/{table.id}").text
    assert "&lt;img src=x&gt;{{ 7*7 }}" in page
    assert "<img src=x" not in page


def test_bots_make_a_choice():
    def chosen(level, seed):
        return Thinker(GeneralPlayer(level), 0, 5, Rng(seed)).choose(started(Haggle))

    assert int(chosen("medium", 0).removeprefix("bid ")) > 900
    assert len({chosen("random", seed) for seed in range(120)}) > 30
