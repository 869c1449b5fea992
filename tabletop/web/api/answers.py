"""The JSON Schemas of the API's answers. Later versions may add fields."""

from typing import Any, TypeAlias

from ...tables.refusals import STATUS_OF

Schema: TypeAlias = dict[str, Any]

TEXT: Schema = {"type": "string"}
WHOLE: Schema = {"type": "integer"}
NUMBER: Schema = {"type": "number"}
FLAG: Schema = {"type": "boolean"}
OBJECT: Schema = {"type": "object"}


def _object(**fields: Schema) -> Schema:
    return {"type": "object", "properties": fields, "required": list(fields)}


def _list(item: Schema) -> Schema:
    return {"type": "array", "items": item}


def _maybe(schema: Schema) -> Schema:
    return {"anyOf": [schema, {"type": "null"}]}


def _one_of(*names: str) -> Schema:
    return {"enum": list(names)}


_ACTION = _object(action=TEXT, label=TEXT, picks=_list(TEXT))
_RULES = {"id": TEXT, "name": TEXT, "summary": TEXT, "version": WHOLE, "options": OBJECT}
_SUMMARY = {
    "id": TEXT,
    "ruleset": TEXT,
    "version": WHOLE,
    "status": _one_of("waiting", "playing", "finished"),
    "seat": _maybe(WHOLE),
    "to_act": _list(WHOLE),
    "players": _list(
        _object(
            seat_name=TEXT,
            name=_maybe(TEXT),
            bot=_maybe(TEXT),
            left=_maybe(_one_of("resigned", "time", "idle")),
        )
    ),
    "outcome": _maybe(_object(winners=_list(WHOLE), reason=TEXT, text=TEXT)),
    "clock": _maybe(OBJECT),
    "takebacks": FLAG,
    "public": FLAG,
    "created": NUMBER,
}
_TABLE = {
    **_SUMMARY,
    "latest": WHOLE,
    "legal": _list(_ACTION),
    "view": OBJECT,
    "offer": _maybe(
        _object(
            kind=_one_of("undo", "draw", "rematch"),
            seat=WHOLE,
            waiting=_list(WHOLE),
            text=TEXT,
            to=_maybe(WHOLE),
            undoes=_list(TEXT),
            revealed=FLAG,
        )
    ),
    "can": _list(_one_of("undo", "draw", "offer", "resign", "rematch", "chat", "fork", "export")),
    "replaceable": _list(WHOLE),
    "clocks": _maybe(_list(NUMBER)),
    "chat": _maybe(_list(_object(seat=WHOLE, text=TEXT))),
    "options": OBJECT,
    "house_rules": _list(_object(id=TEXT, name=TEXT, options=OBJECT, note=TEXT)),
    "secrets": FLAG,
    "rematch": _maybe(TEXT),
    "notices": _list(TEXT),
    "host": FLAG,
    "hints": FLAG,
}
_RULESET = _object(
    **_RULES,
    seats=_object(min=WHOLE, max=WHOLE),
    house_rules=_list(_object(**_RULES, clashes=_list(TEXT))),
    bots=_list(TEXT),
)
_ENTRY = _object(
    version=WHOLE,
    seat=_maybe(WHOLE),
    text=TEXT,
    undone=FLAG,
    kind=_one_of("play", "undo", "table"),
    turn=_maybe(WHOLE),
)
_PREVIEW = _object(summary=TEXT, grid=_list(_list(TEXT)), notes=_list(TEXT), warnings=_list(TEXT))
_MISTAKE = _object(
    seat=WHOLE, at=WHOLE, version=WHOLE, loss=NUMBER, played=TEXT, better=_list(_ACTION)
)

ANSWERS = {
    "Object": OBJECT,
    "Health": _object(status=TEXT),
    "Rulesets": _object(rulesets=_list(_RULESET)),
    "Lobby": _object(tables=_list(_object(**_SUMMARY)), next=_maybe(TEXT)),
    "Table": _object(**_TABLE),
    "OpenedTable": _object(**_TABLE, host_token=TEXT),
    "Preview": _object(preview=_maybe(_PREVIEW)),
    "Token": _object(token=TEXT),
    "History": _object(entries=_list(_ENTRY), next=_maybe(WHOLE)),
    "Hint": _object(ready=FLAG, actions=_list(_ACTION)),
    "Review": _object(
        ready=FLAG,
        done=WHOLE,
        total=WHOLE,
        points=_list(_object(version=WHOLE, chances=_list(NUMBER))),
        mistakes=_list(_MISTAKE),
    ),
    "Problem": _object(
        title=TEXT, status=WHOLE, code=_one_of(*STATUS_OF), detail=TEXT, field=_maybe(TEXT)
    ),
}
