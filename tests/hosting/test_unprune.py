"""What `prune` writes brings back all that it deletes."""

import pytest

from tests.club.members import Member, game
from tests.hosting.helpers import tabletop
from tests.storage.helpers import contents
from tests.tables.test_analyses import analysis, vary


@pytest.fixture
def run(site):
    def run(*arguments, code=0):
        result = tabletop(*arguments, "--redis-url", site.service.store.url)
        assert result.exit_code == code, result.output
        return result.output

    site.service.store.redis.flushall()
    site.wait(-60)
    return run


def test_every_sort_of_table_comes_back_whole(site, run, tmp_path):
    ann, bob = Member(site.http, "Ann"), Member(site.http, "Bob")
    played = game(ann, bob, title="The final", public=True)
    played.play(0, "e2-e3"), played.do(1, "resign"), played.do(0, "chat", text="Well played")
    studied, cancelled, waiting = analysis(site), site.table(sit=False), site.table(sit=False)
    at = vary(studied, studied.seen()["version"], "d2-d3")
    studied.post("host", "comments", at=at, text="Solid").raise_for_status()
    waiting.sit(0, "Cy")
    for table in (studied, cancelled):
        table.post("host", "cancel").raise_for_status()
    before, seen = contents(site.service.store), played.seen(0)

    assert "Moved 4 tables" in run("prune", tmp_path, "--older-than", 0)
    assert site.service.store.tables() == []
    assert [path.name for path in tmp_path.glob("*.jsonl")] == [f"{played.id}.jsonl"]
    assert run("unprune", tmp_path / f"{played.id}.backup") == "Brought back 1 table.\n"
    assert "Brought back 3 tables" in run("unprune", tmp_path)
    assert contents(site.service.store) == before
    assert played.seen(0) == seen and seen["chat"] and seen["title"] == "The final"
    assert "Solid" in studied.get("host", "history").text
    assert "0 faults" in run("verify")


def test_a_table_that_came_back_and_grew_is_never_set_back(site, run, tmp_path):
    table = site.table()
    table.do(0, "resign")
    for text in ("One", "Two"):
        table.do(0, "chat", text=text)
        assert "Moved 1 table" in run("prune", tmp_path, "--older-than", 0)
        run("unprune", tmp_path)
    table.do(0, "chat", text="Three")
    assert "has it already" in run("unprune", tmp_path)
    assert [line["text"] for line in table.seen(0)["chat"]] == ["One", "Two", "Three"]


def test_a_table_that_comes_back_follows_a_person_who_has_left(site, run, tmp_path):
    ann = Member(site.http, "Ann")
    table = ann.open()
    run("prune", tmp_path, "--older-than", 0)
    ann.form("/me", do="delete")
    site.sweep()
    run("unprune", tmp_path)
    site.sweep()
    assert table.seen()["status"] == "finished"


def test_one_bad_file_brings_back_nothing(site, run, tmp_path):
    site.table().do(0, "resign"), site.table()
    run("backup", tmp_path / "all")
    run("prune", tmp_path, "--older-than", 0)
    before, [good] = contents(site.service.store), tmp_path.glob("*.backup")
    (tmp_path / "zz.backup").write_bytes(good.read_bytes()[:-20])
    assert "zz.backup: Line 4" in run("unprune", tmp_path, code=1)
    assert "Use tabletop import" in run("unprune", good.with_suffix(".jsonl"), code=1)
    assert "Use tabletop restore" in run("unprune", tmp_path / "all", code=1)
    assert contents(site.service.store) == before
