"""The lessons of both games. The learner is Red, whose checkers are 0; stacks are bottom first."""

from typing import Any

from tabletop import Lesson


def _position(reserves: list[int] | None = None, **board: list[int]) -> dict[str, Any]:
    return {"position": {"board": board, **({"reserves": reserves} if reserves else {})}}


STACKS_LESSONS = (
    Lesson(
        "Get on top",
        "A checker steps to any square beside it, and climbs on whatever is there. "
        "Pick your red checker, then the black one.",
        [["c3-d4"]],
        options=_position(c3=[0], d4=[1]),
        done="A stack belongs to whoever is on top. Every stack is yours, so you win.",
        missed="Black's checker is still on top. Yours must land on its square.",
    ),
    Lesson(
        "Tall stacks go far",
        "A stack takes as many steps as it has checkers, and may turn between them. "
        "Reach Black in three steps.",
        [["b3-c4", "c4-d5", "d5-e5"]],
        options=_position(b3=[0, 0, 0], e5=[1]),
        done="The dots under the board count the steps that you have left.",
        missed="Black is three steps away, so every step must bring you nearer.",
    ),
    Lesson(
        "Stop in time",
        "You need not use every step. Take the checker on d4, then end your turn: "
        "Black's tall stack reaches three squares.",
        [["c3-d4", "end"]],
        options=_position(c3=[0, 0], d4=[1], h8=[1, 1, 1]),
        done="One step more, to e5, and Black would have landed on you and won.",
        missed="You must take d4 and stay there: further on, Black's tall stack may reach you.",
    ),
    Lesson(
        "Grow as you go",
        "Each checker that you land on earns one more step. Take all three in one turn.",
        [["c3-d4", "d4-e4", "e4-f5"]],
        options=_position(c3=[0], d4=[1], e4=[1], f5=[1]),
        done="That is a combination. Checkers that stand side by side invite one.",
        missed="A step to an empty square earns nothing. Land on a black checker each time.",
    ),
    Lesson(
        "Stepping stones",
        "Your own checkers earn steps too. One of your two can take both of Black's.",
        [["b2-c3", "c3-d4", "d4-e5"]],
        options=_position(b2=[0], c3=[1], d4=[0], e5=[1]),
        done="An empty square costs a step, and a checker of either colour pays it back.",
        missed="Black still has a stack. Start from b2, and step only on checkers.",
    ),
    Lesson(
        "Capture",
        "No stack stays higher than five: the rest drop off the bottom for good. "
        "Land on Black's stack of four.",
        [["c3-d4", "d4-e5"]],
        options=_position(c3=[1, 1, 0], e5=[1, 1, 1, 1]),
        done="Black lost two. After twenty turns with no capture, whoever has lost fewer wins.",
        missed="Black's stack is two steps away, and only the way through d4 reaches it.",
    ),
    Lesson(
        "A long combination",
        "Win in one turn. The order matters, and you will need a spare step to cross the gap.",
        [["b2-b3", "b3-c3", "c3-d4", "d4-e5", "e5-f6"]],
        options=_position(b2=[0], g2=[0, 0], b3=[1], c3=[1], d4=[1, 1], f6=[1]),
        done="Count like this for your opponent too, before you end a turn.",
        missed="Black still has a stack. Gather the nearest checkers first, to earn steps.",
    ),
)

CLASSIC_LESSONS = (
    Lesson(
        "Get on top",
        "A piece moves one square along a rank or a file, and lands on whatever is there. "
        "Pick your red piece, then the black one.",
        [["c4-d4"]],
        options=_position(c4=[0], d4=[1]),
        done="A stack belongs to whoever is on top. Black has nothing to move, so you win.",
        missed="Black's piece is still on top. Yours must land on its square.",
    ),
    Lesson(
        "Tall stacks go far",
        "Three pieces move exactly three squares, over anything in the way. Land on Black.",
        [["c4-f4"]],
        options=_position(c4=[0, 0, 0], d4=[0], f4=[1]),
        done="A stack threatens its rank and its file as far as it is high.",
        missed="Black is three squares along the rank, so all three pieces must go that way.",
    ),
    Lesson(
        "Split a stack",
        "To go a shorter way, move only the top: two pieces go two squares. "
        "Pick the stack, then Black's square.",
        [["c4-e4"]],
        options=_position(c4=[0, 0, 0, 0], e4=[1]),
        done="The distance decides how many pieces go. The rest stay behind.",
        missed="Black is two squares away. Pick that square, and only two pieces will go.",
    ),
    Lesson(
        "Mind what you uncover",
        "What stays behind belongs to whoever is then on top. Both your stacks reach Black, "
        "but only one wins.",
        [["e7-e4"]],
        options=_position(c4=[1, 0, 0], e7=[1, 0, 0], e4=[1]),
        done="From c4 you would have left a black piece free to move.",
        missed="Black can still move. Cover e4 without leaving a black piece on top behind you.",
    ),
    Lesson(
        "Drop a reserve",
        "Instead of moving, you may drop a reserve on any square. "
        "Pick yours, in the corner, then Black's stack.",
        [["@f6"]],
        options=_position([1, 0], b3=[0], f6=[0, 1, 1]),
        done="No stack is out of a reserve's reach.",
        missed="Black's stack is out of your piece's reach. Only a reserve can land on it.",
    ),
    Lesson(
        "Earn one, and use it",
        "A stack over five high loses its bottom: your pieces go to your reserve, and Black's are "
        "captured. Win in two turns.",
        [["c4-e4", "f7-f6", "@f6"]],
        options=_position(c4=[0, 0], e4=[0, 1, 0, 1, 1], f7=[1]),
        done="Look at the bottom of a tall stack before you land on it.",
        missed="You need a reserve. Land on e4 to push out your bottom piece, then drop it.",
    ),
)
