"""From a file's bytes to a game whose parts fit together. What only its rules can judge is left to them."""

import json
import re
from collections import Counter
from typing import Any

from gm import userfiles
from gm.archive import references, schema
from gm.archive.faults import Place, at, fault, require
from gm.contract import Json
from gm.limits import MAX_FILE_DEPTH, MAX_FILE_SEATS, MAX_FILE_TEXT, MAX_FILE_TURNS

#: Fits every database, and JavaScript.
MAX_NUMBER = 2**53

_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")


def read(raw: bytes) -> schema.Game:
    """Raises Refused."""
    data = _parse(_decode(raw))
    require(isinstance(data, dict) and data.get("format") in (schema.GAME, schema.VIEW), "not_an_export")
    require(data["format"] == schema.GAME, "players_view")
    # Before all else, since a newer file may differ in any way.
    version = data.get("version")
    require(not isinstance(version, int) or version <= schema.VERSION, "newer", "version")
    _check_size(data)
    _check_values(data, ())
    with at():
        game = schema.Game.model_validate(_up_to_date(data))
    references.check(game)
    return game


def _check_size(data: Json) -> None:
    """Not in the schema, since a game of any size can be exported."""
    for part, most in (("turns", MAX_FILE_TURNS), ("seats", MAX_FILE_SEATS)):
        require(not isinstance(data.get(part), list) or len(data[part]) <= most, "too_much", part, most=most)


def _up_to_date(data: Json) -> Json:
    # `True` equals 1, and is no version.
    if type(data.get("version")) is not int or data["version"] not in (1, 2):
        return data
    seats = data.get("seats")
    if data["version"] == 1 and isinstance(seats, list):
        data = data | {"seats": [{"bot": False} | each if isinstance(each, dict) else each for each in seats]}
    return {"live": False} | data | {"version": 3}


def _decode(raw: bytes) -> str:
    try:
        return userfiles.decode(raw)
    except userfiles.BadFile:
        raise fault("not_text" if raw.lstrip().startswith(b"{") else "not_an_export") from None


def _parse(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        if not text.lstrip().startswith("{"):
            raise fault("wrapped" if f'"{schema.GAME}"' in text else "not_an_export") from None
        cut = not text.rstrip().endswith("}") or error.pos >= len(text.rstrip())
        code = "cut_short" if cut and error.msg != "Extra data" else "not_json"
        raise fault(code, line=error.lineno, column=error.colno) from None
    except RecursionError:
        raise fault("too_deep", most=MAX_FILE_DEPTH) from None
    except ValueError:
        # It has thousands of digits.
        raise fault("bad_number") from None


def _object(pairs: list[tuple[str, Any]]) -> Json:
    found = dict(pairs)
    if len(found) < len(pairs):
        raise fault("repeated", value=Counter(key for key, _value in pairs).most_common(1)[0][0])
    return found


def _check_values(value: object, place: Place) -> None:
    """Whatever the field: nothing that a database could not keep, or that would overflow the stack."""
    if isinstance(value, str):
        if len(value) > MAX_FILE_TEXT:
            raise fault("too_much", *place, most=MAX_FILE_TEXT)
        if _UNSTORABLE.search(value):
            raise fault("bad_text", *place)
    elif isinstance(value, int | float):
        # NaN fails this too.
        if not abs(value) <= MAX_NUMBER:
            raise fault("bad_number", *place)
    elif isinstance(value, dict | list):
        if len(place) >= MAX_FILE_DEPTH:
            raise fault("too_deep", *place[:6], most=MAX_FILE_DEPTH)
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            _check_values(key, place)
            _check_values(inner, (*place, key))
