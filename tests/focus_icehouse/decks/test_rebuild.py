import gzip
import json
import lzma

import pytest
from click.testing import CliRunner

from focus_icehouse.decks.catalogue import catalogue
from tabletop import SetupError
from tabletop.cli import main
from tests.focus_icehouse.helpers import registry

COUNTER = "Counter target creature spell."
TABLE = """name\tcolors\ttypes\tproduces\tcounters
Cub // Bear\tG\tCreature\t\t0
Hot // Cold\tUR\tInstant\t\t0
New Marsh\t\tLand\tUBC\t0
Not So\tU\tInstant\t\t1
"""


def scryfall(name, type_line, layout="normal", **more):
    return {"object": "card", "name": name, "layout": layout, "type_line": type_line, **more}


def mtgjson(name, kind, colors, **more):
    return {"name": name, "types": [kind], "colors": colors, "layout": "normal", **more}


SCRYFALL = [
    scryfall("Not So", "Instant", colors=["U"], oracle_text=COUNTER),
    scryfall("New Marsh", "Legendary Land — Swamp", colors=[], produced_mana=["B", "C", "U"]),
    scryfall(
        "Cub // Bear",
        "Creature — Bear // Land",
        "modal_dfc",
        produced_mana=["G"],
        card_faces=[
            {"name": "Cub", "type_line": "Creature — Bear", "colors": ["G"]},
            {"name": "Bear", "type_line": "Land", "colors": []},
        ],
    ),
    scryfall(
        "Hot // Cold",
        "Instant // Instant",
        "split",
        colors=["R", "U"],
        card_faces=[{"name": name, "type_line": "Instant"} for name in ("Hot", "Cold")],
    ),
    scryfall("Not So", "Token Creature — Elf", "token", colors=["G"]),
    scryfall("Far Away", "Plane — Moon", "planar", colors=[]),
]
ATOMIC = {
    "Not So": [mtgjson("Not So", "Instant", ["U"], text=COUNTER)],
    "New Marsh": [mtgjson("New Marsh", "Land", [], producedMana=["B", "C", "U"])],
    "Cub // Bear": [
        mtgjson("Cub // Bear", "Creature", ["G"], side="a", layout="modal_dfc"),
        mtgjson("Cub // Bear", "Land", [], side="b", layout="modal_dfc"),
    ],
    "Hot // Cold": [
        mtgjson("Hot // Cold", "Instant", ["R"], side="a", layout="split"),
        mtgjson("Hot // Cold", "Instant", ["U"], side="b", layout="split"),
    ],
}
PRINTINGS = {"NEW": {"cards": [face for faces in ATOMIC.values() for face in faces]}}
DOWNLOADS = {
    "oracle-cards.json": json.dumps(SCRYFALL, indent=1).encode(),
    "oracle-cards.jsonl.gz": gzip.compress("\n".join(map(json.dumps, SCRYFALL)).encode()),
    "AtomicCards.json.xz": lzma.compress(json.dumps({"meta": {}, "data": ATOMIC}).encode()),
    "AllPrintings.json": json.dumps({"meta": {}, "data": PRINTINGS}).encode(),
}


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLETOP_CARDS", str(tmp_path / "data" / "cards.tsv"))
    return tmp_path / "data" / "cards.tsv"


def rebuild(path, content):
    path.write_bytes(content)
    return CliRunner().invoke(main, ["cards", str(path)])


@pytest.mark.parametrize("name", DOWNLOADS)
def test_each_download_gives_the_same_table_which_is_then_used(name, table, tmp_path):
    assert catalogue().find("Not So") is None
    assert "Wrote 4 cards" in rebuild(tmp_path / name, DOWNLOADS[name]).output
    assert table.read_text() == TABLE
    assert catalogue().find("not so").type == "interrupt"
    assert registry().new_game("focus-icehouse")[1].summary.startswith("72 cards")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", b""),
        ("a.json", b"[]"),
        ("a.json", b'{"data": 3}'),
        ("a.json", b'[{"name": "\xff"}]'),
        ("a.gz", DOWNLOADS["oracle-cards.jsonl.gz"][:-30]),
        ("a.xz", b"plain text"),
    ],
)
def test_a_bad_download_is_refused_and_the_table_is_kept(name, content, table, tmp_path):
    rebuild(tmp_path / "good.json", DOWNLOADS["oracle-cards.json"])
    result = rebuild(tmp_path / name, content)
    assert result.exit_code == 1 and name in result.output
    assert table.read_text() == TABLE


def test_a_damaged_table_says_how_to_mend_it(table):
    table.parent.mkdir()
    table.write_text(TABLE + "Half a row\n")
    with pytest.raises(SetupError, match="tabletop cards"):
        catalogue()


PAIRS = [
    [
        scryfall("Twin", "Sorcery", colors=["G"], legalities={"legacy": "legal"}),
        scryfall("Twin", "Instant", colors=["B"], legalities={"legacy": "not_legal"}),
    ],
    [
        scryfall("Twin", "Sorcery", colors=["G"]),
        scryfall("Twin", "Instant", colors=["B"], promo_types=["playtest"]),
    ],
    [
        mtgjson("Twin", "Sorcery", ["G"], legalities={"vintage": "Restricted"}),
        mtgjson("Twin", "Instant", ["B"], legalities={}),
    ],
    [
        mtgjson("Twin", "Sorcery", ["G"], layout="split"),
        mtgjson("Twin", "Instant", ["B"], layout="split", isFunny=True),
    ],
]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("pair", PAIRS)
def test_of_two_cards_with_one_name_the_real_one_is_kept(pair, order, table, tmp_path):
    download = pair[::order] if "object" in pair[0] else {"data": {"Twin": pair[::order]}}
    rebuild(tmp_path / "cards.json", json.dumps(download).encode())
    assert table.read_text().splitlines()[1:] == ["Twin\tG\tSorcery\t\t0"]
