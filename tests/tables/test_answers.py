"""Secret answers: taking one back, and having the server give it."""

import pytest

from tests.hosting.helpers import tabletop
from tests.site import refusal

ARTIFACTS = "20 Llanowar Elves\n10 Forest\n30 Sol Ring"
"""Every hand can interrupt."""
NO_INTERRUPTS = "30 Giant Growth\n30 Forest"


def at_a_spell(site, seats, deck=ARTIFACTS, auto=(), caster=None):
    """A table at which all seats but the caster are asked to answer, and those seats."""
    table = site.table(seats, "focus-icehouse", options={"deck": deck})
    for seat in auto:
        table.do(seat, "auto", action="pass")
    for _ in range(50):
        now = site.log(table).table
        is_asked = now.to_act[0] not in now.moment.owners and now.moment.position.state.spell
        if is_asked and caster in (None, *now.moment.owners):
            return table, now.to_act
        site.move(table, now.to_act[0], now.version)
    raise AssertionError("nobody cast a spell")


def interrupt(table, seat):
    return table.play(seat, table.seen(seat)["legal"][-1]["action"])


def test_an_answer_is_marked_for_its_owner_who_can_take_it_back(site):
    table, (first, second, last) = at_a_spell(site, ["human"] * 4)
    asked = table.seen(last)["version"]
    given = interrupt(table, first)["answer"]
    assert given["action"].startswith("interrupt")
    kept = interrupt(table, second)["answer"]
    assert [table.seen(seat)["answer"] for seat in (None, last)] == [None, None]
    shown = table.do(first, "retract")
    assert (shown["answer"], set(shown["to_act"])) == (None, {first, last})
    assert table.seen(second)["answer"] == kept
    assert table.post(last, "actions", action="pass", version=asked).is_success
    table.play(first, "pass")
    assert refusal(table.post(first, "retract")) == (409, "not-now")
    assert type(site.log(table).changes[-1].played[1]).__name__ == "Interrupted"
    assert site.log(table).changes[-1].played[1].seat == second
    for seat in range(4):
        table.do(seat, "draw")
    assert site.imported(table.get(None, "export").content).seen()["view"] == table.seen()["view"]


@pytest.mark.parametrize("deck", [ARTIFACTS, NO_INTERRUPTS])
def test_among_people_a_standing_pass_takes_the_same_time_whatever_the_hand(site, deck):
    table, (seat,) = at_a_spell(site, ["human"] * 2, deck, auto=(0, 1))
    assert (len(table.seen(seat)["legal"]) > 1) == (deck == ARTIFACTS)
    assert (table.seen(seat)["auto"], table.seen()["auto"]) == ("pass", None)
    version = table.seen()["version"]
    for seconds, versions in ((0, 0), (3.999, 0), (0.001, 1), (60, 1)):
        site.wait(seconds)
        site.sweep()
        assert table.seen()["version"] == version + versions
    assert table.id not in site.service.store.due("+inf")
    assert table.id not in tabletop("verify", "--redis-url", site.service.store.url).output


def test_a_standing_pass_waits_for_an_offer_and_can_be_turned_off(site):
    table, (seat,) = at_a_spell(site, ["human"] * 2, NO_INTERRUPTS, auto=(0, 1))
    table.do(1 - seat, "undo")
    site.wait(60)
    site.sweep()
    assert table.seen()["offer"]["kind"] == "undo"
    table.do(seat, "auto", action=None)
    table.do(seat, "offer", accept=False)
    site.sweep()
    assert table.seen(seat)["legal"][0]["action"] == "pass"


@pytest.mark.parametrize(("deck", "passes"), [(ARTIFACTS, False), (NO_INTERRUPTS, True)])
def test_against_bots_it_passes_at_once_but_only_for_want_of_a_choice(site, deck, passes):
    table, _ = at_a_spell(site, ["human", "bot:easy"], deck, auto=(0,), caster=1)
    version = table.seen()["version"]
    site.sweep()
    assert table.seen()["version"] == version + passes
