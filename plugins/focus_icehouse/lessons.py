"""The lessons. The learner is Owl, and Fox is the rival."""

from tabletop import Event, Lesson

from .events import Added, Began, Dealt, Focused
from .plays import Pyramid

OWL, FOX = 0, 1
# Cards of the five-colours deck, by their numbers in it.
FOREST, MOUNTAIN, ISLAND, PLAINS = 1, 2, 4, 5
GRIZZLY_BEARS, HILL_GIANT, AIR_ELEMENTAL, SERRA_ANGEL = 10, 12, 14, 15
WILD_GROWTH, GIANT_GROWTH, LIGHTNING_BOLT = 18, 28, 29
FORK, COUNTERSPELL, SOL_RING = 37, 38, 44

FOXS_HAND = (MOUNTAIN, MOUNTAIN, ISLAND, PLAINS, LIGHTNING_BOLT)


def _turn_of(caster: int, hand: tuple[int, ...], pyramids: str = "") -> list[Event]:
    """Owl's Focus is green and Fox's is red."""
    return [
        Dealt(OWL, (GRIZZLY_BEARS, *hand)),
        Dealt(FOX, FOXS_HAND),
        Focused(OWL, GRIZZLY_BEARS, "green"),
        Focused(FOX, MOUNTAIN, "red"),
        *(Added(each) for each in map(Pyramid.parse, pyramids.split()) if each),
        Began(caster, 1),
    ]


LESSONS = (
    Lesson(
        "Choose a Focus",
        "Your Focus is the secret colour that you must build, and lands do the building. "
        "Put down a card of the colour that you hold most lands for.",
        [[f"focus {card} green"] for card in (GRIZZLY_BEARS, FOREST)],
        events=[
            Dealt(OWL, (FOREST, FOREST, FOREST, ISLAND, GRIZZLY_BEARS, HILL_GIANT, SERRA_ANGEL)),
            Dealt(FOX, FOXS_HAND),
        ],
        done="Green it is. Two large green pyramids will win you the game.",
        missed="You hold three Forests, so green is the colour that you can build soonest.",
    ),
    Lesson(
        "Build with a land",
        "A land creates a small pyramid of its colour, or grows one. "
        "Pick the land of your Focus, then the place for a new pyramid.",
        [[f"play {FOREST} land none 0-green-1"]],
        events=_turn_of(OWL, (FOREST, MOUNTAIN, ISLAND)),
        done="Small, medium, large: a pyramid takes three cards. Nobody can stop a land.",
        missed="Your Focus is green, and only the Forest creates a green pyramid.",
    ),
    Lesson(
        "Grow to win",
        "An Instant or a Sorcery grows or reduces a pyramid of its colour. "
        "Make your second large green one.",
        [[f"play {GIANT_GROWTH} instant 0-green-2 0-green-3", "pass"]],
        events=_turn_of(OWL, (ISLAND, HILL_GIANT, GIANT_GROWTH), "0-green-3 0-green-2 1-red-2"),
        done="Fox was asked, and had no answer. Any card but a land may be interrupted.",
        missed="You need two large green pyramids. Giant Growth can grow your medium one.",
    ),
    Lesson(
        "Set a rival back",
        "Fox is one card from two large red pyramids. A Summon reduces a pyramid of any colour "
        "but its own. Reduce one of Fox's.",
        [
            [f"play {AIR_ELEMENTAL} summon 1-red-3 1-red-2", "pass"],
            [f"play {AIR_ELEMENTAL} summon 1-red-2 1-red-1", "pass"],
        ],
        events=_turn_of(OWL, (FOREST, HILL_GIANT, AIR_ELEMENTAL), "0-green-1 1-red-3 1-red-2"),
        done="You cannot see a rival's Focus, so watch what they build.",
        missed="Fox can still win with one card. A red Summon cannot reduce red, but blue can.",
    ),
    Lesson(
        "Change a colour",
        "An Enchant turns any pyramid its own colour. Win with one card.",
        [[f"play {WILD_GROWTH} enchant 0-blue-3 0-green-3", "pass"]],
        events=_turn_of(OWL, (FOREST, PLAINS, WILD_GROWTH), "0-green-3 0-blue-3 1-red-3"),
        done="A second colour hides your Focus, and is one Enchant from the real thing.",
        missed="You need a second large green pyramid, and your blue one is large already.",
    ),
    Lesson(
        "Interrupt",
        "Fox has cast a red spell that would make a second large pyramid. "
        "An Interrupt of the spell's colour cancels it. Pick yours.",
        [[f"play {LIGHTNING_BOLT} instant 1-red-2 1-red-3", f"interrupt {FORK}"]],
        events=_turn_of(FOX, (FOREST, FORK, COUNTERSPELL), "0-green-2 1-red-3 1-red-2"),
        done="Both cards are spent, and you draw an extra one. With no answer, you would pass.",
        missed="Fox's spell went through. It is red, so it takes a red Interrupt, such as Fork.",
    ),
    Lesson(
        "An artifact is anything",
        "An artifact acts as any card, in any colour. Win with it in the one way that Fox "
        "could not interrupt.",
        [[f"play {SOL_RING} land 0-green-2 0-green-3"]],
        events=_turn_of(OWL, (ISLAND, SERRA_ANGEL, SOL_RING), "0-green-3 0-green-2 1-red-3"),
        done="As a land it takes effect at once. Black cards are wild too, but keep their type.",
        missed="Only a land cannot be interrupted. Grow your medium pyramid as a land does.",
    ),
)
