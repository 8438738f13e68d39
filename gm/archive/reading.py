"""From a file's bytes to a game whose parts fit together. What only its rules can judge is left to them."""

import json
import re
from collections import Counter
from itertools import islice
from typing import Any

from gm.archive import batches, references, schema
from gm.archive.errors import at, fault, require
from gm.contract.limits import LARGEST, MAX_FILE_DEPTH, MAX_FILE_OBJECTS, MAX_FILE_TEXT
from gm.contract.rules import Json, Refused

#: Fits every database, and JavaScript.
MAX_NUMBER = 2**53

_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")
#: Where texts have another limit, by depth and key. PostgreSQL indexes a snapshot's, and the rules write
#: none so long. A player's notes may have been joined, when their subjects came to match.
_LONGEST = {(4, "snapshot"): 500, (2, "private"): LARGEST}
#: Past `MAX_FILE_OBJECTS`, a file needs so many characters for each. A game's has over twice as many.
_CHARACTERS_AN_OBJECT = 16
_TEXT_OR_OPENING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?|([\[{])')


def read(raw: bytes) -> schema.Game:
    """Raises Refused."""
    data = _parse(raw)
    require(isinstance(data, dict) and data.get("format") in (schema.GAME, schema.VIEW), "not_an_export")
    require(data["format"] == schema.GAME, "players_view")
    # The version is checked first, since a newer file may differ in any way.
    version = data.get("version")
    require(not isinstance(version, int) or version <= schema.VERSION, "newer", "version")
    _check_values(data, 0, MAX_FILE_TEXT)
    for name in ("schedule", "quiet_hours"):
        batches.check_values(data.get(name), name)
    with at():
        game = schema.Game.model_validate(_up_to_date(data))
    references.check(game)
    batches.check_inputs(game)
    return game


def _up_to_date(data: Json) -> Json:
    # `True` equals 1, and is no version.
    if type(version := data.get("version")) is not int or version not in (1, 2, 3):
        return data
    _fill(data.get("seats"), nickname="", **{"bot": False} if version == 1 else {})
    for turn in _fill(data.get("turns")):
        _fill(turn.get("submissions"), message="")
    return ({"live": False} if version < 3 else {}) | data | {"version": schema.VERSION}


def _fill(parts: object, **missing: object) -> list[Json]:
    """Give each object of a list the fields that its version lacked. Anything else is refused later."""
    objects = [each for each in parts if isinstance(each, dict)] if isinstance(parts, list) else []
    for each in objects:
        each.update(missing | each)
    return objects


def _check_objects(raw: bytes) -> None:
    """Count lists and objects before parsing: `[]` takes forty times its length in memory."""
    most = max(MAX_FILE_OBJECTS, len(raw) // _CHARACTERS_AN_OBJECT)
    if raw.count(b"[") + raw.count(b"{") > most:
        # Brackets within texts do not count, but only in UTF-8 can the bytes tell where a text ends.
        openings = (found for found in _TEXT_OR_OPENING.finditer(raw) if found[1])
        require(b"\0" not in raw and not any(islice(openings, most, None)), "too_dense", most=most)


def _parse(raw: bytes) -> Any:
    _check_objects(raw)
    try:
        return json.loads(raw, object_pairs_hook=_object)
    except UnicodeDecodeError:
        raise fault("not_text" if raw.lstrip().startswith(b"{") else "not_an_export") from None
    except json.JSONDecodeError as error:
        text = error.doc
        if not text.lstrip().startswith("{"):
            raise fault("wrapped" if f'"{schema.GAME}"' in text else "not_an_export") from None
        cut = not text.rstrip().endswith("}") or error.pos >= len(text.rstrip())
        code = "cut_short" if cut and error.msg != "Extra data" else "not_json"
        raise fault(code, line=error.lineno, column=error.colno) from None
    except RecursionError:
        raise fault("too_deep", most=MAX_FILE_DEPTH) from None
    except ValueError:
        # Python refuses a number that has thousands of digits.
        raise fault("bad_number") from None


def _object(pairs: list[tuple[str, Any]]) -> Json:
    found = dict(pairs)
    if len(found) < len(pairs):
        raise fault("repeated", value=Counter(key for key, _value in pairs).most_common(1)[0][0])
    return found


def _check_values(value: object, depth: int, longest: int) -> None:
    """Whatever the field: nothing that a database could not keep, or that would overflow the stack."""
    if isinstance(value, str):
        if len(value) > longest:
            raise fault("too_much", most=longest)
        if not value.isprintable() and _UNSTORABLE.search(value):
            raise fault("bad_text")
    elif isinstance(value, dict | list):
        _check_inside(value, depth, longest)
    # NaN fails this too.
    elif isinstance(value, int | float) and not abs(value) <= MAX_NUMBER:
        raise fault("bad_number")


def _check_inside(holder: dict[str, Any] | list[Any], depth: int, longest: int) -> None:
    require(depth < MAX_FILE_DEPTH, "too_deep", most=MAX_FILE_DEPTH)
    for name in holder if isinstance(holder, dict) else ():
        _check_values(name, depth, longest)
    key: Any
    for key, inner in holder.items() if isinstance(holder, dict) else enumerate(holder):
        # The place is added by hand, since `at` would take longer than the check.
        try:
            _check_values(inner, depth + 1, _LONGEST.get((depth, key), longest))
        except Refused as refused:
            found = refused.problems[0]
            place = (key, *found.path)[: 6 if found.code == "too_deep" else None]
            raise fault(found.code, *place, **found.data) from None
