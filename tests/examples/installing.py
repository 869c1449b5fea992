"""Installing a plugin's project as its user would, but apart from the test environment."""

import shutil
import subprocess
import sys
from pathlib import Path


def install(project, scratch):
    """The folder that it is installed in. A copy is built, since a build leaves files behind."""
    copy, site = shutil.copytree(project, scratch / "copy"), scratch / "site"
    uv = Path(sys.executable).with_name("uv")
    flags = ["--quiet", "--no-deps", "--python", sys.executable, "--target", site]
    subprocess.run([uv, "pip", "install", *flags, copy], check=True)
    return site
