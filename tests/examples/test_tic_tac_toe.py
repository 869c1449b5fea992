from collections import Counter
from functools import cache

from tabletop import Rng
from tabletop.testing import check
from tests.examples.installing import install
from tests.servers import ROOT, Server

PROJECT = ROOT / "examples" / "tic-tac-toe"
PACKAGE = PROJECT / "tic_tac_toe"


def test_it_stays_small():
    assert len((PACKAGE / "__init__.py").read_text().splitlines()) <= 60
    assert len((PACKAGE / "board.html").read_text().splitlines()) <= 15


def test_it_keeps_the_contract(monkeypatch):
    monkeypatch.syspath_prepend(PROJECT)
    import tic_tac_toe

    assert check("tic-tac-toe", plugins=[tic_tac_toe]) is None


def test_it_has_the_known_numbers_of_games(registry):
    start, _ = registry.new_game("tic-tac-toe")[0].start(Rng(0))
    positions = {start.state: start}

    @cache
    def endings(board):
        position = positions[board]
        if position.outcome:
            return Counter([position.outcome.winners])
        (seat,) = position.to_act
        following = [position.play(seat, a.text, Rng(0))[0] for a in position.legal(seat)]
        positions.update({each.state: each for each in following})
        return sum((endings(each.state) for each in following), Counter())

    assert endings(start.state) == {(0,): 131_184, (1,): 77_904, (): 46_080}
    assert len(positions) == 5478


def test_once_installed_it_has_a_bot_a_clock_undo_and_replay(tmp_path):
    site = install(PROJECT, tmp_path)
    assert (site / "tic_tac_toe" / "board.html").is_file()
    with Server(tmp_path / "server", environment={"PYTHONPATH": str(site)}) as server:
        clock = {"seconds": 600, "increment": 5}
        table = server.table(("human", "bot:medium"), "tic-tac-toe", clock=clock)
        opening = table.seen(0)
        assert opening["clocks"]

        table.play(0, "a1")
        assert len(table.await_turn(0)["legal"]) == 7
        assert table.do(0, "undo")["view"] == opening["view"]

        while (shown := table.await_turn(0))["status"] == "playing":
            table.play(0, shown["legal"][0]["action"])
        assert shown["outcome"]["reason"] in ("Three in a row", "The board is full")
        assert table.seen(0, at=opening["version"])["view"] == opening["view"]
        assert "X marks a3." in [entry["text"] for entry in table.history(0)]
