"""Two `web` and two `worker` commands on one Redis, which somebody else runs."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from copy import copy
from types import SimpleNamespace

import pytest
from redis import Redis

from tests.hosting.helpers import (
    client,
    free_ports,
    is_gone,
    kill,
    metric,
    play_a_turn,
    port_of,
    processes,
    stream,
    tcp_redis,
)
from tests.servers import PATIENCE, Server, Table, eventually

PASSWORD = "hunter2"
REQUESTS = "tabletop_request_duration_seconds_count"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("machines")
    with ExitStack() as stack:
        url = stack.enter_context(tcp_redis(folder / "redis", *free_ports(1), password=PASSWORD))
        variables = {"TABLETOP_REDIS_URL": url, "TABLETOP_TRUST_REDIS": "1"}

        def start(command, *flags):
            return Server(folder, *flags, command=command, environment=variables)

        commands = [("web", "--web-processes", 2), ("web",), ("worker",), ("worker",)]
        with ThreadPoolExecutor(4) as pool:
            servers = [stack.enter_context(s) for s in pool.map(lambda c: start(*c), commands)]
        for server in servers[:2]:
            server.http = stack.enter_context(client(server.url))
        yield SimpleNamespace(east=servers[0], west=servers[1], workers=servers[2:], url=url)


def through(server, table):
    elsewhere = copy(table)
    elsewhere.http = server.http
    return elsewhere


@contextmanager
def only_answering(server, process):
    """The machine's other web processes are frozen, so this one takes every request."""
    others = set(processes(server, "web")) - {process}
    for other in others:
        other.suspend()
    try:
        yield
    finally:
        for other in others:
            other.resume()


def test_a_redis_that_is_trusted_is_healthy_whatever_its_settings(site):
    assert site.east.http.get("/healthz").status_code == 200


def test_players_on_different_machines_see_each_others_moves(site):
    east = site.east.table()
    tables = [east, through(site.west, east)]
    with stream(tables[0], 0) as first, stream(tables[1], 1) as second:
        for seat, opponent in [(0, second), (1, first)] * 2:
            played = play_a_turn(tables[seat], seat)
            heard = next(shown for shown in opponent if shown["version"] == played["version"])
            assert heard["view"] == played["view"]
            assert heard["legal"]


def test_of_moves_racing_through_two_machines_exactly_one_lands(site):
    east = site.east.table()
    shown, tables = east.seen(0), [east, through(site.west, east)] * 3

    def send(table, legal):
        return table.post(0, "actions", action=legal["action"], version=shown["version"])

    with ThreadPoolExecutor(6) as pool:
        codes = [answer.status_code for answer in pool.map(send, tables, shown["legal"])]
    assert sorted(codes) == [200, *[409] * 5]
    assert tables[1].seen()["version"] == shown["version"] + 1


def test_a_retry_on_another_machine_gets_the_same_token(site):
    table = Table.create(site.east.http, sit=False)
    first = table.post(None, "seats/0", key="a seat: 5f0c9a7e-31d4", name="Ann")
    again = through(site.west, table).post(None, "seats/0", key="a seat: 5f0c9a7e-31d4", name="Ann")
    assert (again.status_code, again.json()) == (201, first.json())


def test_moves_of_people_and_bots_are_counted_for_the_whole_site(site):
    def counts():
        return [metric(site.west.http, "tabletop_moves_total", by=by) for by in ("person", "bot")]

    before, table = counts(), site.east.table(("human", "bot:random"))
    start = table.seen()["version"]
    middle = play_a_turn(table, 0)["version"]
    end = table.await_turn(0)["version"]
    assert counts() == [before[0] + middle - start, before[1] + end - middle]


def test_requests_and_streams_add_up_across_web_processes_and_a_kill(site):
    server, table = site.east, site.east.table()
    route = {"route": "/api/tables/<id>/history", "method": "GET", "status": "200"}
    webs = processes(server, "web")
    assert len(webs) == 2
    with ExitStack() as stack:
        for process in webs:
            with only_answering(server, process):
                table.history()
                stack.enter_context(stream(table))
                server.http.request("INVENTED", f"/{table.id}")
        eventually(lambda: metric(server.http, "tabletop_open_streams") >= 2, "streams")
        kill(webs)
        eventually(lambda: all(map(is_gone, webs)), "the web processes to die")
    assert metric(server.http, REQUESTS, **route) == 2
    eventually(lambda: metric(server.http, "tabletop_open_streams") == 0, "no streams")
    with stream(table):
        eventually(lambda: metric(server.http, "tabletop_open_streams") == 1, "one stream")
    text = server.http.get("/metrics").text
    assert table.id not in text
    assert "INVENTED" not in text


def test_logs_and_process_lists_hold_no_token_and_no_password(site):
    table = site.west.table()
    token = table.tokens[0]
    with socket.create_connection(("127.0.0.1", port_of(site.west)), PATIENCE) as connection:
        connection.sendall(f"GET / HTTP/1.1\r\nAuthorization Bearer {token}\r\n\r\n".encode())
        assert b" 400 " in connection.recv(100)
    with stream(table, 0) as tables, Redis.from_url(site.url) as redis:
        redis.client_kill_filter(_type="pubsub")
        assert list(tables) == []
    assert "Bearer [hidden]" in site.west.output
    for server in (site.east, site.west, *site.workers):
        told = server.output + str([process.cmdline() for process in server.processes()])
        assert token not in told
        assert PASSWORD not in told


def test_either_worker_machine_is_enough_and_jobs_wait_while_there_is_none(site):
    first, second = site.workers
    family = second.processes()
    first.process.terminate()
    first.process.wait(PATIENCE)
    timed = site.west.table(clock={"seconds": 1, "starts": "seated"})
    assert site.west.table(("bot:random", "human")).await_turn(1)["legal"]
    eventually(lambda: timed.seen()["status"] == "finished", "time to run out")
    second.process.terminate()
    eventually(lambda: all(map(is_gone, family)), "the workers to stop")
    for _ in range(3):
        site.west.table(("bot:random", "human"))
    depths = [
        metric(site.west.http, "tabletop_queue_depth", queue=q) for q in ("turns", "overflow")
    ]
    assert depths == [1, 2]
