"""An installed Tabletop has all that a checkout has."""

import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import zipfile
from pathlib import Path

import pytest

from tests.servers import ROOT, Server

UV = Path(sys.executable).with_name("uv")
EXTENSION_PAGES = {
    "club": "/me",
    "ratings": "/games/focus-stacks/ratings",
    "tournaments": "/games/focus-stacks/tournament",
    "study": "/games/focus-stacks/lessons/1",
    "lab": "/games/focus-stacks/lab",
}


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    junk = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "node_modules")
    return shutil.copytree(ROOT, tmp_path_factory.mktemp("wheel") / "source", ignore=junk)


@pytest.fixture(scope="module")
def wheel(source):
    subprocess.run([UV, "build", "--quiet", "--wheel", "-o", source.parent, source], check=True)
    return next(source.parent.glob("*.whl"))


def install(wheel, venv):
    """Install it in a new environment that borrows this one's libraries. Gives its command."""
    subprocess.run([UV, "venv", "--quiet", "--python", sys.executable, venv], check=True)
    subprocess.run(
        [UV, "pip", "install", "--quiet", "--no-deps", "--python", venv, wheel], check=True
    )
    # Python reads no .pth file in a folder that is added so, which keeps the checkout out.
    (packages,) = venv.glob("lib/*/site-packages")
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    return venv / "bin" / "tabletop"


def test_the_wheel_holds_every_file_of_every_package(source, wheel):
    project = tomllib.loads((source / "pyproject.toml").read_text())
    expected = {
        f"{package}/{file.relative_to(source / folder)}"
        for package, folder in project["tool"]["setuptools"]["package-dir"].items()
        for file in (source / folder).rglob("*")
        if file.is_file()
    }
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected


def test_the_installed_wheel_plays_a_bot_and_serves_every_extension(wheel, tmp_path, monkeypatch):
    monkeypatch.setattr("tests.servers.TABLETOP", [install(wheel, tmp_path / "venv")])
    monkeypatch.chdir(tmp_path)
    (tmp_path / "plugins").mkdir()
    shutil.copy(ROOT / "examples/games/hex.py", tmp_path / "plugins")
    with Server(tmp_path, "--plugins-dir", "plugins") as server:
        table = server.table(("human", "bot:easy"))
        played = table.play(0, "e2-e3")
        assert table.await_turn(0)["version"] > played["version"]

        rulesets = server.http.get("/api/rulesets").json()["rulesets"]
        paths = [
            "/",
            *EXTENSION_PAGES.values(),
            *(f"/games/{ruleset['id']}/rules" for ruleset in rulesets),
            f"/tables/{table.id}",
            f"/tables/{server.table(ruleset='hex').id}",
        ]
        pages = "".join(server.http.get(path).raise_for_status().text for path in paths)
        files = set(re.findall(r'(?:href|src)="(/[^"]+\.(?:css|js|svg|png))"', pages))
        for file in files:
            assert server.http.get(file).raise_for_status().content
        # Tournaments have no static files.
        for part in ("/club/", "/ratings/", "/study/", "/lab/", "/kit.css"):
            assert any(part in file for file in files), part
