"""Something of every dependency, on one server. `.ci/lowest` also runs it in leaner installs."""

import tomllib
from importlib.util import find_spec

from tests.hosting.helpers import metric, play_a_turn, stream, tabletop
from tests.servers import ROOT, Server, Table


def test_a_server_plays_every_game_and_its_store_can_be_kept_up(tmp_path):
    with Server(tmp_path, "--rate-limits", "on") as server:
        for ruleset in ("focus-stacks", "focus-classic", "focus-icehouse"):
            table = server.table(("human", "bot:strong"), ruleset, clock={"seconds": 600})
            with stream(table, 0) as heard:
                play_a_turn(table, 0)
                assert next(heard)
            table.await_turn(0)
            assert any(entry["seat"] == 1 for entry in table.history() if entry["turn"])
            table.do(0, "resign")
            export = table.get(None, "export").content
            Table.of(server.http, server.http.post("/api/tables/import", content=export), sit=False)
            for page in (f"/tables/{table.id}", f"/games/{ruleset}/new", f"/games/{ruleset}/rules"):
                assert server.http.get(page).status_code == 200
        deck = {"ruleset": ruleset, "seats": ["human"] * 2, "options": {"deck": "30 Ilsand"}}
        assert "“Island”" in server.http.post("/api/preview", json=deck).json()["detail"]
        assert server.http.get("/api/openapi.json").status_code == 200
        assert metric(server.http, "tabletop_moves_total", by="bot") >= 3
        assert ("numba is not installed" in server.output) == (find_spec("numba") is None)
        assert "Traceback" not in server.output and "ended" not in server.output
    for command in (f"backup {tmp_path}/backup", "verify"):
        assert tabletop(*command.split(), "--data-dir", server.data_dir).exit_code == 0
    assert tabletop("restore", tmp_path / "backup", "--data-dir", tmp_path / "new").exit_code == 0


def test_every_dependency_has_a_floor():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert [each for each in project["dependencies"] if ">=" not in each] == []
