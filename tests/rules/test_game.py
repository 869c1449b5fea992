import pytest

from tabletop import Action, Game, Rng, Sight, Viewer
from tabletop.rules.errors import IllegalAction, PluginError
from tests.rules.helpers import after, started, texts
from tests.testing.games import Added, HighCard, Race, Unsampled


def test_playing_leaves_the_position_alone_and_events_fold_to_the_next():
    start = started(Race)
    position, events = start.play(0, "2", Rng(0))
    assert (start.state, position.state, events) == ((), (2,), [Added(2)])
    assert start.after(events) == position != start


@pytest.mark.parametrize(("seat", "action"), [(0, "4"), (1, "1")])
def test_only_a_listed_action_is_played(seat, action):
    with pytest.raises(IllegalAction):
        started(Race).play(seat, action, Rng(0))


def test_nobody_acts_once_the_game_is_over():
    position = after(started(Race), *"3" * 10)
    assert (position.outcome.winners, position.to_act) == ((1,), ())


def test_folding_consults_no_rule():
    class Unruly(Race):
        legal = decide = outcome = None

    initial = Game(Unruly(None, 2)).initial()
    assert initial.after([Added(99)]).state == (99,)


def test_the_game_proceeds_until_someone_can_act():
    class Skips(Race):
        def legal(self, state, seat):
            return super().legal(state, seat) if len(state) % 3 == 2 else []

        def proceed(self, state, rng):
            return [Added(0)]

    position, events = started(Skips).play(0, "3", Rng(0))
    assert position.state == (0, 0, 3, 0, 0)
    assert events == [Added(3), Added(0), Added(0)]
    assert texts(position, 1) == ["1", "2", "3"]


@pytest.mark.parametrize("events", [[], [Added(0)]], ids=["stops", "spins"])
def test_a_game_in_which_nobody_can_act_is_a_plugin_error(events):
    class Stuck(Race):
        def legal(self, state, seat):
            return []

        def proceed(self, state, rng):
            return events

    with pytest.raises(PluginError, match="race failed: nobody can act"):
        started(Stuck)


def test_a_turn_starts_when_other_seats_come_to_act():
    class TwoSteps(Race):
        def legal(self, state, seat):
            return [Action("1")] if len(state) // 2 % 2 == seat else []

    start = started(TwoSteps)
    assert not after(start, "1").starts_turn(start)
    assert after(start, "1", "1").starts_turn(after(start, "1"))


def test_a_ruleset_may_say_where_turns_start():
    class Rounds(Race):
        def turn(self, state):
            return len(state) // 2

    start = started(Rounds)
    assert not after(start, "1").starts_turn(start)
    assert after(start, "1", "1").starts_turn(after(start, "1"))


def test_a_bot_gets_samples_that_keep_its_own_card_only():
    position = after(started(HighCard), "draw", "draw")
    samples = [Sight(position, Viewer(0)).sample(Rng(seed)).state.cards for seed in range(5)]
    assert {own for own, _ in samples} == {position.state.cards[0]}
    assert len({other for _, other in samples}) > 1


def test_with_secrets_and_no_sample_a_bot_gets_no_state():
    assert Sight(started(Unsampled), Viewer(0)).sample(Rng(0)) is None
