import json

import pytest
from attrs import evolve

from tabletop import Bot, HouseRule, Preview, SetupError
from tabletop.rules.converter import from_plain, to_plain
from tabletop.rules.errors import PluginError, PluginMissing
from tabletop.rules.registry import Setup
from tests.rules.helpers import registry_of
from tests.testing.games import BanOnThrees, HighCard, Race


def rule(id, **declarations):
    return type("Rule", (HouseRule,), {"id": id, "name": id, **declarations})


def bot(levels, **declarations):
    return type("Player", (Bot,), {"name": "bot", "levels": levels, **declarations})


REGISTRY = registry_of(
    Race,
    HighCard,
    BanOnThrees,
    rule("cards-only", rulesets=("high-card",)),
    rule("crowd", min_seats=3),
    rule("rival", clashes=("ban",)),
)


@pytest.mark.parametrize(
    ("asked", "field", "words"),
    [
        ({"ruleset": "rice"}, "ruleset", "no ruleset called rice. Try race, high-card."),
        ({"seats": 4}, "seats", "race takes 2 to 3 seats, not 4."),
        ({"seats": 0}, "seats", "not 0."),
        ({"house_rules": ["crowd"]}, "seats", "crowd takes 3 seats, not 2."),
        ({"house_rules": ["bun"]}, "house_rules", "no house rule called bun."),
        ({"house_rules": ["cards-only"]}, "house_rules", "cards-only is for high-card, not race."),
        ({"house_rules": ["ban", "ban"]}, "house_rules", "ban is listed twice."),
        ({"house_rules": ["ban", "rival"]}, "house_rules", "rival cannot be played with ban."),
        ({"house_rules": ["rival", "ban"]}, "house_rules", "ban cannot be played with rival."),
        (
            {"house_rules": [{"id": "ban", "options": {"strict": 1}}]},
            "house_rules",
            "true or false",
        ),
        ({"options": {"goal": 41}}, "goal", "at most 40"),
    ],
)
def test_a_table_that_cannot_be_is_refused_by_name(asked, field, words):
    with pytest.raises(SetupError, match=words) as raised:
        REGISTRY.new_game(**{"ruleset": "race", **asked})
    assert raised.value.field == field


def test_house_rules_are_offered_to_the_games_that_they_fit():
    assert [rule.id for rule in REGISTRY.house_rules_for("race")] == ["ban", "crowd", "rival"]


def test_a_stored_setup_gives_the_same_game_without_preparing_again():
    class Prepared(Race):
        @classmethod
        def prepare(cls, options, seats):
            return evolve(options, goal=options.goal + 1), Preview("One further")

    registry = registry_of(Prepared, BanOnThrees)
    ban = {"id": "ban", "options": {"strict": True}}
    game, preview = registry.new_game("race", 3, {"goal": 10}, [ban])
    again = registry.game(from_plain(json.loads(json.dumps(to_plain(Setup.of(game)))), Setup))
    assert preview == Preview("One further")
    assert (again.ruleset.options.goal, again.seats, again.chosen) == (11, 3, game.chosen)


def test_a_crash_in_prepare_names_the_plugin():
    class Crashes(Race):
        prepare = None

    with pytest.raises(PluginError, match="race failed: prepare raised TypeError"):
        registry_of(Crashes).new_game("race")


def test_a_later_version_opens_a_game_but_an_earlier_or_missing_one_does_not():
    class Later(Race):
        version = 2

    old = Setup.of(REGISTRY.new_game("race", house_rules=["ban"])[0])
    new = Setup.of(registry_of(Later, BanOnThrees).game(old))
    assert new.ruleset.version == 2
    with pytest.raises(PluginMissing, match="needs version 2 of the plugin race"):
        REGISTRY.game(new)
    with pytest.raises(PluginMissing, match="needs the plugin ban"):
        registry_of(Race).game(old)


def test_a_games_own_bot_plays_unless_it_does_not_understand_a_house_rule():
    expert = bot(("strong", "cunning"), rulesets=("race",), house_rules=())
    general = bot(("strong", "easy"))
    registry = registry_of(Race, HighCard, BanOnThrees, expert, general)
    plain, changed = (registry.new_game("race", house_rules=r)[0] for r in ([], ["ban"]))
    assert registry.bot(plain, "strong") is expert
    assert registry.bot(changed, "strong") is general
    assert registry.bot(changed, "cunning") is None
    assert registry.levels_for("race") == ["easy", "strong", "cunning"]
    assert registry.levels_for("high-card") == ["easy", "strong"]
