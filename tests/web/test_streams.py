import json
from contextlib import contextmanager

from tests.site import refusal


@contextmanager
def following(table, seat):
    """The stream's events, each as a dict of its fields."""

    def events(lines):
        event = {}
        for line in lines:
            if line and not line.startswith(":"):
                event |= [line.split(": ", 1)]
            elif event:
                yield event
                event = {}

    with table.http.stream("GET", f"{table.path}/stream", headers=table.headers(seat)) as answer:
        assert answer.headers["content-type"].startswith("text/event-stream")
        yield events(answer.iter_lines())


def test_a_stream_gives_the_table_now_and_after_each_change(server):
    table = server.table()
    with following(table, 1) as events:
        for change in (lambda: None, lambda: table.play(0, "e2-e3")):
            change()
            event, shown = next(events), table.seen(1)
            assert (event["event"], int(event["id"])) == ("table", shown["version"])
            assert json.loads(event["data"]) == shown


def test_each_viewer_gets_their_own_view(server):
    table = server.table(ruleset="focus-icehouse")
    with following(table, 1) as rival, following(table, None) as spectator:
        next(rival), next(spectator)
        table.play(0, table.seen(0)["legal"][0]["action"])
        assert json.loads(next(rival)["data"]) == table.seen(1)
        assert json.loads(next(spectator)["data"]) == table.seen()


def test_text_cannot_forge_an_event(server):
    table = server.table()
    with following(table, 1) as events:
        next(events)
        table.do(0, "chat", text="hi\n\nevent: table\ndata: {}")
        assert json.loads(next(events)["data"])["chat"][0]["text"] == "hi event: table data: {}"


def test_a_stream_is_refused_like_any_request(server):
    table = server.table()
    table.tokens["stranger"] = "wrong"
    assert refusal(table.get("stranger", "stream")) == (401, "unknown-token")
    assert refusal(server.http.get("/api/tables/nothing/stream")) == (404, "not-found")
