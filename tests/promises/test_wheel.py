"""An installed Tabletop has all that a checkout has."""

import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest

from tests.servers import ROOT


@pytest.mark.slow
def test_the_wheel_holds_every_file_of_every_package(tmp_path):
    source = tmp_path / "source"
    junk = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "node_modules")
    shutil.copytree(ROOT, source, ignore=junk)
    project = tomllib.loads((source / "pyproject.toml").read_text())
    expected = {
        f"{package}/{file.relative_to(source / folder)}"
        for package, folder in project["tool"]["setuptools"]["package-dir"].items()
        for file in (source / folder).rglob("*")
        if file.is_file()
    }
    uv = Path(sys.executable).with_name("uv")
    subprocess.run([uv, "build", "--quiet", "--wheel", "-o", tmp_path, source], check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == expected
