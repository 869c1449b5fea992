"""The generated pages of docs/reference are current. Running this module writes them again."""

import pytest

from tests.docs import command_reference, http_reference, public
from tests.docs.python_reference import hooks, names, reached
from tests.servers import ROOT

COMMAND = "python -m tests.docs.test_reference"
RULES = {
    "Rules": "Ruleset HouseRule",
    "Actions": "Action Number Choose Text",
    "Values": "Outcome Viewer View Mark Phrase Sentence Rng Lesson",
    "Events": "event Event",
    "Options": "option Preview SetupError Remark",
    "Bots": "Bot Sight Plan Game Position",
    "Hooks": "hookimpl hookspec",
}
KIT = {
    "Rules": "KitRuleset Played Rolled Dealt put",
    "Secrets": "Pile Secret",
    "Playing cards": "STANDARD_DECK suit_of rank_of name_of Face Tricks",
    "Grids": "Grid",
    "Parts of a scene": "Board Piece Cards Dice Tally ScoreSheet Around",
}
EXTEND = {
    "What hooks give": "Reaction LogReaction Progress Job Slot Api Tag Watcher",
    "Storing": "LogKind Listing",
    "The server": "service Service Refused PluginError clean_line",
    "People": """Caller Person caller visitor public authorize introduce
        form_sender become remember present_person follow_person checked_name key_of
        revoked_index""",
    "Pages": """live_part settings_page
        Field draw_position draw_in_replay""",
    "Reading tables": """Log Table show_table SeenTable SeenAction table_outline own_tables
        is_own_table summaries Summary listed ListedTable ClockSettings decisions
        Decision""",
    "Making tables": """create_table NewTable TableSettings fork_table open_match Created
        plan_matches require_bot BotSeat
       """,
    "Moderating tables": "call_off delete_table hide_line resign_seat",
    "Analyses and lessons": """open_analysis copy_as_analysis add_variation set_comment
        LessonAttempt Puzzle""",
    "Games and bots": "Registry Setup ask_bot BotGame Pool Training",
    "Commands": "open_service store_flags game_flags",
}


def pages():
    yield (
        "python",
        f"""# Python reference

These are the names in `tabletop` and `tabletop.testing`. Every release keeps them, with the members
shown here, and every other module and member is private. [The kit](kit.md),
[the shipped games](focus.md) and [the hooks](extend.md#hooks) have pages of their own.

{names("tabletop", RULES)}

{names("tabletop.testing")}""",
    )
    yield (
        "kit",
        f"""# Kit reference

These are the names in `tabletop.kit`. [Write a game](../kit.md) shows them in use.

{names("tabletop.kit", KIT)}""",
    )
    yield (
        "focus",
        f"""# The shipped games' Python names

A [house rule](../plugins.md) reads and changes a position through these, since the state itself is
private. Squares are named from `a1` to `h8`, a checker is its seat's number, and a card is its
number in `PyramidBoard.cards`. [Actions, views and phrases](games.md) have their own page.

{names("focus_stacks")}

{names("focus_icehouse")}""",
    )
    yield (
        "extend",
        f"""# Hooks and extension reference

These are all the hooks, and the names in `tabletop.extend` and `tabletop_tournaments`. Every
release keeps them, with the members shown here. [The guide](../extending.md) shows them in use.

## Hooks

Mark a hook with `@hookimpl`. It may leave out arguments that it does not need.

{hooks()}

{names("tabletop.extend", EXTEND)}

## What those lead to

{reached()}

{names("tabletop_tournaments")}""",
    )
    yield (
        "http",
        f"""# HTTP reference

[The API's guide](../api.md) explains tokens, retries and streams. [Errors and limits](errors.md)
apply to every route. An extension that is left out takes its routes and fields with it.
Such fields include `rated`, which says whether a game [counts](../../plugins/ratings/README.md),
and `tournament`, the id of a table's tournament.

An analysis is a table at which nobody sits, and which shows everything. Its `status` stays
`waiting` until it is cancelled, and its host has the `legal` actions of the first seat to act.
The action set by `auto` is played whenever it is your only legal one and no takeback is on offer.
Between people in a game with secrets it is played after 4 s, and out of turn it is played whatever
else is legal, so that its timing says nothing about your hand.

{http_reference.page(http_reference.openapi())}""",
    )
    yield (
        "commands",
        f"""# Command reference

A flag beats its environment variable, and a typed `--data-dir` also beats the variables of the two
Redis URLs. Give a URL with a password by its variable, since other users can read a command line.

{command_reference.page()}""",
    )


def files():
    head = f"<!-- Made from the source by `{COMMAND}`. Edit the source. -->\n\n"
    return {ROOT / f"docs/reference/{name}.md": f"{head}{text}\n" for name, text in pages()}


def test_the_generated_pages_are_current():
    for path, text in files().items():
        assert path.read_text("utf-8") == text, f"Run {COMMAND}"


@pytest.mark.parametrize("module", public.MODULES)
def test_every_public_name_has_a_docstring(module):
    assert [
        name for name, x in public.exports(module).items() if not public.docstring(name, x)
    ] == []


if __name__ == "__main__":
    for path, text in files().items():
        path.write_text(text, "utf-8")
