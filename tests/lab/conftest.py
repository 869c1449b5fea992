import pytest


@pytest.fixture(scope="module")
def plugins(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plugins")
    (folder / "games.py").write_text(
        "from tests.lab.helpers import tabletop_bots, tabletop_house_rules, tabletop_rulesets\n"
    )
    return folder
