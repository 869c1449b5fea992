import pytest
from attrs.exceptions import FrozenInstanceError

from tabletop import event
from tabletop.rules.events import EventTypes, NewerEvent


def rename(fields):
    fields["square"] = fields.pop("cell")
    return fields


@event("marked", version=3, upcast={1: rename, 2: lambda old: {"squares": [old["square"]]}})
class Marked:
    squares: tuple[str, ...]


@event("marked")
class Namesake:
    pass


TYPES = EventTypes({"": [Marked], "rule/": [Namesake], "other-rule/": [Marked]})


def test_an_event_is_frozen():
    with pytest.raises(FrozenInstanceError):
        Marked(("a1",)).squares = ()


def test_an_event_is_stored_under_its_first_owners_name():
    assert TYPES.dump(Marked(("a1",))) == ("marked", 3, {"squares": ["a1"]})
    assert TYPES.dump(Namesake()) == ("rule/marked", 1, {})
    assert TYPES.load(("rule/marked", 1, {})) == Namesake()


@pytest.mark.parametrize(
    ("version", "fields"), [(1, {"cell": "a1"}), (2, {"square": "a1"}), (3, {"squares": ["a1"]})]
)
def test_each_version_is_upcast_without_touching_what_was_stored(version, fields):
    stored = dict(fields)
    assert TYPES.load(("marked", version, stored)) == Marked(("a1",))
    assert stored == fields


def test_a_newer_version_is_refused():
    with pytest.raises(NewerEvent, match="version 4"):
        TYPES.load(("marked", 4, {"squares": []}))


@pytest.mark.parametrize(
    ("stored", "words"),
    [
        (("moved", 1, {}), "no event called moved"),
        (("marked", 0, {}), "at version 0"),
        (("marked", 3, {"squares": "a1"}), "must be a list"),
    ],
)
def test_a_damaged_event_is_refused(stored, words):
    with pytest.raises(ValueError, match=words):
        TYPES.load(stored)


@pytest.mark.parametrize(
    ("declare", "words"),
    [
        (lambda: event("Marked"), "lower-case name"),
        (lambda: event(Namesake), "lower-case name"),
        (lambda: event("marked", version=3, upcast={2: rename}), "no upcast from version 1"),
        (lambda: EventTypes({"": [Marked, Namesake]}), "two events are called marked"),
        (lambda: EventTypes({"": [type("Heir", (Marked,), {})]}), "not declared with @event"),
        (lambda: EventTypes({"": []}).dump(Namesake()), "not listed"),
    ],
)
def test_a_wrong_declaration_is_explained(declare, words):
    with pytest.raises(ValueError, match=words):
        declare()
