"""Whatever people do at a table, in whatever order, its promises hold."""

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from tabletop.service.logs import Logs, new_cache
from tabletop.service.tables.commands import execute
from tabletop.tables.export import write_game
from tests.servers import Table

GAMES = {
    "focus-stacks": (2, [[], ["no-backtracking", "reserves"]]),
    "focus-icehouse": (3, [[], ["open-focus"]]),
}
CLOCKS = [None, {"seconds": 100, "increment": 3}, {"per_move_seconds": 50}]
CLOCKS += [{"seconds": 40, "starts": "first-move"}]
picks = st.integers(0, 200)


class Commands(RuleBasedStateMachine):
    def __init__(self, site, ruleset):
        super().__init__()
        self.site, self.ruleset = site, ruleset

    @initialize(data=st.data(), clock=st.sampled_from(CLOCKS), takebacks=picks, bot=st.booleans())
    def open(self, data, clock, takebacks, bot):
        count, house_rules = GAMES[self.ruleset]
        self.seats = ["human"] * (count - 1) + ["bot:random" if bot else "human"]
        rules = data.draw(st.sampled_from(house_rules))
        chosen = {"clock": clock, "takebacks": takebacks % 5 < 4, "house_rules": rules}
        self.watch(self.site.table(self.seats, self.ruleset, **chosen))

    def watch(self, table):
        self.table, self.stored, self.served = table, [], {}
        self.viewers = [None, *(seat for seat in table.tokens if seat != "host")]

    def viewer(self, pick):
        return self.viewers[(pick + 1) % len(self.viewers)]

    @rule(choices=st.lists(picks, min_size=1, max_size=6))
    def play(self, choices):
        for choice in choices:
            if not (to_act := self.table.seen()["to_act"]):
                return
            seat = to_act[choice % len(to_act)]
            if self.table.seen()["players"][seat]["bot"]:
                self.site.move(self.table, seat, choice)
            else:
                legal = self.table.seen(seat)["legal"]
                self.table.play(seat, legal[choice % len(legal)]["action"])
            self.note_views()

    @rule(pick=picks, name=st.sampled_from(["undo"] * 6 + ["draw", "resign", "rematch", "chat"]))
    def command(self, pick, name):
        self.attempt(self.viewer(pick), name, **({"text": "hi"} if name == "chat" else {}))

    @rule(pick=picks, accept=picks)
    def answer(self, pick, accept):
        offer = self.table.seen()["offer"]
        seat = offer["waiting"][0] if offer and pick % 4 < 3 else self.viewer(pick)
        self.attempt(seat, "offer", accept=accept % 4 < 3)

    @rule(pick=picks, name=st.sampled_from(["retract", "retract", "withdraw", "cancel"]))
    def change_ones_mind(self, pick, name):
        seat = self.viewer(pick)
        shown = self.table.seen(seat)
        is_own = seat is not None and shown["offer"] and shown["offer"]["seat"] == seat
        allowed = {"retract": shown["answer"], "withdraw": is_own, "cancel": shown["cancellable"]}
        answer = self.table.post(seat, name)
        assert answer.status_code < 500
        assert answer.is_success == bool(allowed[name]), answer.text

    def attempt(self, seat, name, **body):
        shown = self.table.seen(seat)
        answer = self.table.post(seat, name, version=shown["version"], **body)
        assert answer.status_code < 500
        assert answer.is_success == (name in shown["can"]), answer.text
        assert self.table.seen()["version"] == shown["version"] + answer.is_success

    @rule(seconds=st.sampled_from([1, 1, 5, 30, 60, 8 * 86_400]))
    def wait(self, seconds):
        self.site.wait(seconds)
        execute(self.site.service, self.table.id, lambda log, now: None)

    @rule(pick=picks, seat=st.integers(0, 1))
    def hand_over(self, pick, seat):
        asker = self.viewer(pick)
        allowed = asker is not None and seat in self.table.seen(asker)["replaceable"]
        assert self.table.post(asker, f"seats/{seat}/bot").is_success == allowed

    @rule(pick=picks, follow=st.booleans())
    def fork(self, pick, follow):
        shown = self.table.seen()
        at = pick % shown["version"]
        answer = self.table.post(None, "fork", at=at, seats=self.seats)
        moment = self.site.log(self.table).tables[at].moment
        if moment.to_act or not moment.version:
            assert answer.is_success == ("fork" in shown["can"]), answer.text
        if answer.is_success and moment.version:
            fork = Table.of(self.site.http, answer)
            assert self.site.log(fork).table.moment.position == moment.position
            if follow:
                self.watch(fork)

    @rule(follow=st.booleans())
    def carry(self, follow):
        answer = self.table.get(None, "export")
        assert answer.is_success == ("export" in self.table.seen()["can"])
        if answer.is_success:
            copy = self.site.imported(answer.content)
            assert copy.seen()["view"] == self.table.seen()["view"]
            assert write_game(self.site.log(copy)).startswith(answer.content.rpartition(b"\n{")[0])
            if follow:
                self.watch(copy)

    @invariant()
    def note_views(self):
        for seat in self.viewers:
            shown = self.table.seen(seat)
            self.served[seat, shown["version"]] = shown["view"]

    @invariant()
    def the_log_only_grows(self):
        stored = self.site.stored(self.table)
        assert stored[: len(self.stored)] == self.stored
        self.stored = stored

    @invariant()
    def a_cold_fold_equals_the_live_table(self):
        service = self.site.service
        cold, live = (
            Logs(service.store, service.table_kind, new_cache(), print).load(self.table.id),
            self.site.log(self.table),
        )
        assert (cold.table, cold.undone) == (live.table, live.undone)

    def teardown(self):
        for (seat, version), view in getattr(self, "served", {}).items():
            assert self.table.seen(seat, at=version)["view"] == view


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", GAMES)
def test_the_promises_hold_under_any_commands(site, ruleset):
    limits = settings(max_examples=20, stateful_step_count=30)
    run_state_machine_as_test(lambda: Commands(site, ruleset), settings=limits)
