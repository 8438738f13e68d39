"""Deriving a turn's rolls again."""

from typing import Any

from dice import Dice, Faces, Key
from gm.archive import schema
from gm.archive.errors import fault
from gm.archive.verify.comparing import differences
from gm.archive.verify.findings import Derived
from gm.contract.rules import Json, Roll, Rules


def derive(dice: Dice, rolls: list[Roll]) -> list[Derived]:
    return [Derived(roll, dice.roll(roll.key, len(roll.faces) or 1)) for roll in rolls]


def check(rules: Rules[Any], draft: schema.Draft, dice: Dice) -> list[Derived]:
    """Raises Refused for a roll that neither the dice nor a ruling gave."""
    standing = (each for place, each in enumerate(draft.inputs["rulings"]) if str(place) not in draft.void)
    # Of two rulings on one roll, the later holds.
    ruled: dict[Key, Faces] = {roll.key: roll.faces for each in standing for roll in rules.rolls_set(each)}
    found = derive(dice, rules.rolls(draft.log))
    for each in found:
        roll = each.roll
        if roll.ruled and roll.key not in ruled:
            raise fault("no_ruling", "log", key=roll.key, recorded=roll.faces, derived=each.faces)
        due = ruled[roll.key] if roll.ruled else each.faces
        if any(differences(roll.faces, due)):
            code = "set_roll" if roll.ruled else "roll"
            raise fault(code, "log", key=roll.key, recorded=roll.faces, derived=due)
    return found


def check_pools(rules: Rules[Any], recorded: list[Json], derived: list[Json]) -> None:
    """Raises Refused if the first entries in which two logs differ are rolls, of two sizes."""
    for ours, theirs in zip(recorded, derived, strict=False):
        if any(differences(ours, theirs)):
            for old, new in zip(rules.rolls([ours]), rules.rolls([theirs]), strict=False):
                if old.key == new.key and old.faces != new.faces:
                    raise fault("roll", "log", key=old.key, recorded=old.faces, derived=new.faces)
            return
