"""A game's rules page, made from its manual."""

import re

import pytest

from tabletop.web.pages.manual import read_manual


@pytest.mark.parametrize("ruleset", ["focus-stacks", "focus-classic", "focus-icehouse"])
def test_a_rules_page_serves_its_pictures_and_no_other_file(ann, ruleset):
    base = f"/games/{ruleset}"
    pictures = re.findall(r'<img src="(rules/.*?)"', ann.get(f"{base}/rules").text)
    assert pictures
    for name in (*pictures, "picture.svg"):
        with ann.get(f"{base}/{name}") as picture:
            assert picture.mimetype == "image/svg+xml"
    for name in (f"{ruleset}.md", "../__init__.py", "%2e%2e/__init__.py"):
        assert ann.get(f"{base}/rules/{name}").status_code == 404


def test_a_game_with_no_manual_still_has_a_rules_page(ann):
    page = ann.get("/games/countdown/rules").text
    assert "Whoever takes the last wins." in page
    assert "Be slow." in page


def test_a_manual_has_no_raw_html_and_no_inline_style(tmp_path):
    path = tmp_path / "rules.md"
    path.write_text("# T\n<script>x</script>\n\n| a |\n|--:|\n| 1 |\n\n![](./a.svg) ![](b.py)")
    manual = read_manual(path)
    assert "&lt;script&gt;" in manual.html
    assert '<td class="align-right">' in manual.html
    assert manual.pictures == {"a.svg"}
