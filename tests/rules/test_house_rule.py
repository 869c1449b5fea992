import pytest

from tabletop import Action, HouseRule, Rng, Viewer, event
from tabletop.rules.errors import PluginError
from tests.rules.helpers import after, started, texts
from tests.testing.games import Added, Race


class Doubles(HouseRule):
    id = name = "doubles"

    def decide(self, state, seat, action, rng):
        return [Added(2 * added.number) for added in super().decide(state, seat, action, rng)]


class OneMore(HouseRule):
    id = name = "one-more"

    def decide(self, state, seat, action, rng):
        return [Added(1 + added.number) for added in super().decide(state, seat, action, rng)]


@event("shouted")
class Shouted:
    seat: int


class OneShout(HouseRule):
    id = name = "one-shout"
    events = (Shouted,)
    memory = ()

    def legal(self, state, seat):
        actions = super().legal(state, seat)
        return [*actions, Action("shout")] if actions and seat not in self.memory else actions

    def decide(self, state, seat, action, rng):
        return [Shouted(seat)] if action == "shout" else super().decide(state, seat, action, rng)

    def remember(self, state, event):
        return (*self.memory, event.seat) if isinstance(event, Shouted) else self.memory

    def describe(self, event, viewer):
        if isinstance(event, Shouted):
            return f"{self.seat_name(event.seat)} shouts."
        return super().describe(event, viewer)

    def note(self, state, viewer):
        return f"Shouts: {len(self.memory)}"


class Forbids(HouseRule):
    id = name = "forbids"

    def legal(self, state, seat):
        return []


def test_a_rule_can_reach_the_ruleset_under_the_other_rules():
    class Names(HouseRule):
        id = name = "names"

        def note(self, state, viewer):
            return self.ruleset.id

    assert started(Race, Doubles, Names).notes(Viewer())["names"] == Race.id


def test_the_last_rule_listed_has_the_last_word():
    assert after(started(Race, Doubles, OneMore), "3").state == (7,)
    assert after(started(Race, OneMore, Doubles), "3").state == (8,)


@pytest.mark.parametrize("rules", [[OneShout], [Doubles, OneShout]])
def test_a_memory_belongs_to_its_position_and_is_rebuilt_from_events(rules):
    start = started(Race, *rules)
    shouted, events = start.play(0, "shout", Rng(0))
    assert "shout" in texts(start, 0)
    assert "shout" not in texts(shouted, 0)
    assert shouted.memories["one-shout"] == (0,)
    assert shouted.notes(Viewer())["one-shout"] == "Shouts: 1"
    assert start.game.initial().after(events) == shouted != start


def test_a_rules_events_are_stored_under_its_id_and_kept_from_the_ruleset():
    start = started(Race, OneShout)
    position, events = start.play(0, "shout", Rng(0))
    assert position.state == ()
    assert start.game.event_types.dump(events[0]) == ("one-shout/shouted", 1, {"seat": 0})
    assert start.game.describe(events, Viewer()) == "Player 1 shouts."


def test_a_memory_is_secret_unless_the_rule_says_otherwise():
    class OpenShout(OneShout):
        secrets = False

    def sampled(rule):
        position = after(started(Race, rule), "1", "shout")
        sample = position.sample(Viewer(0), Rng(0))
        return position.game.secrets, sample.state, sample.memories["one-shout"]

    assert sampled(OneShout) == (True, (1,), ())
    assert sampled(OpenShout) == (False, (1,), (1,))


def test_a_rule_that_hides_part_of_an_open_game_does_not_hand_bots_the_state():
    class Blind(HouseRule):
        id = name = "blind"
        secrets = True

        def view(self, state, viewer):
            return {}

    assert started(Race, Blind).sample(Viewer(0), Rng(0)) is None


def test_a_fallback_sees_what_house_rules_have_left():
    class Passes(Race):
        def fallback(self, state, seat):
            return [Action("0")] if len(state) % 2 == seat else []

    assert texts(started(Passes), 0) == ["1", "2", "3"]
    assert texts(started(Passes, Forbids), 0) == ["0"]


def test_a_deadlock_names_every_plugin():
    with pytest.raises(PluginError, match="race with forbids"):
        started(Race, Forbids)


class Raises(HouseRule):
    id = name = "raises"

    def decide(self, state, seat, action, rng):
        yield from super().decide(state, seat, action, rng)
        raise KeyError("the ace of spades")


class RaisingRace(Race):
    def decide(self, state, seat, action, rng):
        raise KeyError("the ace of spades")


@pytest.mark.parametrize(
    ("plugins", "culprit"),
    [
        ([Race, Raises, Doubles], "raises"),
        ([Race, Doubles, Raises], "raises"),
        ([Race, Raises, OneShout], "raises"),
        ([RaisingRace, Doubles, Raises], "race"),
    ],
)
def test_the_plugin_that_raised_is_blamed_without_quoting_it(plugins, culprit):
    with pytest.raises(PluginError) as raised:
        after(started(*plugins), "1")
    assert str(raised.value) == f"The plugin {culprit} failed: decide raised KeyError"
