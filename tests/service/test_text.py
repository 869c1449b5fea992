import pytest

from tabletop.service.text import decode_text

TEXTS = ["1 Déjà Vu\n", "1 Barad-dûr\n", "1 Al™\n", "2 Warleader’s Helix\t€0.25\n", "20 Forest\n"]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_a_short_list_and_a_long_one_come_back_as_they_were_saved(encoding):
    for text in [*TEXTS, "1 Forest\n" * 50_000 + TEXTS[0]]:
        assert decode_text(text.encode(encoding)) == text


def test_a_picture_is_not_text():
    with pytest.raises(ValueError, match="not text"):
        decode_text(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
