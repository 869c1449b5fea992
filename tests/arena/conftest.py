import pytest


@pytest.fixture(scope="module")
def plugins(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plugins")
    (folder / "games.py").write_text(
        "from tests.testing.games import tabletop_rulesets\n"
        "from tests.arena.helpers import tabletop_bots, tabletop_house_rules\n"
    )
    return folder
