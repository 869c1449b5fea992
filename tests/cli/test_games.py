import subprocess

import pytest

from tabletop.cli.terminal import printable
from tests.servers import TABLETOP

pytestmark = pytest.mark.slow


def tabletop(*arguments):
    return subprocess.run([*TABLETOP, *map(str, arguments)], capture_output=True, text=True)


def test_a_game_goes_from_a_running_server_to_a_stopped_one_and_to_the_terminal(server, tmp_path):
    table, file = server.table(), tmp_path / "game.jsonl"
    table.play(0, "e1-e2")
    table.do(0, "undo")
    table.do(1, "resign")
    link = f"{server.url}/tables/{table.id}?at=3"
    assert tabletop("export", link, "--data-dir", server.data_dir, "-o", file).returncode == 0

    path = tabletop("import", file, "--data-dir", tmp_path / "other").stdout.strip()
    assert (tmp_path / "other" / "appendonlydir").stat().st_mode & 0o077 == 0
    assert tabletop("export", path, "--data-dir", tmp_path / "other").stdout == file.read_text()

    lines = tabletop("replay", file).stdout.splitlines()
    assert lines[3].endswith("(undone)")
    assert lines[-1] == "    6  Black resigned. Seat 0 wins."


def test_a_bad_file_gets_one_line(tmp_path):
    (tmp_path / "game.pgn").write_text("1. e4 e5")
    result = tabletop("replay", tmp_path / "game.pgn")
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)
    assert "Line 1: this is not a Tabletop game" in result.stderr


def test_text_cannot_steer_the_terminal():
    assert printable("Zoë\x1b[2J\x9b\u202e") == "Zoë\\x1b[2J\\x9b\\u202e"


def test_a_typed_folder_beats_a_redis_left_in_the_environment(site, tmp_path, monkeypatch):
    monkeypatch.setenv("TABLETOP_REDIS_URL", site.service.store.url)
    table = site.table()
    assert tabletop("export", table.id).returncode == 0
    assert "No games are kept" in tabletop("export", table.id, "--data-dir", tmp_path).stderr
