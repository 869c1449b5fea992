"""The one converter between attrs classes and JSON values. It coerces nothing."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, TypeVar, get_args, get_origin

import attrs
from cattrs import Converter, transform_error
from cattrs.errors import ForbiddenExtraKeysError
from cattrs.strategies import configure_union_passthrough

T = TypeVar("T")
Hook = Callable[[Any, Any], Any]


def _origin(kind: Any) -> object:
    return get_origin(kind)


def _only(kinds: tuple[type, ...], words: str, then: Hook | None = None) -> Hook:
    def structure(value: Any, wanted: Any) -> Any:
        # `type` and not `isinstance`, to which True is a whole number.
        if type(value) not in kinds:
            raise ValueError(f"must be {words}")
        return then(value, wanted) if then else value

    return structure


def _one_of(value: Any, wanted: Any) -> Any:
    choices = get_args(wanted)
    if not any(type(value) is type(choice) and value == choice for choice in choices):
        raise ValueError(f"must be one of {', '.join(map(str, choices))}")
    return value


def _strict() -> Converter:
    """By default cattrs would turn "false" into true."""
    strict = Converter(forbid_extra_keys=True)
    configure_union_passthrough(str | int | float | bool | None, strict)
    strict.register_structure_hook(str, _only((str,), "text"))
    strict.register_structure_hook(int, _only((int,), "a whole number"))
    strict.register_structure_hook(float, _only((int, float), "a number"))
    strict.register_structure_hook(bool, _only((bool,), "true or false"))
    strict.register_structure_hook_func(lambda kind: _origin(kind) is Literal, _one_of)

    def items(value: Any, wanted: Any) -> Any:
        kinds = get_args(wanted)
        if _origin(wanted) is tuple and kinds[-1] is not Ellipsis:
            if len(value) != len(kinds):
                raise ValueError(f"must have {len(kinds)} items")
            return tuple(map(strict.structure, value, kinds))
        hook = strict.get_structure_hook(kinds[0])
        collect = list if _origin(wanted) is list else tuple
        return collect([hook(item, kinds[0]) for item in value])

    strict.register_structure_hook_func(
        lambda kind: _origin(kind) in (tuple, list, Sequence),
        _only((list, tuple), "a list", items),
    )
    strict.register_structure_hook_factory(
        lambda kind: _origin(kind) in (dict, Mapping),
        lambda kind: _only((dict,), "an object", strict.gen_structure_mapping(kind)),
    )
    strict.register_structure_hook_factory(
        attrs.has,
        lambda kind: _only((dict,), "an object", strict.gen_structure_attrs_fromdict(kind)),
    )
    return strict


_converter = _strict()


class Misfit(ValueError):
    """A value does not fit its class. `faults` pairs each field's path with what is wrong."""

    def __init__(self, faults: list[tuple[str, str]]) -> None:
        super().__init__("; ".join(f"{path} {fault}".strip() for path, fault in faults))
        self.faults = faults


def to_plain(value: object) -> Any:
    """`value` as dicts, lists and scalars."""
    return _converter.unstructure(value)


def from_plain(plain: Any, kind: type[T]) -> T:
    """Build a `kind` from JSON values, or raise `Misfit`."""
    try:
        return _converter.structure(plain, kind)
    except (ExceptionGroup, ForbiddenExtraKeysError, TypeError, ValueError) as error:
        lines = (line.rpartition(" @ $") for line in transform_error(error, "$", _explain))
        raise Misfit([(path.lstrip("."), fault) for fault, _, path in lines]) from error


def _explain(error: BaseException, _kind: object) -> str:
    if isinstance(error, ForbiddenExtraKeysError):
        return f"has no field called {', '.join(sorted(map(str, error.extra_fields)))[:100]}"
    if isinstance(error, KeyError):
        return "is missing"
    return str(error)
