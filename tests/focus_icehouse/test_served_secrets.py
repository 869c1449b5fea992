"""Two tables that differ only in what a viewer may not know are served to that viewer alike."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop import Viewer
from tabletop.storage import keys
from tabletop.tables.past import sums_of
from tests.servers import Table
from tests.site import Site


def with_other_secrets(records, state, cards, rival):
    """The log with other seeds, and another hand, Focus card and unspent answers for the rival."""
    pile, wizard = list(state.deck), state.wizards[rival]
    events = [(name, fields) for record in records for name, _, fields in record.get("game", ())]
    own = [(name, fields) for name, fields in events if fields.get("seat") == rival]
    dealt = next(fields for name, fields in own if name == "dealt")["cards"]

    focus = next(c for c in pile if set(cards[c].focus_colours) - {wizard.focus.colour})
    pile.remove(focus)
    dealt[dealt.index(wizard.focus.card)] = focus
    colour = min(set(cards[focus].focus_colours) - {wizard.focus.colour})
    next(fields for name, fields in own if name == "focused").update(card=focus, colour=colour)

    for card in wizard.hand:
        draws = [fields for name, fields in own if name == "drew" and fields["card"] == card]
        other = pile.pop(next(n for n, c in enumerate(pile) if c not in wizard.hand))
        if draws:
            draws[-1]["card"] = other
        else:
            dealt[dealt.index(card)] = other
    for name, fields in own:
        if name == "answered":
            fields["card"] = None
    for record in records:
        if "seed" in record:
            record["seed"] = "another seed"
        if "action" in record and record["seat"] == rival:
            record["action"] = "another action"
    return records


def summed_anew(service, id, records):
    """A position's checksums cover its secrets, so they differ too."""
    log = None
    for record in records:
        log = service.tables.kind.fold(id, log, [json.dumps(record).encode()])
        if "sums" in record:
            position = log.table.moment.position
            record["sums"] = sums_of(position, position.view(Viewer(revealed=True)))
    return records


def everything_served(table, seat):
    version = table.seen(seat)["version"]
    cookie = {"Cookie": f"tabletop={table.tokens.get(seat, 'a-spectator')}"}
    answers = [
        *(table.get(seat, at=at) for at in range(version + 1)),
        *(table.get(seat, route) for route in ("", "history", "export")),
        table.get(seat, reveal=1),
        table.post(seat, "actions", action="interrupt 999", version=version),
        table.post(seat, "fork", at=version, seats=["human"] * 3),
        table.post(seat, "hint"),
        table.post(seat, "review"),
        table.http.get(f"/tables/{table.id}", headers=cookie),
        table.http.get(f"/tables/{table.id}/frame", params={"after": 1}, headers=cookie),
    ]
    return [(answer.status_code, answer.text) for answer in answers]


@pytest.mark.slow
def test_no_answer_page_or_error_tells_them_apart(site, redis_url, registry):
    other = Site(f"{redis_url}?db=1", registry)

    @settings(max_examples=12)
    @given(st.lists(st.integers(0, 99), min_size=3, max_size=24), st.sampled_from([1, 2]))
    def compare(choices, rival):
        table = site.table(["human"] * 3, "focus-icehouse")
        for choice in choices:
            to_act = table.seen()["to_act"]
            site.move(table, to_act[choice % len(to_act)], choice)
        if "undo" in table.seen(rival)["can"]:
            table.do(rival, "undo")
        log, entries = site.log(table), site.stored(table)
        records = [json.loads(entry.record) for entry in entries]
        state, cards = log.table.moment.position.state, log.game.ruleset.cards
        records = with_other_secrets(records, state, cards, rival)
        records = summed_anew(other.service, table.id, records)
        for entry, record in zip(entries, records, strict=True):
            other.service.store.redis.xadd(keys.log(table.id), {"r": json.dumps(record)}, entry.id)
        twin = Table(other.http, table.id)
        twin.tokens = table.tokens

        for key in ("hand", "focus"):
            assert twin.seen(rival)["view"][key] != table.seen(rival)["view"][key]
        for seat in (0, None):
            assert everything_served(twin, seat) == everything_served(table, seat)

    compare()
