"""Estimating the memory that a folded log holds."""

import gc
import sys
from types import FunctionType, ModuleType

_CODE = (type, ModuleType, FunctionType)


def bytes_in(root: object, counted: set[int]) -> int:
    """The size of all the data that `root` reaches, less the objects whose ids are `counted`.

    The ids of those that it finds are added.
    """
    total, level = 0, [root]
    while level:
        new = {id(x): x for x in level if id(x) not in counted and not isinstance(x, _CODE)}
        counted.update(new)
        total += sum(map(sys.getsizeof, new.values()))
        level = gc.get_referents(*new.values())
    return total
