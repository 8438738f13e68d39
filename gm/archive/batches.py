"""Handing a file's data to the rules in small portions, since their shapes do not stop at the first error."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from gm.archive import schema
from gm.archive.errors import at, require
from gm.contract.limits import MAX_VALUES
from gm.contract.rules import Json, Refused, Rules
from gm.files.sizes import count_values


def check_values(data: object, *place: str | int) -> int:
    """How many values it has. Raises Refused for more than a request may."""
    count = count_values(data)
    require(count <= MAX_VALUES, "too_much", *place, most=MAX_VALUES)
    return count


def check_inputs(game: schema.Game) -> None:
    """Each of these came in one request."""
    check_values(game.settings, "settings")
    for place, act in enumerate(game.log):
        check_values(act.data, "log", place, "data")
    for turn in game.turns:
        with at("turns", turn.number):
            for place, sent in enumerate(turn.submissions):
                check_values(sent.content, "submissions", place, "content")
            for place, ruling in enumerate(turn.rulings):
                check_values(ruling.content, "rulings", place, "content")
            for place, draft in enumerate(turn.drafts):
                check_values(draft.inputs.get("settings"), "drafts", place, "inputs", "settings")


def check_snapshot(rules: Rules[Any], snapshot: Json) -> None:
    """A snapshot may be of any size, so the rules first read a large one's lists a stretch at a time."""
    if count_values(snapshot) <= MAX_VALUES:
        return
    lists = {part: entries for part, entries in snapshot.items() if isinstance(entries, list) and entries}
    bare, opening = snapshot | {part: [] for part in lists}, rules.opening({}, "en")
    check_values(bare)
    for starts, portion in _portions(lists):
        try:
            with at():
                rules.after(opening, bare | portion)
        except Refused as refused:
            match (problem := refused.problems[0]).path:
                case (str(part), int(place), *inner):
                    problem = replace(problem, path=(part, starts.get(part, 0) + place, *inner))
            raise Refused(problem) from None


def _portions(lists: dict[str, list[Any]]) -> Iterator[tuple[dict[str, int], Json]]:
    """Each with the places at which its stretches start."""
    starts: dict[str, int] = {}
    portion: Json = {}
    values = 0
    for part, entries in lists.items():
        for place, entry in enumerate(entries):
            starts.setdefault(part, place)
            portion.setdefault(part, []).append(entry)
            values += check_values(entry, part, place)
            if values >= MAX_VALUES:
                yield starts, portion
                starts, portion, values = {}, {}, 0
    yield starts, portion
